#pragma once

#include <cstdint>
#include <span>
#include <stdexcept>

#include "core/tuned/tuned.hpp"

/// The border between the code that is compiled for one curve, and the schemes and sums that are written once
/// on top of it. The destructors are out of line, so that no object compiled for a SIMD set holds a copy.
namespace ecbench::tuned {

/// The most items in a call across this border, and so the most that share an inversion. Past this its share
/// is under 1%, while the memory would go on growing.
inline constexpr int max_items = 256;

/// Calls `work` on matching parts of the spans, none longer than `max_items`.
template <class Work, class First, class... Item>
void in_parts(Work work, std::span<First> first, std::span<Item>... others) {
  if (((others.size() != first.size()) || ...))
    throw std::invalid_argument("the spans of a call differ in length");
  for (std::size_t start = 0; start < first.size(); start += max_items) {
    const std::size_t count = first.size() - start < max_items ? first.size() - start : max_items;
    work(first.subspan(start, count), others.subspan(start, count)...);
  }
}

/// A point as Ed25519 and BIP-340 write it: y on an Edwards curve and else x, and the lowest bit of the
/// other.
struct Compressed {
  Natural coordinate;
  std::uint64_t odd = 0;
};

class SchnorrSteps {
 public:
  virtual ~SchnorrSteps();
  /// In constant time, for k in [1, n - 1]; on an Edwards curve also for 0.
  virtual void base_mul(std::span<const Natural> k, std::span<Compressed> products) = 0;

  /// That r is s G - e key, for s and e below n.
  struct Claim {
    Natural s, e;
    Compressed key, r;
  };
  /// `bad_point` for a key that is not the canonical form of a point, and else `ok` or `bad_signature`.
  virtual void judge(std::span<const Claim> claims, std::span<Status> status) = 0;
};

/// The u of k P from that of P, which may lie on the twist; 0 for the neutral element. Each k is even and has
/// as many bits as p, and no u has more. In constant time.
using Ladder = void (*)(std::span<const Natural> k, std::span<const Natural> u, std::span<Natural> products);

/// Affine points in numbered slots, none of them neutral.
class PointStore {
 public:
  /// result = first + second, or first - second. No result of a call is an operand in it.
  struct Addition {
    std::uint32_t first, second, result;
    bool subtracts;
    bool is_neutral;  // set by `add`, and then the result's slot holds nothing
  };
  /// So many share an inversion, which is then 5% of their time in the lanes.
  static constexpr std::size_t max_additions = 1024;

  virtual ~PointStore();
  /// Keeps what the slots hold.
  virtual void grow(std::size_t slots) = 0;
  /// Fills the first slots.
  virtual void write(std::span<const Point> points) = 0;
  virtual void read(std::span<const std::uint32_t> slots, std::span<Point> points) = 0;
  /// Puts the endomorphism's images of the first `count` slots into the next `count`.
  virtual void map(std::size_t count) = 0;
  virtual void add(std::span<Addition> additions) = 0;
};

/// What a sum needs besides its store.
struct SumSteps {
  bool (*is_on_curve)(const Point& point);
  /// Writes the magnitudes of the two halves, of `Glv::words` each. Bit i of the result is the sign of half
  /// i.
  unsigned (*split)(const Natural& k, std::uint64_t* first, std::uint64_t* second);
  /// The sum of 2^i terms[i].
  Point (*horner)(std::span<const Point> terms);
};

}  // namespace ecbench::tuned
