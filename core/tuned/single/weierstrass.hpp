#pragma once

#include "core/tuned/single/field.hpp"

namespace ecbench::tuned::single {

/// A curve of prime order with a = -3, in Jacobian coordinates: (x / z^2, y / z^3), and z = 0 is neutral.
///
/// The formulas put independent products next to each other, so that the processor can overlap them.
template <class F>
struct Weierstrass {
  using Element = typename F::Element;
  static constexpr bool prime_order = true;

  struct Sum {
    Element x, y, z;
  };
  using Entry = Affine<F>;     // of the generator's tables
  using Multiple = Affine<F>;  // of a table that serves one product

  static constexpr Sum neutral{F::one, F::one, F::zero};
  static Sum start(const Entry& q) { return {q.x, q.y, F::one}; }
  static void negate_if(Mask condition, Entry& q) { F::negate_if(condition, q.y); }
  static Mask is_neutral(const Sum& p) { return F::is_zero(p.z); }

  /// 4M + 4S, right for every point. It is EFD's dbl-2001-b with z halved, which removes the factors 4 and 8.
  [[gnu::noinline]] static void twice(Sum& p) {
    Element zz, yy, slope, t, u;
    Element passing;  // never given to a call, so that it can stay in registers
    F::hot_sqr(zz, p.z);
    F::hot_sqr(yy, p.y);
    F::add(t, p.x, zz);
    F::sub(u, p.x, zz);
    F::hot_mul(p.z, p.y, p.z);
    F::hot_mul(slope, t, u);
    F::hot_mul(t, p.x, yy);
    F::half(passing, slope);
    F::add(slope, passing, slope);  // 3 (x^2 - z^4) / 2
    F::hot_sqr(u, slope);
    F::sub(passing, u, t);
    F::sub(p.x, passing, t);
    F::sub(t, t, p.x);
    F::hot_mul_less_sqr(p.y, t, slope, yy);
  }

  /// 8M + 3S (EFD madd-2004-hmv). Wrong if p is q or neutral.
  [[gnu::noinline]] static void add(Sum& p, const Entry& q) {
    Element dx, dy;
    differences(dx, dy, p, q);
    follow_chord(p, dx, dy);
  }

  /// Wrong only if p is neutral.
  static void add_or_double(Sum& p, const Entry& q) {
    Element dx, dy;
    differences(dx, dy, p, q);
    const Mask same = F::is_zero(dx) & F::is_zero(dy);
    follow_chord(p, dx, dy);
    Sum doubled = start(q);
    twice(doubled);
    assign_if(same, p.x, doubled.x);
    assign_if(same, p.y, doubled.y);
    assign_if(same, p.z, doubled.z);
  }

  /// Right for every p.
  static void add_vartime(Sum& p, const Entry& q) {
    if (is_neutral(p) != 0) {
      p = start(q);
      return;
    }
    Element dx, dy;
    differences(dx, dy, p, q);
    if (F::is_zero(dx) != 0 && F::is_zero(dy) != 0) return twice(p);
    follow_chord(p, dx, dy);
  }

  /// q, 3q, 5q, ... by Meloni's additions with a common z, each of which multiplies that z by a known ratio.
  /// One inversion then makes them all affine, which repays itself in the additions that use them.
  template <std::size_t Count>
  static void odd_multiples(std::array<Entry, Count>& table, const Affine<F>& q) {
    Sum doubled = start(q);
    twice(doubled);
    table[0] = q;
    scale(table[0], doubled.z);
    Affine<F> step{doubled.x, doubled.y};
    std::array<Element, Count> ratios;
    for (std::size_t i = 1; i < Count; ++i) {
      add_with_common_z(table[i], ratios[i], step, table[i - 1]);
      F::mul(doubled.z, doubled.z, ratios[i]);
    }
    Element inverse = F::inverse(doubled.z);
    for (std::size_t i = Count - 1; i > 0; --i) {
      const Element factor = inverse;
      F::mul(inverse, inverse, ratios[i]);
      scale(table[i], factor);
    }
    table[0] = q;
  }

  /// The neutral element gives (0, 0).
  static Affine<F> to_affine(const Sum& p) {
    Affine<F> q{p.x, p.y};
    scale(q, F::inverse(p.z));
    return q;
  }

  /// The affine x as a fraction, for a point that is not neutral.
  static void abscissa(Element& numerator, Element& denominator, const Sum& p) {
    numerator = p.x;
    F::sqr(denominator, p.z);
  }

 private:
  /// (x f^2, y f^3).
  static void scale(Affine<F>& q, const Element& factor) {
    Element square;
    F::sqr(square, factor);
    F::mul(q.y, q.y, factor);
    F::mul(q.x, q.x, square);
    F::mul(q.y, q.y, square);
  }

  /// q - p in each coordinate, over p's denominators.
  static void differences(Element& dx, Element& dy, const Sum& p, const Entry& q) {
    Element zz;
    F::sqr(zz, p.z);
    F::mul(dy, q.y, p.z);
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
