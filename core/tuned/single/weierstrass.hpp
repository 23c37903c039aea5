#pragma once

#include <optional>

#include "core/tuned/single/field.hpp"
#include "core/tuned/steps.hpp"

namespace ecbench::tuned::single {

/// A curve in Jacobian coordinates: (x / z^2, y / z^3), and z = 0 is neutral.
///
/// The formulas put independent products next to each other, so that the processor can overlap them.
template <class F, CurveId Curve>
struct Weierstrass {
  using Element = typename F::Element;
  static constexpr const Parameters& curve = design_of<Curve>.curve;
  static constexpr Coefficient kind = jacobian_a(design_of<Curve>);

  struct Sum {
    Element x, y, z;
  };
  using Base = Affine<F>;      // what a product starts from
  using Entry = Affine<F>;     // of the generator's tables
  using Multiple = Affine<F>;  // of a table that serves one product

  /// Points with a common z are affine on an isomorphic curve. With a = 0 that has the same formulas, so a
  /// product runs there, and its table needs no inversion.
  struct ScaledCurve {
    Element z;
  };
  using Frame = std::conditional_t<kind == Coefficient::zero, ScaledCurve, SameCurve>;

  static constexpr Sum neutral{F::one, F::one, F::zero};
  static constexpr Element a = F::constant(curve.a), b = F::constant(curve.b);
  static Base enter(Affine<F> q) {
    if constexpr (is_scaled) scale(q, scale_factor);
    return q;
  }
  static Multiple to_multiple(const Base& q) { return q; }
  static Sum start(const Entry& q) { return {q.x, q.y, F::one}; }
  static void negate_if(Mask condition, Entry& q) { F::negate_if(condition, q.y); }
  static Mask is_neutral(const Sum& p) { return F::is_zero(p.z); }

  /// x^3 + a x + b.
  static Element cubic(const Element& x) {
    Element r;
    F::sqr(r, x);
    F::add(r, r, a);
    F::mul(r, r, x);
    F::add(r, r, b);
    return r;
  }

  /// The endomorphism, which holds in every frame.
  static Affine<F> image(Affine<F> q) {
    static constexpr Element root = F::constant(design_of<Curve>.glv->root);
    Element& scaled = kind == Coefficient::zero ? q.x : q.y;
    F::mul(scaled, scaled, root);
    if constexpr (kind != Coefficient::zero) F::sub(q.x, F::zero, q.x);
    return q;
  }

  /// 2^times p, right for every point, with z halved in each step, which removes the factors 4 and 8. A step
  /// costs 3M + 4S if a = 0, and else 4M + 4S: by EFD's dbl-2001-b if a = -3, and otherwise by keeping a z^4
  /// (Cohen, Miyaji, Ono 1998), which takes 2S more for the run.
  static void twice(Sum& p, int times = 1) {
    Element az4;
    if constexpr (kind == Coefficient::other) F::mul(az4, F::squared(p.z, 2), a);
    while (times-- > 0) double_once(p, az4, times > 0);
  }

  /// 8M + 3S (EFD madd-2004-hmv). If p is q or neutral, z comes out as 0, and it stays so.
  [[gnu::noinline]] static void add(Sum& p, const Entry& q, SameCurve /*frame*/ = {}) {
    Element dx, dy;
    differences(dx, dy, p, p.z, q);
    follow_chord(p, dx, dy);
  }

  /// The same for a p in the frame, and a q on the curve itself, at one more product.
  [[gnu::noinline]] static void add(Sum& p, const Entry& q, const ScaledCurve& frame) {
    Element dx, dy, z;
    F::mul(z, p.z, frame.z);
    differences(dx, dy, p, z, q);
    follow_chord(p, dx, dy);
  }

  /// Right for every p, in constant time.
  static void add_any(Sum& p, const Entry& q) {
    Element dx, dy;
    differences(dx, dy, p, p.z, q);
    const Mask same = F::is_zero(dx) & F::is_zero(dy), was_neutral = is_neutral(p);
    follow_chord(p, dx, dy);
    Sum doubled = start(q);
    twice(doubled);
    replace_if(same, p, doubled);
    replace_if(was_neutral, p, start(q));
  }

