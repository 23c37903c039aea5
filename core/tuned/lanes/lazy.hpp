#pragma once

#include <cstdlib>

#include "core/tuned/lanes/bounds.hpp"
#include "core/tuned/lanes/product.hpp"

/// Field elements with delayed carries. A formula is written with +, -, * and `square`; the types hold the
/// limb bounds, and a carry is compiled in exactly where a bound requires one.
namespace ecbench::tuned::lanes {

template <class L>
[[gnu::noinline]] void require_within(const Vector<L>* limbs, int count, Bound bound) {
  for (int i = 0; i < count; ++i) {
    for (int lane = 0; lane < L::count; ++lane) {
      const bool is_top = i == count - 1;
      if ((is_top || !bound.only_factor) && limbs[i][lane] > (is_top ? bound.top : bound.limb)) std::abort();
    }
  }
}

template <class F, Bound B>
struct Lazy {
  static constexpr Bound bound = B;
  typename F::V limb[F::N];

  Lazy() = default;

  // The compiler's own copy is a string instruction, whose stores the next product would have to wait for.
  LANES_INLINE Lazy(const Lazy& a) { assign(a); }
  LANES_INLINE Lazy& operator=(const Lazy& a) {  // NOLINT(bugprone-unhandled-self-assignment)
    assign(a);
    return *this;
  }

  /// Carries, and trims the top limb, as far as it takes to meet B. Where the top limb holds too little of
  /// the modulus to trim by, it multiplies by 1.
  template <Bound A>
  LANES_INLINE Lazy(const Lazy<F, A>& a) {
    assign(a);
  }

  template <Bound A>
  LANES_INLINE Lazy& operator=(const Lazy<F, A>& a) {
    assign(a);
    return *this;
  }

  /// In a build with ECBENCH_CHECK_BOUNDS, aborts unless the limbs are within B.
  LANES_INLINE void check() const {
#ifdef ECBENCH_CHECK_BOUNDS
    require_within<typename F::Lane>(limb, F::N, B);
#endif
  }

 private:
  template <Bound A>
  [[gnu::noinline]] void assign(const Lazy<F, A>& a) requires(!reducible(F::layout, A, B)) {
    static_assert(F::layout.fold == 0);
    Lazy<F, Bound{F::mask, F::layout.one.limb[F::N - 1]}> one;
    for (int i = 0; i < F::N; ++i) one.limb[i] = splat<typename F::Lane>(F::layout.one.limb[i]);
    static_assert(reducible(F::layout, decltype(a * one)::bound, B));
    assign(a * one);
  }

