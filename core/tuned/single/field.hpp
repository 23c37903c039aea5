#pragma once

#include <type_traits>

#include "core/tuned/inverse.hpp"
#include "core/tuned/single/product.hpp"
#include "core/tuned/single/reduction.hpp"

namespace ecbench::tuned::single {

template <class Chains, class M>
using ReductionFor = std::conditional_t<std::is_same_v<M, Prime<CurveId::p521>>, Mersenne<Chains, M>,
                                        std::conditional_t<M::complement == Words<M::size>{M::complement[0]},
                                                           PseudoMersenne<Chains, M>, Montgomery<Chains, M>>>;

/// Arithmetic modulo M, all of it constant-time. Results may alias operands.
///
/// Products are calls: inlined, a point operation would overflow the cache of decoded instructions.
template <class Chains, class M>
struct Field {
  using Reduction = ReductionFor<Chains, M>;
  static constexpr std::size_t size = M::size;
  using Element = Words<size>;

  static constexpr Element constant(const Natural& value) {
    return M::shifted(value, Reduction::montgomery_bits);
  }
  static constexpr Element zero{};
  static constexpr Element one = constant(Natural(1));
  /// 2^(64 size).
  static constexpr Element radix = M::shifted(Natural(1), Reduction::montgomery_bits + 64 * size);

  [[gnu::noinline]] static void mul(Element& r, const Element& a, const Element& b) {
    Words<2 * size> t;
    multiply_words<Chains>(t, a, b);
    Reduction::reduce(r, t);
  }

  [[gnu::noinline]] static void sqr(Element& r, const Element& a) {
    Words<2 * size> t;
    square_words<Chains>(t, a);
    Reduction::reduce(r, t);
  }

  ECBENCH_INLINE static void add(Element& r, const Element& a, const Element& b) { Reduction::add(r, a, b); }
  ECBENCH_INLINE static void sub(Element& r, const Element& a, const Element& b) {
    Reduction::subtract(r, a, b);
  }

  ECBENCH_INLINE static void half(Element& r, const Element& a) {
    auto t = widen<size>(a.data(), 0);
    add_modulus_if<Chains, M, size + 1>(mask_of_low_bit(t[0]), t.data());
    unrolled<size>([&](auto i)
                       ECBENCH_INLINE_LAMBDA { r[i] = Chains::template shift_right<1>(t[i], t[i + 1]); });
  }

  static void negate_if(Mask condition, Element& a) {
    Element negated;
    sub(negated, zero, a);
    assign_if(condition, a, negated);
  }

  static Mask is_zero(const Element& a) {
    if constexpr (std::is_same_v<Reduction, Montgomery<Chains, M>>) return all_zero(a);
    return all_zero(least_residue(a));
  }

  static Mask equal(const Element& a, const Element& b) {
    Element difference;
    sub(difference, a, b);
    return is_zero(difference);
  }

  /// Takes any number of `size` words, and ignores those above.
  static Element from_natural(const Natural& value) {
    Element r = low_words<size>(value);
    if constexpr (Reduction::montgomery_bits != 0) mul(r, r, radix);
    return r;
  }

  static Natural to_natural(const Element& a) {
    Natural value;
    copy_words<size>(value.words.data(), least_residue(a).data());
    return value;
  }

  /// 0 gives 0.
  static Element inverse(const Element& a) { return from_natural(invert(to_natural(a), M::value)); }

 private:
  static Element least_residue(const Element& a) {
    Element r;
    copy_words<size>(r.data(), a.data());
    if constexpr (Reduction::montgomery_bits != 0) {
      Words<2 * size> t{};
      copy_words<size>(t.data(), a.data());
      Reduction::reduce(r, t);
    }
    Reduction::settle(r);
    return r;
  }
};

/// A point of the Weierstrass curve other than the neutral element.
template <class F>
struct Affine {
  typename F::Element x, y;
};

}  // namespace ecbench::tuned::single
