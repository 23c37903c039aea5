#pragma once

#include <memory>
#include <optional>

#include "core/tuned/single/field.hpp"
#include "core/tuned/steps.hpp"

namespace ecbench::tuned::single {

/// The members of Weierstrass on an Edwards model (Hisil, Wong, Carter and Dawson 2008). The formulas have no
/// exceptions among points of odd order, and on a complete model none at all. An exception leaves zeros.
template <class F, CurveId Curve>
struct Edwards {
  using Element = typename F::Element;
  static constexpr EdwardsParameters model = *design_of<Curve>.curve.edwards;
  static constexpr Coefficient kind = coefficient(model.a, design_of<Curve>.curve.p);
  static constexpr bool is_twisted = kind == Coefficient::minus_one;

  /// The point (e / g, h / f). Each operation multiplies out only the coordinates that it reads.
  struct Sum {
    Element e, f, g, h;
  };
  using Base = Sum;
  /// x, y and d x y; with a = -1, (y - x) / 2 and (y + x) / 2 stand for x and y.
  struct Entry {
    Element x, y, dt;
  };
  struct Multiple {
    Element x, y, dt, z;  // the same, all over z
  };
  using Frame = SameCurve;

  static constexpr Sum neutral{F::zero, F::one, F::one, F::one};
  static Sum start(const Entry& q) { return start(Multiple{q.x, q.y, q.dt, F::one}); }
  static Sum start(const Multiple& q) {
    Sum p{q.x, q.z, q.z, q.y};
    if constexpr (is_twisted) {
      F::sub(p.e, q.y, q.x);
      F::add(p.h, q.y, q.x);
    }
    return p;
  }
  static Mask is_neutral(const Sum& p) { return F::equal(p.h, p.f) & ~F::is_zero(p.f); }

  /// The points of order 2 all go to (0, -1), which is right for the only one on a complete model.
  static Base enter(const Affine<F>& q) {
    Sum p;
    F::sub(p.e, q.x, t);
    F::add(p.f, p.e, s);
    F::sub(p.h, p.e, s);
    if constexpr (is_scaled) F::mul(p.e, p.e, lambda);
    p.g = q.y;
    if (F::is_zero(q.y) == 0) return p;
    p = neutral;
    F::sub(p.h, F::zero, p.h);
    return p;
  }

  static Multiple to_multiple(const Sum& p) {
    Multiple q;
    F::mul(q.dt, p.e, p.h);
    F::mul(q.x, p.e, p.f);
    F::mul(q.y, p.g, p.h);
    F::mul(q.z, p.f, p.g);
    F::mul(q.dt, q.dt, d);
    if constexpr (is_twisted) {
      const Element x = q.x;
      F::sub(q.x, q.y, x);
      F::add(q.y, q.y, x);
      F::add(q.dt, q.dt, q.dt);
      F::add(q.z, q.z, q.z);
    }
    return q;
  }

  template <class Addend>
  static void negate_if(Mask condition, Addend& q) {
    if constexpr (is_twisted) {
      const Element x = copy_of(q.x);
      F::select(q.x, condition, q.y, x);
      F::select(q.y, condition, x, q.y);
    } else {
      F::negate_if(condition, q.x);
    }
    F::negate_if(condition, q.dt);
  }

  static void twice(Sum& p, int times) {
    while (times-- > 0) twice(p);
  }

  /// 3M + 4S (EFD dbl-2008-hwcd).
  [[gnu::noinline]] static void twice(Sum& p) {
    Element x, y, z, sum;
    F::hot_mul(x, p.e, p.f);
    F::hot_mul(y, p.g, p.h);
    F::hot_mul(z, p.f, p.g);
    F::add_as_factor(sum, x, y);
    F::hot_sqr(x, x);
    F::hot_sqr(y, y);
    F::hot_sqr(z, z);
    F::hot_sqr(sum, sum);
    Element& squares = is_twisted ? p.h : p.g;
    F::add(squares, x, y);
    F::add(z, z, z);
    if constexpr (is_twisted) {  // with h and f negated
      F::sub(p.g, y, x);
      F::sub(p.e, sum, squares);
      F::sub(p.f, z, p.g);
    } else {
      F::sub(p.e, sum, squares);
      if constexpr (kind != Coefficient::one) {
        F::mul(x, x, a);
        F::add(p.g, x, y);
      }
      F::sub(p.h, x, y);
      F::sub(p.f, p.g, z);
    }
  }