  template <Bound A>
  LANES_INLINE void assign(const Lazy<F, A>& a) {
    a.check();
    F::Limbs::copy(limb, a.limb);
    if constexpr (!within(A, B)) {
      if constexpr (!within(carried_bound(F::layout, whole(A)), B)) {
        F::template trim<trimming_quotient(F::layout, A)>(limb);
      }
      F::template carry<0, F::N - 1, B.only_factor>(limb);
    }
    check();
  }
};

template <class F>
using Element = Lazy<F, element_bound(F::layout)>;

template <class F>
using Mask = typename F::V;

/// With every limb below 2^width. It saves work where a sum or a product is an operand more than once.
template <bool OnlyFactor = false, class F, Bound A>
LANES_INLINE auto carried(const Lazy<F, A>& a) {
  constexpr Bound normal{F::mask, F::mask, OnlyFactor};
  if constexpr (within(A, normal)) {
    return a;
  } else if constexpr (within(carried_bound(F::layout, A), normal)) {
    return Lazy<F, Bound{F::mask, carried_bound(F::layout, A).top, OnlyFactor}>(a);
  } else {
    return Lazy<F, Bound{F::mask, carried_bound(F::layout, trimmed_bound(F::layout, A)).top, OnlyFactor}>(a);
  }
}

/// Carried, for a value that is only multiplied.
template <class F, Bound A>
LANES_INLINE auto factor(const Lazy<F, A>& a) {
  return carried<F::layout.split>(a);
}

/// The same where the other operands are carried, which may leave this one as it is.
template <class F, Bound A>
LANES_INLINE auto operand(const Lazy<F, A>& a) {
  if constexpr (multipliable(F::layout, A, Bound{F::mask, F::mask})) {
    return a;
  } else {
    return factor(a);
  }
}

template <class F, Bound A, Bound B>
LANES_INLINE auto operator+(const Lazy<F, A>& a, const Lazy<F, B>& b) {
  Lazy<F, sum_bound(A, B)> sum;
  F::Limbs::add(sum.limb, a.limb, b.limb);
  return sum;
}

template <class F, Bound A>
LANES_INLINE auto operator-(const Lazy<F, A>& a) {
  static constexpr Constant zero = cover(F::layout, A);
  Lazy<F, negated_bound(F::layout, A)> negated;
  F::Limbs::subtract(negated.limb, zero.limb, a.limb);
  return negated;
}

template <class F, Bound A, Bound B>
LANES_INLINE auto operator-(const Lazy<F, A>& a, const Lazy<F, B>& b) {
  return a + -b;
}

template <class F, Bound A>
LANES_INLINE auto twice(const Lazy<F, A>& a) {
  return a + a;
}

template <class F, Bound A, Bound B>
LANES_INLINE auto operator*(const Lazy<F, A>& a, const Lazy<F, B>& b) {
  if constexpr (multipliable(F::layout, A, B)) {
    Lazy<F, product_bound(F::layout, A, B)> product;
    a.check();
    b.check();
    F::product(product.limb, a.limb, b.limb);
    product.check();
    return product;
  } else if constexpr (std::max(A.limb, A.top) >= std::max(B.limb, B.top)) {
    return factor(a) * b;
  } else {
    return a * factor(b);
  }
}

template <class F, Bound A>
LANES_INLINE auto square(const Lazy<F, A>& a) {
  if constexpr (multipliable(F::layout, A, A)) {
    Lazy<F, product_bound(F::layout, A, A)> product;
    a.check();
    F::product(product.limb, a.limb);
    product.check();
    return product;
  } else {
    return square(factor(a));
  }
}

/// Factor a, for a field with a fold.
template <std::uint32_t Factor, class F, Bound A>
LANES_INLINE auto scaled(const Lazy<F, A>& a) {
  using L = typename F::Lane;
  constexpr Layout layout = F::layout;
  static_assert(layout.fold != 0 && Wide{Factor} * layout.fold <= layout.mask);
  if constexpr (std::max(A.limb, A.top) >> L::multiplier_bits != 0) {
    return scaled<Factor>(factor(a));
  } else {
    Lazy<F, layout.split ? Bound{2 * F::mask, F::mask + Factor}
                         : checked(Wide{A.limb} * Factor, Wide{A.top} * Factor)>
        product{};
    typename F::V overflow{};
    LANES_UNROLL
    for (int i = 0; i < F::N; ++i)
      L::multiply_add(product.limb[i], i < F::N - 1 ? product.limb[i + 1] : overflow, a.limb[i],
                      splat<L>(Factor));
    if constexpr (layout.split)
      product.limb[0] = L::multiply_add_low(product.limb[0], overflow, splat<L>(layout.fold));
    return product;
  }
}

/// Lane i is lane index[i] of a, or lane index[i] - 8 of b. For types with eight lanes.
template <class F, Bound A, Bound B>
LANES_INLINE auto permuted(const Lazy<F, A>& a, const Lazy<F, B>& b, const typename F::V& index) {
  Lazy<F, wider(A, B)> result;
  LANES_UNROLL
  for (int i = 0; i < F::N; ++i) result.limb[i] = F::Lane::permute(a.limb[i], b.limb[i], index);
  return result;
}

template <class F, Bound A, Bound B>
LANES_INLINE auto select(const Mask<F>& mask, const Lazy<F, A>& yes, const Lazy<F, B>& no) {
  Lazy<F, wider(A, B)> chosen;
  F::Limbs::select(chosen.limb, mask, yes.limb, no.limb);
  return chosen;
}

template <class F, Bound A>
LANES_INLINE auto negate_if(const Mask<F>& mask, const Lazy<F, A>& a) {
  return select(mask, -a, a);
}

template <class F>
[[gnu::noinline]] Element<F> exchange_lanes(const Element<F>& a, int distance) {
  Element<F> result;
  for (int i = 0; i < F::N; ++i) result.limb[i] = exchange<typename F::Lane>(a.limb[i], distance);
  return result;
}

}  // namespace ecbench::tuned::lanes
