#pragma once

#include <type_traits>

#include "core/field/inversion/divsteps.hpp"
#include "core/tuned/inverse.hpp"
#include "core/tuned/single/reduction.hpp"

namespace ecbench::tuned::single {

template <class Chains, class M>
auto reduction_for() {
  constexpr WordReduction kind = M::is_order ? WordReduction::montgomery : word_reduction(M::value);
  if constexpr (kind == WordReduction::solinas_384) {
    return Solinas384<Chains, M>{};
  } else if constexpr (kind == WordReduction::mersenne_521) {
    return Mersenne521<Chains, M>{};
  } else if constexpr (kind == WordReduction::fold) {
    return PseudoMersenne<Chains, M>{};
  } else {
    return Montgomery<Chains, M>{};
  }
}

/// Arithmetic modulo M, all of it constant-time; results may alias operands. Sums come from the reduction.
template <class Chains, class M, class Reduction = decltype(reduction_for<Chains, M>())>
struct Field : Reduction {
  static constexpr std::size_t size = M::size;
  using Element = Words<size>;

  static constexpr Element constant(const Natural& value) {
    return M::shifted(value, Reduction::montgomery_bits);
  }
  static constexpr Element zero{};
  static constexpr Element one = constant(Natural(1));
  /// 2^(64 size).
  static constexpr Element radix = M::shifted(Natural(1), Reduction::montgomery_bits + 64 * size);

  /// Products are calls, so that a point operation stays within the processor's cache of decoded
  /// instructions.
  [[gnu::noinline]] static void mul(Element& r, const Element& a, const Element& b) { multiply(r, a, b); }
  [[gnu::noinline]] static void sqr(Element& r, const Element& a) { square(r, a); }

  /// The `hot_` forms are for the doubling, which fits that cache even inlined if the products are short.
  ECBENCH_INLINE static void hot_mul(Element& r, const Element& a, const Element& b) {
    if constexpr (is_short) return multiply(r, a, b);
    mul(r, a, b);
  }

  ECBENCH_INLINE static void hot_sqr(Element& r, const Element& a) {
    if constexpr (is_short) return square(r, a);
    sqr(r, a);
  }

  /// a b - c^2, with one reduction for both where that is dear.
  ECBENCH_INLINE static void hot_mul_less_sqr(Element& r, const Element& a, const Element& b,
                                              const Element& c) {
    if constexpr (!std::is_base_of_v<Reduced<Chains, M>, Reduction> || size > 8) {
      Element cc;
      hot_sqr(cc, c);
      hot_mul(r, a, b);
      Reduction::sub(r, r, cc);
    } else if constexpr (is_short) {
      multiply_less_square(r, a, b, c);
    } else {
      mul_less_sqr(r, a, b, c);
    }
  }

  /// a + Factor b.
  template <std::uint32_t Factor>
  ECBENCH_INLINE static void add_times(Element& r, const Element& a, const Element& b) {
    if constexpr (std::is_same_v<Reduction, PseudoMersenne<Chains, M>>) {
      static_assert(Factor >> 20 == 0);
      Reduction::add_multiple(r, a.data(), b, Factor);
    } else {
      static constexpr Element factor = constant(Natural(Factor));
      Element product;
      mul(product, b, factor);
      Reduction::add(r, a, product);
    }
  }

  /// a^(2^times).
  [[gnu::noinline]] static Element squared(const Element& a, int times) {
    Element r = copy_of(a);
    for (int i = 0; i < times; ++i) hot_sqr(r, r);
    return r;
  }

  /// a^floor(p / 2^Shift), from which square roots follow.
  template <int Shift>
  static Element root_power(const Element& a) {
    return root_chain<M::value, Shift>.raise(a, squared, [](Element& x, const Element& y) { mul(x, x, y); });
  }

  /// For two products, whose sum may then only be a factor.
  ECBENCH_INLINE static void add_as_factor(Element& r, const Element& a, const Element& b) {
    if constexpr (requires { Reduction::add_products(r, a, b); }) {
      Reduction::add_products(r, a, b);
    } else {
      Reduction::add(r, a, b);
    }
  }

  ECBENCH_INLINE static void select(Element& r, Mask condition, const Element& yes, const Element& no) {
    Element chosen = copy_of(no);
    Chains::template assign_if<size>(condition, chosen.data(), yes.data());
    copy_words<size>(r.data(), chosen.data());
  }

  ECBENCH_INLINE static void negate_if(Mask condition, Element& a) {
    Element negated;
    Reduction::sub(negated, zero, a);
    select(a, ~condition, a, negated);
  }

  static Mask equal(const Element& a, const Element& b) {
    Element difference;
    Reduction::sub(difference, a, b);
    return Reduction::is_zero(difference);
  }

  /// For a value below the modulus. In Montgomery's form, which every n has, any number of `size` words will
  /// do.
  static Element from_natural(const Natural& value) {
    Element r = low_words<size>(value);
    if constexpr (Reduction::montgomery_bits != 0) mul(r, r, radix);
    return r;
  }

  static Natural to_natural(const Element& a) {
    Natural value;
    copy_words<size>(value.words.data(), Reduction::least_residue(a).data());
    return value;
  }

  /// 0 gives 0.
  static Element inverse(const Element& a) { return from_natural(invert(to_natural(a), M::value)); }

  /// For a public value, which must not be 0.
  static Element inverse_vartime(const Element& a) {
    return from_natural(limbs::divsteps_inverse_vartime<Word>(to_natural(a), M::value));
  }

 private:
  static constexpr bool is_short = size <= Chains::short_words;

  ECBENCH_INLINE static void multiply(Element& r, const Element& a, const Element& b) {
    Words<2 * size> t;
    multiply_words<Chains>(t, a, b);
    Reduction::reduce(r, t);
  }

  ECBENCH_INLINE static void square(Element& r, const Element& a) {
    Words<2 * size> t;
    square_words<Chains>(t, a);
    Reduction::reduce(r, t);
  }

  ECBENCH_INLINE static void multiply_less_square(Element& r, const Element& a, const Element& b,
                                                  const Element& c) {
    Words<2 * size> t, u;
    square_words<Chains>(u, c);
    multiply_words<Chains>(t, a, b);
    Reduction::subtract_products(t, u);
    Reduction::reduce(r, t);
  }

  [[gnu::noinline]] static void mul_less_sqr(Element& r, const Element& a, const Element& b,
                                             const Element& c) {
    multiply_less_square(r, a, b, c);
  }
};

/// A point of the Weierstrass curve other than the neutral element.
template <class F>
struct Affine {
  typename F::Element x, y;
};

/// What a group's `odd_multiples` gives where its table lies on the curve itself.
struct SameCurve {};

}  // namespace ecbench::tuned::single
