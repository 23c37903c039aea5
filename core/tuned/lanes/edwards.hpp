#pragma once

#include "core/tuned/curves.hpp"
#include "core/tuned/lanes/coordinates.hpp"

namespace ecbench::tuned::lanes {

/// An Edwards model in extended coordinates (Hisil, Wong, Carter, Dawson 2008). The formulas have no
/// exceptions among points of odd order, and on a complete model none at all. An exception leaves zeros.
template <class F, CurveId Curve>
class Edwards {
 public:
  using Field = F;
  using E = Element<F>;
  using Point = Coordinates<F, 4>;  // X, Y, Z, T = X Y / Z
  using Entry = Coordinates<F, 3>;  // x, y, d x y; with a = -1 these are y - x, y + x and 2 d x y

  /// The points of order 2 all go to (0, -1), which is right for the only one on a complete model.
  [[gnu::noinline]] Point from_affine(const E& u, const E& v) const {
    const E w = u - t_, plus = w + s_, minus = w - s_, scaled = times_lambda(w);
    Point p{multiply<F>(scaled, plus), multiply<F>(v, minus), multiply<F>(v, plus),
            multiply<F>(scaled, minus)};
    p.replace(is_zero<F>(v), {E{}, -one<F>(), one<F>(), E{}});
    return p;
  }

  [[gnu::noinline]] static Point from_entry(const Entry& q) {
    if constexpr (is_twisted) {
      const E x = q.at[1] - q.at[0], y = q.at[1] + q.at[0];
      return {twice(x), twice(y), twice(twice(one<F>())), multiply<F>(x, y)};
    } else {
      return {q.at[0], q.at[1], one<F>(), multiply<F>(q.at[0], q.at[1])};
    }
  }

  /// `inverse` is 1/Z.
  [[gnu::noinline]] Entry to_entry(const Point& p, const E& inverse) const {
    Entry q = times_z(p);
    for (E& coordinate : q.at) coordinate = coordinate * inverse;
    return q;
  }

  /// The point with this y, negated, by RFC 8032 section 5.1.3. Clears `good` where there is none.
  Point decompress_negated(const E& y, const Mask<F>& odd, Mask<F>& good) const {
    static_assert(is_twisted && F::modulus.words[0] % 8 == 5);
    static const E root_of_minus_one = twice(square(root_power<3, F>(twice(one<F>()))));
    const E yy = multiply<F>(y, y), above = yy - one<F>(), below = multiply<F>(yy, d_) + one<F>();
    E x = multiply<F>(root_power<3, F>(multiply<F>(above, below)), above);
    const E found = multiply<F>(multiply<F>(x, x), below);
    const Mask<F> is_root = is_zero<F>(found - above);
    good &= is_root | is_zero<F>(found + above);
    x = select(is_root, x, multiply<F>(x, root_of_minus_one));
    const auto integer = to_integer<modulus_bits<F>, F>(x);
    good &= ~(odd & integer.is_zero());
    x = negate_if(odd ^ integer.is_even(), x);
    return {x, y, one<F>(), multiply<F>(x, y)};
  }

  /// The coordinate that `Compressed` holds whole, and the other. `inverse` is 1/Z.
  static Coordinates<F, 2> compressible(const Point& p, const E& inverse) {
    return {multiply<F>(p.at[1], inverse), multiply<F>(p.at[0], inverse)};
  }

  static Mask<F> is_neutral(const Point& p) {
    const Mask<F> has_y_of_1 = is_zero<F>(p.at[2] - p.at[1]);
    return design_of<Curve>.reach == Reach::complete ? has_y_of_1 : has_y_of_1 & ~is_zero<F>(p.at[2]);
  }