  /// 8M for an Entry and 9M for a Multiple (EFD add-2008-hwcd); one less with a = -1 (add-2008-hwcd-3).
  template <class Addend>
  [[gnu::noinline]] static void add(Sum& p, const Addend& q, SameCurve /*frame*/ = {}) {
    // In k G the additions have the cache of decoded instructions to themselves.
    const auto mul = [](Element& r, const Element& first, const Element& second) ECBENCH_INLINE_LAMBDA {
      if constexpr (std::is_same_v<Addend, Entry>) return F::hot_mul(r, first, second);
      F::mul(r, first, second);
    };
    Element x, y, z, xy, sum;
    mul(x, p.e, p.f);
    mul(y, p.g, p.h);
    mul(z, p.f, p.g);
    mul(xy, p.e, p.h);
    F::add_as_factor(sum, x, y);
    if constexpr (is_twisted) {
      F::sub(x, y, x);
    } else {
      F::add(p.e, q.x, q.y);
    }
    mul(y, is_twisted ? sum : y, q.y);
    mul(x, x, q.x);
    if constexpr (std::is_same_v<Addend, Multiple>) mul(z, z, q.z);
    mul(xy, xy, q.dt);
    if constexpr (is_twisted) {
      F::sub(p.e, y, x);
      F::add(p.h, y, x);
    } else {
      mul(sum, sum, p.e);
      F::add(p.e, x, y);
      if constexpr (kind != Coefficient::one) mul(x, x, a);
      F::sub(p.h, y, x);
      F::sub(p.e, sum, p.e);
    }
    F::sub(p.f, z, xy);
    F::add(p.g, z, xy);
  }

  static void add_any(Sum& p, const auto& q) { add(p, q); }
  static void add_vartime(Sum& p, const auto& q) { add(p, q); }
  static Entry in_frame(const Entry& q, SameCurve /*frame*/) { return q; }
  static Multiple in_frame(const Multiple& q, SameCurve /*frame*/) { return q; }
  static void leave(Sum& /*p*/, SameCurve /*frame*/) {}

  /// p -= q, if `condition`.
  static void subtract_if(Mask condition, Sum& p, Multiple q) {
    static constexpr Multiple nothing{is_twisted ? F::one : F::zero, F::one, F::zero,
                                      F::constant(Natural(is_twisted ? 2 : 1))};
    negate_if(condition, q);
    for (const auto part : {&Multiple::x, &Multiple::y, &Multiple::dt, &Multiple::z})
      assign_if(~condition, q.*part, nothing.*part);
    add(p, q);
  }

  template <std::size_t Count>
  static Frame odd_multiples(std::array<Multiple, Count>& table, const Base& q) {
    Sum sum = q, doubled = sum;
    twice(doubled);
    const Multiple step = to_multiple(doubled);
    table[0] = to_multiple(sum);
    for (std::size_t i = 1; i < Count; ++i) {
      add(sum, step);
      table[i] = to_multiple(sum);
    }
    return {};
  }

  /// With one inversion for all, by Montgomery's trick.
  template <std::size_t Count>
  static void affine_multiples(std::array<Entry, Count>& table, const Base& q) {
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

  /// The point with this y, negated, by RFC 8032 section 5.1.3.
  static std::optional<Base> decompress_negated(const Element& y, Word odd) {
    static_assert(is_twisted && design_of<Curve>.curve.p.words[0] % 8 == 5);
    static const Element root_of_minus_one = [] {
      Element root = F::squared(F::template root_power<3>(F::constant(Natural(2))), 1);
      F::add(root, root, root);
      return root;
    }();
    Element above = F::squared(y, 1), below, x, found;
    F::mul(below, above, d);
    F::sub(above, above, F::one);
    F::add(below, below, F::one);
    F::mul(x, above, below);
    F::mul(x, F::template root_power<3>(x), above);
    F::mul(found, F::squared(x, 1), below);
    if (F::equal(found, above) == 0) {
      F::add(found, found, above);
      if (F::is_zero(found) == 0) return std::nullopt;
      F::mul(x, x, root_of_minus_one);
    }
    if (odd != 0 && F::is_zero(x) != 0) return std::nullopt;
    F::negate_if(~mask_of_low_bit(F::to_natural(x).words[0] ^ odd), x);
    return Base{x, F::one, F::one, y};
  }

  template <auto Inverse>
  static Compressed compress(const Sum& p) {
    Element x, y, z;
    F::mul(z, p.f, p.g);
    F::mul(x, p.e, p.f);
    F::mul(y, p.g, p.h);
    z = Inverse(z);
    F::mul(x, x, z);
    F::mul(y, y, z);
    return {F::to_natural(y), F::to_natural(x).words[0] & 1};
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
    if constexpr (is_scaled) F::mul(q.y, q.y, lambda);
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
  static constexpr bool is_scaled = model.lambda != Natural(1);
  static constexpr Element a = F::constant(model.a), d = F::constant(model.d), s = F::constant(model.s),
                           t = F::constant(model.t), lambda = F::constant(model.lambda);
};

}  // namespace ecbench::tuned::single
