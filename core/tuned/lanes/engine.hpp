#pragma once

#include "core/tuned/lanes/split.hpp"
#include "core/tuned/tuned.hpp"

/// The border between the code for any CPU and that compiled for one instruction set.
namespace ecbench::tuned::lanes {

/// How many items share an inversion. Past this its share is under 1%, while the memory would go on growing.
inline constexpr int max_items = 256;

/// `Operations` for 1 to `max_items` items. A digest is an integer with no more bits than p.
class Engine {
 public:
  Engine();
  virtual ~Engine();
  virtual void base_mul(std::span<const Natural> k, std::span<Point> products, std::span<Status> status) = 0;
  virtual void scalar_mul(std::span<const Natural> k, std::span<const Point> points,
                          std::span<Point> products, std::span<Status> status) = 0;
  virtual void sign(Scheme scheme, std::span<const Natural> private_keys, std::span<const Natural> digests,
                    std::span<const Natural> nonces, std::span<Signature> signatures,
                    std::span<Status> status) = 0;
  virtual void verify(Scheme scheme, std::span<const Point> public_keys, std::span<const Natural> digests,
                      std::span<const Signature> signatures, std::span<Status> status) = 0;
  virtual void validate(std::span<const Point> points, std::span<Status> status) = 0;
};

/// One curve in one lane type.
struct Maker {
  Engine* (*new_engine)();
  SplitMultiplier (*split_multiplier)();
};

/// Only for a CPU that has the instruction set.
template <class L>
Maker maker(CurveId curve);

Natural power_of_two(int exponent, const Natural& modulus);

}  // namespace ecbench::tuned::lanes