  /// Right for every p.
  static void add_vartime(Sum& p, const Entry& q) {
    if (is_neutral(p) != 0) {
      p = start(q);
      return;
    }
    Element dx, dy;
    differences(dx, dy, p, p.z, q);
    if (F::is_zero(dx) != 0 && F::is_zero(dy) != 0) return twice(p);
    follow_chord(p, dx, dy);
  }

  static Entry in_frame(const Entry& q, SameCurve /*frame*/) { return q; }
  static Entry in_frame(Entry q, const ScaledCurve& frame) {
    scale(q, frame.z);
    return q;
  }
  static void leave(Sum& /*p*/, SameCurve /*frame*/) {}
  static void leave(Sum& p, const ScaledCurve& frame) { F::mul(p.z, p.z, frame.z); }

  /// q, 3q, 5q, ... for a public q of order n.
  template <std::size_t Count>
  static Frame odd_multiples(std::array<Multiple, Count>& table, const Base& q) {
    return multiples_in<Frame>(table, q);
  }

  /// The same on the curve itself.
  template <std::size_t Count>
  static void affine_multiples(std::array<Entry, Count>& table, const Base& q) {
    multiples_in<SameCurve>(table, q);
  }

  /// The point with this x, negated; for p = 3 modulo 4.
  static std::optional<Base> decompress_negated(const Element& x, Word odd) {
    static_assert(curve.p.words[0] % 4 == 3);
    const Element square = cubic(x);
    Base q{x, F::template root_power<2>(square)};
    F::mul(q.y, q.y, square);
    if (F::equal(F::squared(q.y, 1), square) == 0) return std::nullopt;
    F::negate_if(~mask_of_low_bit(F::to_natural(q.y).words[0] ^ odd), q.y);
    return enter(q);
  }

  /// For a point that is not neutral.
  template <auto Inverse>
  static Compressed compress(const Sum& p) {
    Affine<F> q{p.x, p.y};
    scale(q, Inverse(true_z(p)));
    return {F::to_natural(q.x), F::to_natural(q.y).words[0] & 1};
  }

  /// The neutral element gives (0, 0).
  static Affine<F> to_affine(const Sum& p) {
    Affine<F> q{p.x, p.y};
    scale(q, F::inverse(true_z(p)));
    return q;
  }

  /// The affine x as a fraction, for a point that is not neutral.
  static void abscissa(Element& numerator, Element& denominator, const Sum& p) {
    numerator = p.x;
    F::sqr(denominator, true_z(p));
  }

 private:
  static constexpr bool is_scaled = design_of<Curve>.scale.has_value();
  static constexpr Element scale_factor = F::constant(design_of<Curve>.scale.value_or(Natural(1)));

  /// With this z, x and y stand for a point of the curve itself.
  static Element true_z(const Sum& p) {
    Element z = copy_of(p.z);
    if constexpr (is_scaled) F::mul(z, z, scale_factor);
    return z;
  }

  /// Not inlined into its loop, where gcc would keep each word's address in a register, and run out of them.
  [[gnu::noinline]] static void double_once(Sum& p, [[maybe_unused]] Element& az4,
                                            [[maybe_unused]] bool is_followed) {
    constexpr bool is_general = kind == Coefficient::other;
    Element yy, slope, t, u;
    Element passing;  // never given to a call, so that it can stay in registers
    if constexpr (kind == Coefficient::minus_three) {
      Element zz;
      F::hot_sqr(zz, p.z);
      F::hot_sqr(yy, p.y);
      F::add(t, p.x, zz);
      F::sub(u, p.x, zz);
      F::hot_mul(p.z, p.y, p.z);
      F::hot_mul(slope, t, u);
    } else {
      F::hot_sqr(slope, p.x);
      F::hot_sqr(yy, p.y);
      F::hot_mul(p.z, p.y, p.z);
    }
    F::hot_mul(t, p.x, yy);
    if constexpr (is_general) F::add(passing, slope, az4);
    F::half(passing, is_general ? passing : slope);
    F::add(slope, passing, slope);  // (3 x^2 + a z^4) / 2
    F::hot_sqr(u, slope);
    F::sub(passing, u, t);
    F::sub(p.x, passing, t);
    F::sub(t, t, p.x);
    if constexpr (is_general) {
      F::sqr(yy, yy);
      F::mul(t, t, slope);
      if (is_followed) F::mul(az4, az4, yy);
      F::sub(p.y, t, yy);
    } else {
      F::hot_mul_less_sqr(p.y, t, slope, yy);
    }
  }

