#pragma once

#include "core/tuned/curves.hpp"
#include "core/tuned/lanes/coordinates.hpp"

namespace ecbench::tuned::lanes {

/// A curve of cofactor 4 as x^2 + y^2 = 1 + d x^2 y^2, in extended coordinates (Hisil, Wong, Carter, Dawson
/// 2008). As d is no square, every formula holds for every point, whatever its order.
template <class F>
class Edwards {
 public:
  using Field = F;
  using E = Element<F>;
  using Point = Coordinates<F, 4>;  // X, Y, Z, T = X Y / Z
  using Entry = Coordinates<F, 3>;  // x, y, d x y
  static constexpr bool prime_order = false;

  // NOLINTNEXTLINE(bugprone-unchecked-optional-access): a curve gets this shape only if it has the model
  explicit Edwards(const Parameters& curve) : Edwards(*curve.edwards) {}
  explicit Edwards(const EdwardsParameters& model)
      : d_(constant<F>(model.d)), s_(constant<F>(model.s)), t_(constant<F>(model.t)) {}

  /// The map fails only at the point of order 2, which has v = 0 and goes to (0, -1).
  [[gnu::noinline]] Point from_affine(const E& u, const E& v) const {
    const E w = u - t_;
    const E plus = w + s_;
    const E minus = w - s_;
    Point p{multiply<F>(w, plus), multiply<F>(v, minus), multiply<F>(v, plus), multiply<F>(w, minus)};
    p.replace(is_zero<F>(v), {E{}, -one<F>(), one<F>(), E{}});
    return p;
  }

  static Point from_entry(const Entry& q) {
    return {q.at[0], q.at[1], one<F>(), multiply<F>(q.at[0], q.at[1])};
  }

  /// `inverse` is 1/Z.
  [[gnu::noinline]] Entry to_entry(const Point& p, const E& inverse) const {
    const E dt = multiply<F>(p.at[3], d_);
    return {multiply<F>(p.at[0], inverse), multiply<F>(p.at[1], inverse), multiply<F>(dt, inverse)};
  }

  static Mask<F> is_neutral(const Point& p) { return is_zero<F>(p.at[2] - p.at[1]); }

  /// What `abscissa` and `ordinate` need the inverse of. It is 0 at the point of order 2 as well; there
  /// Z + Y = 0, so they are right with any `inverse`.
  static E denominator(const Point& p) { return multiply<F>(p.at[2] - p.at[1], p.at[0]); }
  E abscissa(const Point& p, const E& inverse) const { return multiply<F>(slope(p, inverse), p.at[0]) + t_; }
  E ordinate(const Point& p, const E& inverse) const { return multiply<F>(slope(p, inverse), p.at[2]); }

  [[gnu::noinline]] static void negate(Point& p, const Mask<F>& mask) {
    for (const int i : {0, 3}) p.at[i] = negate_if(mask, p.at[i]);
  }

  /// 2^times P by EFD's dbl-2008-hwcd, at 4M + 3S each and 1M for the last T.
  [[gnu::noinline]] static void shift(Point& p, int times) {
    auto& [x, y, z, t] = p.at;
    for (int i = 1; i <= times; ++i) {
      const auto xx = square(x);
      const auto yy = square(y);
      const auto zz = square(z);
      const auto e = operand(twice(x * y));
      const auto g = carried(xx + yy);
      const auto h = operand(xx - yy);
      const auto f = carried(g - twice(zz));
      y = g * h;
      x = e * f;
      z = f * g;
      if (i == times) t = e * h;
    }
  }

  /// P + Q, or P - Q where `negative` is set, by EFD's madd-2008-hwcd at 8M.
  [[gnu::noinline]] static void add(Point& p, const Entry& q, const Mask<F>& negative) {
    auto& [x, y, z, t] = p.at;
    const auto qx = operand(negate_if(negative, q.at[0]));
    const auto b = y * q.at[1];
    const auto c = negate_if(negative, t * q.at[2]);
    const auto a = x * qx;
    const auto e = carried(carried(x + y) * (qx + q.at[1]) - (a + b));
    const auto f = operand(z - c);
    const auto g = carried(z + c);
    const auto h = operand(b - a);
    y = g * h;
    z = f * g;
    x = e * f;
    t = e * h;
  }

  static void add_last(Point& p, const Entry& q, const Mask<F>& negative) { add(p, q, negative); }

  /// The mixed formula is homogeneous, and reads Q's Z only in the product with P's.
  [[gnu::noinline]] void add(Point& p, const Point& q, Summands /*summands*/) const {
    p.at[2] = multiply<F>(p.at[2], q.at[2]);
    add(p, {q.at[0], q.at[1], multiply<F>(q.at[3], d_)}, Mask<F>{});
  }

  /// P, 3P, 5P, ...
  void odd_multiples(const Point& p, Point* multiples, int count) const {
    Point step = p;
    shift(step, 1);
    multiples[0] = p;
    for (int i = 1; i < count; ++i) add(multiples[i] = multiples[i - 1], step, Summands::any);
  }

 private:
  /// Ready to be multiplied, more than once, by carried values.
  template <Bound A>
  LANES_INLINE static auto operand(const Lazy<F, A>& a) {
    if constexpr (multipliable(F::layout, A, Bound{F::mask, F::mask})) {
      return a;
    } else {
      return carried(a);
    }
  }

  /// s (Z + Y) / (X (Z - Y)).
  [[gnu::noinline]] E slope(const Point& p, const E& inverse) const {
    return multiply<F>(multiply<F>(p.at[2] + p.at[1], s_), inverse);
  }

  E d_, s_, t_;
};

}  // namespace ecbench::tuned::lanes
