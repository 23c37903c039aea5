#pragma once

#include "core/tuned/curves.hpp"
#include "core/tuned/lanes/coordinates.hpp"

namespace ecbench::tuned::lanes {

/// A curve in Jacobian coordinates. Points and entries hold twice the usual Y,
/// which spares the formulas most of their small factors (Cohen, Miyaji, Ono 1998).
template <class F, CurveId Curve>
class Jacobian {
 public:
  using Field = F;
  using E = Element<F>;
  using Point = Coordinates<F, 3>;  // X, Y, Z; the neutral element has Z = 0
  using Entry = Coordinates<F, 2>;  // X, Y with Z = 1

  Jacobian() : half_(invert_first_lane<F>(twice(one<F>()))) {}

  /// u^3 + a u + b.
  [[gnu::noinline]] static E cubic(const E& u) {
    static const E b = constant<F>(curve.b);
    return multiply<F>(multiply<F>(u, u) + a(), u) + b;
  }

  static const E& a() {
    static const E value = constant<F>(curve.a);
    return value;
  }

  /// The endomorphism, on affine points whose y may have any factor.
  [[gnu::noinline]] static void map(Entry& q) {
    static constexpr Natural value = design_of<Curve>.glv.value_or(Glv()).root;
    static const E root = constant<F>(value);
    E& scaled = q.at[kind == Coefficient::zero ? 0 : 1];
    scaled = scaled * root;
    if constexpr (kind != Coefficient::zero) q.at[0] = -q.at[0];
  }

  /// The point with this x, negated, for p = 3 modulo 4. Clears `good` where there is none.
  Point decompress_negated(const E& x, const Mask<F>& odd, Mask<F>& good) const {
    static_assert(curve.p.words[0] % 4 == 3);
    const E square = cubic(x), y = multiply<F>(root_power<2, F>(square), square);
    good &= is_zero<F>(multiply<F>(y, y) - square);
    return from_affine(x, negate_if(odd ^ to_integer<modulus_bits<F>, F>(y).is_even(), y));
  }

  /// The coordinate that `Compressed` holds whole, and the other. `inverse` is 1/Z.
  Entry compressible(const Point& p, const E& inverse) const {
    return {abscissa(p, inverse), ordinate(p, inverse)};
  }

  Point from_affine(const E& u, const E& v) const {
    return {rescaled(u, 2), rescaled(twice(v), 3), one<F>()};
  }
  static Point from_entry(const Entry& q) { return {q.at[0], q.at[1], one<F>()}; }

  /// `inverse` is 1/Z.
  [[gnu::noinline]] Entry to_entry(const Point& p, const E& inverse) const {
    const auto zz = factor(square(inverse));
    const auto yz = p.at[1] * inverse;
    return {p.at[0] * zz, yz * zz};
  }

  static Mask<F> is_neutral(const Point& p) { return is_zero<F>(p.at[2]); }

  /// What `abscissa` and `ordinate` need the inverse of.
  static E denominator(const Point& p) { return rescaled(p.at[2], 1); }
  E abscissa(const Point& p, const E& inverse) const { return multiply<F>(p.at[0], square(inverse)); }
  E ordinate(const Point& p, const E& inverse) const {
    return multiply<F>(multiply<F>(p.at[1], half_), multiply<F>(inverse, square(inverse)));
  }

  [[gnu::noinline]] static void negate(Point& p, const Mask<F>& mask) { p.at[1] = negate_if(mask, p.at[1]); }

  /// 2^times P, for every point, at 3M + 4S each if a = 0 and else 4M + 4S; a general a takes 2S more for the
  /// run. Here and below, neighbouring products are independent where they can be, so that the CPU overlaps
  /// the carries of one with the multiplications of the next.
  [[gnu::noinline]] static void shift(Point& p, int times) {
    E &x = p.at[0], &y = p.at[1], &z = p.at[2];  // clang 14 lets no lambda use a structured binding
    E az4;
    if constexpr (is_general) az4 = square(square(z)) * Jacobian::a();
    for (int i = 1; i <= times; ++i) {
      const auto first = square(kind == Coefficient::minus_three ? z : x);
      const auto yy = factor(square(y));
      const auto third = [&]() LANES_INLINE_LAMBDA {
        if constexpr (kind == Coefficient::minus_three) {
          return (x - first) * (x + first);
        } else {
          return first;
        }
      }();
      const auto b = x * yy;
      const auto a = [&]() LANES_INLINE_LAMBDA {
        if constexpr (is_general) {
          return factor(twice(third) + third + az4);
        } else {
          return factor(twice(third) + third);
        }
      }();
      z = y * z;
      const auto aa = square(a);
      const auto yyyy = square(yy);
      x = aa - twice(b);
      y = twice((b - x) * a) - yyyy;
      if constexpr (is_general) {
        if (i < times) az4 = az4 * yyyy;
      }
    }
  }