  static void replace_if(Mask condition, Sum& p, const Sum& q) {
    assign_if(condition, p.x, q.x);
    assign_if(condition, p.y, q.y);
    assign_if(condition, p.z, q.z);
  }

  /// By Meloni's additions with a common z, each of which multiplies that z by a known ratio. The ratios then
  /// bring all multiples to the last z; or with one inversion to 1, which repays itself in the additions that
  /// use them.
  template <class Where, std::size_t Count>
  static Where multiples_in(std::array<Entry, Count>& table, const Base& q) {
    Sum doubled = start(q);
    twice(doubled);
    table[0] = q;
    scale(table[0], doubled.z);
    Affine<F> step{doubled.x, doubled.y};
    std::array<Element, Count> ratios;
    for (std::size_t i = 1; i < Count; ++i) add_with_common_z(table[i], ratios[i], step, table[i - 1]);
    if constexpr (std::is_same_v<Where, SameCurve>) {
      for (std::size_t i = 1; i < Count; ++i) F::mul(doubled.z, doubled.z, ratios[i]);
      Element inverse = F::inverse_vartime(doubled.z);
      for (std::size_t i = Count - 1; i > 0; --i) {
        const Element factor = inverse;
        F::mul(inverse, inverse, ratios[i]);
        scale(table[i], factor);
      }
      table[0] = q;
      return {};
    } else {
      for (std::size_t i = Count - 1; i > 0; --i) {
        if (i > 1) F::mul(ratios[i - 1], ratios[i - 1], ratios[i]);
        scale(table[i - 1], ratios[i]);
      }
      F::mul(doubled.z, doubled.z, ratios[1]);
      return {doubled.z};
    }
  }

  /// (x f^2, y f^3).
  static void scale(Affine<F>& q, const Element& factor) {
    Element square;
    F::sqr(square, factor);
    F::mul(q.y, q.y, factor);
    F::mul(q.x, q.x, square);
    F::mul(q.y, q.y, square);
  }

  /// q - p in each coordinate, over the denominators that z gives p.
  static void differences(Element& dx, Element& dy, const Sum& p, const Element& z, const Entry& q) {
    Element zz;
    F::sqr(zz, z);
    F::mul(dy, q.y, z);
    F::mul(dx, q.x, zz);
    F::mul(dy, dy, zz);
    F::sub(dx, dx, p.x);
    F::sub(dy, dy, p.y);
  }

  static void follow_chord(Sum& p, const Element& dx, const Element& dy) {
    Element dx2, dx3, t, v, passing;
    F::sqr(dx2, dx);
    F::sqr(t, dy);
    F::mul(v, p.x, dx2);
    F::mul(dx3, dx, dx2);
    F::mul(p.z, p.z, dx);
    F::sub(passing, t, v);
    F::sub(passing, passing, v);
    F::sub(p.x, passing, dx3);
    F::sub(v, v, p.x);
    F::mul(t, p.y, dx3);
    F::mul(v, v, dy);
    F::sub(p.y, v, t);
  }

  /// sum = p + q, where p != +-q share a z (EFD zadd-2007-m). The sum and the new p share z ratio.
  static void add_with_common_z(Affine<F>& sum, Element& ratio, Affine<F>& p, const Affine<F>& q) {
    Element dy, dx2, qx, t;
    F::sub(ratio, q.x, p.x);
    F::sub(dy, q.y, p.y);
    F::sqr(dx2, ratio);
    F::sqr(t, dy);
    F::mul(p.x, p.x, dx2);
    F::mul(qx, q.x, dx2);
    F::sub(t, t, p.x);
    F::sub(sum.x, t, qx);
    F::sub(qx, qx, p.x);
    F::sub(t, p.x, sum.x);
    F::mul(p.y, p.y, qx);
    F::mul(t, t, dy);
    F::sub(sum.y, t, p.y);
  }
};

}  // namespace ecbench::tuned::single