  /// What `abscissa` and `ordinate` need the inverse of. It is 0 at the point of order 2 as well; there
  /// Z + Y = 0, so they are right with any `inverse`.
  static E denominator(const Point& p) { return (p.at[2] - p.at[1]) * p.at[0]; }
  E abscissa(const Point& p, const E& inverse) const { return multiply<F>(slope(p, inverse), p.at[0]) + t_; }
  E ordinate(const Point& p, const E& inverse) const {
    return times_lambda(multiply<F>(slope(p, inverse), p.at[2]));
  }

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
      // With a = -1, f and h are negated.
      const auto g = carried([&]() LANES_INLINE_LAMBDA {
        if constexpr (is_twisted)
          return yy - xx;
        else
          return times_a(xx) + yy;
      }());
      const auto h = operand([&]() LANES_INLINE_LAMBDA {
        if constexpr (is_twisted)
          return yy + xx;
        else
          return times_a(xx) - yy;
      }());
      const auto f = factor([&]() LANES_INLINE_LAMBDA {
        if constexpr (is_twisted)
          return twice(zz) - g;
        else
          return g - twice(zz);
      }());
      y = g * h;
      x = e * f;
      z = f * g;
      if (i == times) t = e * h;
    }
  }

  /// P + Q, or P - Q where `negative` is set: by EFD's madd-2008-hwcd at 8M, or with a = -1 by
  /// madd-2008-hwcd-3 at 7M.
  [[gnu::noinline]] static void add(Point& p, const Entry& q, const Mask<F>& negative) {
    const auto& [x, y, z, t] = p.at;
    if constexpr (is_twisted) {
      const auto a = (y - x) * select(negative, q.at[1], q.at[0]);
      const auto b = (y + x) * select(negative, q.at[0], q.at[1]);
      const auto c = negate_if(negative, t * q.at[2]);
      finish_sum(p, b - a, twice(z) - c, twice(z) + c, b + a);
    } else {
      const auto qx = negate_if(negative, q.at[0]);
      const auto b = y * q.at[1];
      const auto c = negate_if(negative, t * q.at[2]);
      const auto a = x * qx;
      finish_sum(p, factor(x + y) * (qx + q.at[1]) - (a + b), z - c, z + c, b - times_a(a));
    }
  }

  static void add_last(Point& p, const Entry& q, const Mask<F>& negative) { add(p, q, negative); }

  /// The mixed formula is homogeneous, and reads Q's Z only in the product with P's.
  [[gnu::noinline]] void add(Point& p, const Point& q, Summands /*summands*/) const {
    add_times_z(p, times_z(q), q.at[2]);
  }

  /// P, 3P, 5P, ...
  void odd_multiples(const Point& p, Point* multiples, int count) const {
    Point step = p;
    shift(step, 1);
    multiples[0] = p;
    const Entry entry = times_z(step);
    for (int i = 1; i < count; ++i) add_times_z(multiples[i] = multiples[i - 1], entry, step.at[2]);
  }

 private:
  static constexpr EdwardsParameters model = *design_of<Curve>.curve.edwards;
  static constexpr Coefficient kind = coefficient(model.a, F::modulus);
  static constexpr bool is_twisted = kind == Coefficient::minus_one;

  template <Bound A>
  LANES_INLINE static auto times_a(const Lazy<F, A>& value) {
    if constexpr (kind == Coefficient::one) {
      return value;
    } else {
      static const E a = constant<F>(model.a);
      return value * a;
    }
  }

  E times_lambda(const E& value) const {
    constexpr bool is_scaled = model.lambda != Natural(1);
    return is_scaled ? multiply<F>(value, lambda_) : value;
  }

  /// P's entry, times its Z.
  [[gnu::noinline]] Entry times_z(const Point& p) const {
    const auto& [x, y, z, t] = p.at;
    if constexpr (is_twisted) {
      return {y - x, y + x, twice(t) * d_};
    } else {
      return {x, y, t * d_};
    }
  }

  static void add_times_z(Point& p, const Entry& q, const E& z) {
    p.at[2] = multiply<F>(p.at[2], z);
    add(p, q, Mask<F>{});
  }

  /// P = (e / g, h / f).
  LANES_INLINE static void finish_sum(Point& p, const auto& sum_e, const auto& sum_f, const auto& sum_g,
                                      const auto& sum_h) {
    const auto e = factor(sum_e);
    const auto f = operand(sum_f);
    const auto g = factor(sum_g);
    const auto h = operand(sum_h);
    p.at[1] = g * h;
    p.at[2] = f * g;
    p.at[0] = e * f;
    p.at[3] = e * h;
  }

  /// s (Z + Y) / (X (Z - Y)).
  [[gnu::noinline]] E slope(const Point& p, const E& inverse) const {
    return multiply<F>((p.at[2] + p.at[1]) * s_, inverse);
  }

  E d_ = constant<F>(model.d), s_ = constant<F>(model.s), t_ = constant<F>(model.t),
    lambda_ = constant<F>(model.lambda);
};

}  // namespace ecbench::tuned::lanes
