#pragma once

#include <memory>

#include "core/tuned/single/field.hpp"

namespace ecbench::tuned::single {

/// The members of Weierstrass on a complete Edwards model (Hisil, Wong, Carter and Dawson 2008, with a = 1).
/// The formulas have no exceptions, whatever the order of a point; a = -1 would save a product and lose that.
template <class F, CurveId Curve>
struct Edwards {
  using Element = typename F::Element;
  static constexpr bool prime_order = false;

  /// The point (e / g, h / f). Each operation multiplies out only the coordinates that it reads.
  struct Sum {
    Element e, f, g, h;
  };
  struct Entry {
    Element x, y, dt;  // dt = d x y
  };
  struct Multiple {
    Element x, y, dt, z;  // the same, all over z
  };

  static constexpr Sum neutral{F::zero, F::one, F::one, F::one};
  static Sum start(const Entry& q) { return {q.x, F::one, F::one, q.y}; }
  static Sum start(const Multiple& q) { return {q.x, q.z, q.z, q.y}; }
  static Mask is_neutral(const Sum& p) { return F::equal(p.h, p.f); }

  template <class Addend>
  static void negate_if(Mask condition, Addend& q) {
    F::negate_if(condition, q.x);
    F::negate_if(condition, q.dt);
  }

  /// 3M + 4S (EFD dbl-2008-hwcd).
  [[gnu::noinline]] static void twice(Sum& p) {
    Element x, y, z, sum;
    F::hot_mul(x, p.e, p.f);
    F::hot_mul(y, p.g, p.h);
    F::hot_mul(z, p.f, p.g);
    F::add(sum, x, y);
    F::hot_sqr(x, x);
    F::hot_sqr(y, y);
    F::hot_sqr(z, z);
    F::hot_sqr(sum, sum);
    F::add(p.g, x, y);
    F::add(z, z, z);
    F::sub(p.h, x, y);
    F::sub(p.e, sum, p.g);
    F::sub(p.f, p.g, z);
  }

  /// 8M for an Entry, 9M for a Multiple (EFD add-2008-hwcd).
  template <class Addend>
  [[gnu::noinline]] static void add(Sum& p, const Addend& q) {
    Element x, y, z, xy, sum;
    F::mul(x, p.e, p.f);
    F::mul(y, p.g, p.h);
    F::mul(z, p.f, p.g);
    F::mul(xy, p.e, p.h);
    F::add(sum, x, y);
    F::add(p.e, q.x, q.y);
    F::mul(x, x, q.x);
    F::mul(y, y, q.y);
    if constexpr (std::is_same_v<Addend, Multiple>) F::mul(z, z, q.z);
    F::mul(xy, xy, q.dt);
    F::mul(sum, sum, p.e);
    F::sub(p.h, y, x);
    F::add(x, x, y);
    F::sub(p.f, z, xy);
    F::add(p.g, z, xy);
    F::sub(p.e, sum, x);
  }

  template <class Addend>
  static void add_or_double(Sum& p, const Addend& q) {
    add(p, q);
  }

  template <class Addend>
  static void add_vartime(Sum& p, const Addend& q) {
    add(p, q);
  }

  /// p -= q, if `condition`.
  static void subtract_if(Mask condition, Sum& p, Multiple q) {
    negate_if(condition, q);
    assign_if(~condition, q.x, F::zero);
    assign_if(~condition, q.y, q.z);
    assign_if(~condition, q.dt, F::zero);
    add(p, q);
  }

  template <std::size_t Count>
  static void odd_multiples(std::array<Multiple, Count>& table, const Affine<F>& q) {
    Sum sum = from_affine(q), doubled = sum;
    twice(doubled);
    const Multiple step = to_multiple(doubled);
    table[0] = to_multiple(sum);
    for (std::size_t i = 1; i < Count; ++i) {
      add(sum, step);
      table[i] = to_multiple(sum);
    }
  }

  /// With one inversion for all, by Montgomery's trick.
  template <std::size_t Count>
  static void odd_multiples(std::array<Entry, Count>& table, const Affine<F>& q) {
    const auto multiples = std::make_unique<std::array<Multiple, Count>>();
    odd_multiples(*multiples, q);
    Element product = F::one;
    for (std::size_t i = 0; i < Count; ++i) {
      table[i].dt = product;  // of the z before it, until it is overwritten below
      F::mul(product, product, (*multiples)[i].z);
    }
    Element inverse = F::inverse(product), factor;
    for (std::size_t i = Count; i-- > 0;) {
      const Multiple& multiple = (*multiples)[i];
      F::mul(factor, inverse, table[i].dt);
      F::mul(inverse, inverse, multiple.z);
      F::mul(table[i].x, multiple.x, factor);
      F::mul(table[i].y, multiple.y, factor);
      F::mul(table[i].dt, multiple.dt, factor);
    }
  }

  /// Where x = 0 the inverse is 0, which gives (t, 0): right for the point of order 2, and not for the
  /// neutral one.
  static Affine<F> to_affine(const Sum& p) {
    Element above, below;
    F::add(above, p.f, p.h);
    F::sub(below, p.f, p.h);
    F::mul(above, above, s);
    F::mul(below, below, p.e);
    F::mul(above, above, F::inverse(below));
    Affine<F> q;
    F::mul(q.x, above, p.e);
    F::mul(q.y, above, p.g);
    F::add(q.x, q.x, t);
    return q;
  }

  static void abscissa(Element& numerator, Element& denominator, const Sum& p) {
    Element above;
    F::add(above, p.f, p.h);
    F::sub(denominator, p.f, p.h);
    F::mul(above, above, s);
    F::mul(numerator, denominator, t);
    F::add(numerator, numerator, above);
  }

 private:
  static constexpr EdwardsParameters model = *parameters(Curve).edwards;
  static constexpr Element d = F::constant(model.d), s = F::constant(model.s), t = F::constant(model.t);

  static Sum from_affine(const Affine<F>& q) {
    Sum p;
    F::sub(p.e, q.x, t);
    F::add(p.f, p.e, s);
    F::sub(p.h, p.e, s);
    p.g = q.y;
    assign_if(F::is_zero(q.y), p.g, F::one);  // (t, 0) goes to (0, -1)
    return p;
  }

  static Multiple to_multiple(const Sum& p) {
    Multiple q;
    F::mul(q.dt, p.e, p.h);
    F::mul(q.x, p.e, p.f);
    F::mul(q.y, p.g, p.h);
    F::mul(q.z, p.f, p.g);
    F::mul(q.dt, q.dt, d);
    return q;
  }
};

}  // namespace ecbench::tuned::single
