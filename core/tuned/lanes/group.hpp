#pragma once

#include <type_traits>

#include "core/tuned/curves.hpp"
#include "core/tuned/lanes/edwards.hpp"
#include "core/tuned/lanes/jacobian.hpp"
#include "core/tuned/lanes/tables.hpp"

namespace ecbench::tuned::lanes {

template <CurveId Curve>
inline constexpr Natural prime_of = design_of<Curve>.curve.p;
template <CurveId Curve>
inline constexpr Natural order_of = design_of<Curve>.curve.n;

/// Curves with one prime name it alike, and so share their field's code.
constexpr CurveId first_with_prime_of(CurveId curve) {
  if (!is_listed(curve)) return curve;
  std::size_t first = 0;
  while (curve_parameters[first].p != parameters(curve).p) ++first;
  return static_cast<CurveId>(first);
}

template <class L, CurveId Curve>
using PrimeField = Field<L, prime_of<first_with_prime_of(Curve)>>;
template <class L, CurveId Curve>
using OrderField = Field<L, order_of<Curve>>;

/// The types of one curve in one lane type, and what all its multiplications need.
template <class L, CurveId Curve>
struct Group {
  static constexpr CurveId id = Curve;
  static constexpr const Design& design = design_of<Curve>;
  static constexpr const Parameters& curve = design.curve;
  static constexpr int bits = curve.p.bit_length();
  static constexpr int order_bits = curve.n.bit_length();

  using Lane = L;
  using F = PrimeField<L, Curve>;
  using Shape = std::conditional_t<curve.edwards.has_value(), Edwards<F, Curve>, Jacobian<F, Curve>>;
  using Point = typename Shape::Point;
  using Entry = typename Shape::Entry;
  using Number = Integer<L, order_bits>;
  using Coordinate = Integer<L, bits>;

  static constexpr int digit_count(int window) { return (order_bits + window - 1) / window; }

  static const Shape& shape() {
    static const Shape instance;
    return instance;
  }

  [[gnu::noinline]] static Point generator() {
    return shape().from_affine(constant<F>(curve.gx), constant<F>(curve.gy));
  }

  /// A mask of the lanes whose point has order n. Right for every point but the neutral one.
  static Vector<L> has_order_n(const Point& p) {
    Point sum = p;
    for (int i = order_bits - 2; i >= 0; --i) {
      Shape::shift(sum, 1);
      if ((curve.n.words[i / 64] >> i % 64 & 1) != 0) shape().add(sum, p, Summands::any);
    }
    return Shape::is_neutral(sum);
  }

  /// Replaces an even k by n - k, and returns the mask of the lanes whose product must be negated for it.
  static Vector<L> make_odd(Number& k) {
    const Vector<L> even = k.is_even();
    Number negated;
    negated.subtract(Number::broadcast(curve.n), k);
    k.replace(even, negated);
    return even;
  }

  /// Returns 2^(window i) P in lane i, from a P in every lane, and moves P on to the next such points.
  [[gnu::noinline]] static Point spread(Point& p, int window) {
    Point result = p;
    for (int lane = 0; lane < L::count; ++lane) {
      Vector<L> only{};
      only[lane] = -1;
      result.replace(only, p);
      Shape::shift(p, window);
    }
    return result;
  }

  /// Adds the entry of one digit. While the digits so far span fewer bits than n has, the sum and the entry
  /// are multiples by integers of different size below n, so only the last addition can meet equal points.
  [[gnu::noinline]] static void add_digit(Point& sum, const Entry& entry, const Vector<L>& negative,
                                          bool first, bool last) {
    if (first) {
      sum = Shape::from_entry(entry);
      Shape::negate(sum, negative);
    } else if (!last) {
      Shape::add(sum, entry, negative);
    } else {
      Shape::add_last(sum, entry, negative);
    }
  }
};

}  // namespace ecbench::tuned::lanes