  /// P + Q, or P - Q where `negative` is set, at 8M + 3S. Wrong if P is neutral or equals what is added.
  [[gnu::noinline]] static void add(Point& p, const Entry& q, const Mask<F>& negative) {
    const auto& [x, y, z] = p.at;
    const auto zz = factor(square(z));
    const auto yz = q.at[1] * z;
    const auto h = q.at[0] * zz - x;
    finish_sum(p, h, negate_if(negative, yz * zz) - y);
  }

  /// As `add`, but P may equal what is added.
  [[gnu::noinline]] static void add_last(Point& p, const Entry& q, const Mask<F>& negative) {
    const Point before = p;
    add(p, q, negative);
    mend_doubling(p, before);
  }

  /// Right for every P.
  static void add_any(Point& p, const Entry& q, const Mask<F>& negative) {
    const Mask<F> was_neutral = is_neutral(p);
    add_last(p, q, negative);
    Point alone = from_entry(q);
    negate(alone, negative);
    p.replace(was_neutral, alone);
  }

  [[gnu::noinline]] void add(Point& p, const Point& q, Summands summands) const {
    const Point before = p;
    const auto& [x, y, z] = before.at;
    const E zz1 = multiply<F>(z, z);
    const E zz2 = multiply<F>(q.at[2], q.at[2]);
    const E u2 = multiply<F>(q.at[0], zz1);
    const E s2 = multiply<F>(multiply<F>(q.at[1], z), zz1);
    p = {multiply<F>(x, zz2), multiply<F>(multiply<F>(y, q.at[2]), zz2), multiply<F>(z, q.at[2])};
    finish_sum(p, u2 - p.at[0], s2 - p.at[1]);
    if (summands == Summands::distinct) return;
    mend_doubling(p, before);
    if (summands == Summands::finite) return;
    p.replace(is_neutral(before), q);
    p.replace(is_neutral(q), before);
  }

  /// P, 3P, 5P, ... for a P that is not neutral, by additions with a common Z (Meloni 2007) at 5M + 2S each.
  [[gnu::noinline]] void odd_multiples(const Point& p, Point* multiples, int count) const {
    Point step = p;
    shift(step, 1);
    const E yy = multiply<F>(p.at[1], p.at[1]);
    multiples[0] = {multiply<F>(p.at[0], yy), multiply<F>(yy, yy), step.at[2]};
    for (int i = 1; i < count; ++i) {
      const auto& [x, y, z] = multiples[i - 1].at;
      const auto h = factor(twice(x - step.at[0]));
      const auto r = factor(y - step.at[1]);
      const auto hh = factor(square(h));
      const auto rr = square(r);
      multiples[i].at[2] = z * h;
      const auto c = x * hh;
      step.at[0] = step.at[0] * hh;
      step.at[1] = twice(step.at[1] * (c - step.at[0]));
      multiples[i].at[0] = rr - (c + step.at[0]);
      multiples[i].at[1] = twice((step.at[0] - multiples[i].at[0]) * r) - step.at[1];
    }
  }

 private:
  static constexpr const Parameters& curve = design_of<Curve>.curve;
  static constexpr Coefficient kind = jacobian_a(design_of<Curve>);
  static constexpr bool is_general = kind == Coefficient::other;

  /// a s^power, for the design's scale s.
  static E rescaled(const E& a, [[maybe_unused]] int power) {
    E product = a;  // NOLINT(performance-unnecessary-copy-initialization): only without a scale
    if constexpr (design_of<Curve>.scale.has_value()) {
      static const E scale = constant<F>(*design_of<Curve>.scale);
      while (power-- > 0) product = multiply<F>(product, scale);
    }
    return product;
  }

  /// Adds to P the point with the same Z and with X + `dx` and Y + `dy`: the second half of EFD's
  /// madd-2007-bl.
  template <Bound A, Bound B>
  LANES_INLINE static void finish_sum(Point& p, const Lazy<F, A>& dx, const Lazy<F, B>& dy) {
    auto& [x, y, z] = p.at;
    const auto h = factor(dx);
    const auto r = factor(dy);
    const auto i = factor(twice(twice(square(h))));
    const auto rr = square(r);
    const auto j = carried(h * i);
    const auto v = x * i;
    z = twice(z * h);
    const auto yj = y * j;
    x = rr - (j + twice(v));
    y = twice((v - x) * r - yj);
  }

  /// The sum of equal points comes out with X = Z = 0; that of opposite points has X != 0.
  static void mend_doubling(Point& sum, Point summand) {
    shift(summand, 1);
    sum.replace(is_zero<F>(sum.at[0]) & is_zero<F>(sum.at[2]), summand);
  }

  E half_;
};

}  // namespace ecbench::tuned::lanes
