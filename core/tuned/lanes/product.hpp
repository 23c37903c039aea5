#pragma once

#include <bit>

#include "core/tuned/lanes/lane.hpp"
#include "core/tuned/lanes/layout.hpp"

/// Products and reductions on bare limbs. They check nothing: bounds.hpp says what they take and give.
namespace ecbench::tuned::lanes {

/// The 2 N column sums of a b.
template <class L, int N>
LANES_LOOP void schoolbook(Vector<L>* __restrict t, const Vector<L>* a, const Vector<L>* b) {
  LANES_UNROLL
  for (int k = 0; k < 2 * N; ++k) t[k] = Vector<L>{};
  LANES_UNROLL
  for (int i = 0; i < N; ++i) {
    LANES_UNROLL
    for (int j = 0; j < N; ++j) L::multiply_add(t[i + j], t[i + j + 1], a[i], b[j]);
  }
}

/// The 2 N column sums of a^2.
template <class L, int N>
LANES_LOOP void schoolbook(Vector<L>* __restrict t, const Vector<L>* a) {
  // A doubled limb is too wide for the 52-bit multiplier, so there the columns are doubled.
  constexpr bool doubles_limbs = L::multiplier_bits == 32;
  LANES_UNROLL
  for (int k = 0; k < 2 * N; ++k) t[k] = Vector<L>{};
  LANES_UNROLL
  for (int i = 0; i < N; ++i) {
    const Vector<L> factor = doubles_limbs ? a[i] + a[i] : a[i];
    LANES_UNROLL
    for (int j = i + 1; j < N; ++j) L::multiply_add(t[i + j], t[i + j + 1], factor, a[j]);
    if constexpr (!doubles_limbs) {
      t[2 * i] += t[2 * i];
      t[2 * i + 1] += t[2 * i + 1];
    }
    L::multiply_add(t[2 * i], t[2 * i + 1], a[i], a[i]);
  }
}

template <class L, int N, class... Operand>
[[gnu::noinline]] void half_product(Vector<L>* __restrict t, const Operand*... operand) {
  Vector<L> columns[2 * N];
  schoolbook<L, N>(columns, operand...);
  Each<L, 2 * N>::copy(t, columns);
}

template <class L, int N>
struct HalfSum {
  LANES_INLINE explicit HalfSum(const Vector<L>* a) { Each<L, N>::add(limb, a, a + N); }
  Vector<L> limb[N];
};

/// One level of Karatsuba's method. The middle columns may wrap around 2^64 on the way, but the result is
/// that of `schoolbook`. One routine, called three times, also fits AVX2's 16 registers and the micro-op
/// cache.
template <class L, int N, class... Operand>
LANES_INLINE void karatsuba(Vector<L>* __restrict t, const Operand*... operand) {
  constexpr int half = N / 2;
  Vector<L> middle[N];
  half_product<L, half>(t, operand...);
  half_product<L, half>(t + N, (operand + half)...);
  half_product<L, half>(middle, HalfSum<L, half>(operand).limb...);
  LANES_UNROLL
  for (int k = 0; k < half; ++k) {
    const Vector<L> shared = t[half + k] - t[N + k];
    t[half + k] = middle[k] - t[k] + shared;
    t[N + k] = middle[half + k] - t[N + half + k] - shared;
  }
}

/// Arithmetic modulo `M` in lanes of type `L`.
template <Lanes L, const Natural& M>
struct Field {
  using Lane = L;
  using V = Vector<L>;
  static constexpr const Natural& modulus = M;
  static constexpr Layout layout = make_layout(L::multiplier_bits, M);
  static constexpr int N = layout.limb_count;
  using Limbs = Each<L, N>;
  static constexpr int width = layout.limb_bits;
  static constexpr std::uint64_t mask = layout.mask;
  static constexpr bool uses_karatsuba = !layout.split && N > 10 && N % 2 == 0;

  /// Leaves t[From] to t[To - 1] below 2^width; or, if they are `OnlyFactors`, with bits above that do not
  /// count.
  template <int From, int To, bool OnlyFactors = false>
  LANES_LOOP static void carry(V* t) {
    LANES_UNROLL
    for (int i = From; i < To; ++i) {
      t[i + 1] += t[i] >> width;
      if constexpr (!OnlyFactors) t[i] &= mask;
    }
  }

  /// Takes off q M, for a q of at most `Most`; see `Layout::divisor`.
  template <std::uint64_t Most>
  LANES_LOOP static void trim(V* t) {
    V q = t[N - 1] >> (layout.reciprocal == 0 ? layout.top_bits : layout.leading_shift);
    if constexpr (layout.reciprocal == 0) {
      t[N - 1] &= layout.divisor - 1;
    } else {
      q = L::multiply_add_low(V{}, q, splat<L>(layout.reciprocal)) >> Layout::reciprocal_bits;
      t[N - 1] -= L::multiply_add_low(V{}, q, splat<L>(layout.divisor));
      if constexpr (layout.split)
        t[N - 1] &= mask;  // the product has lost its upper bits, and the rest has none
    }
    LANES_UNROLL
    for (int j = 0; j < layout.excess.count; ++j) {
      const Terms::Term& term = layout.excess.term[j];
      if (term.value == 1) {
        t[term.index] += q;
      } else if (term.index < N - 1 && Most > mask / term.value) {
        L::multiply_add(t[term.index], t[term.index + 1], q, splat<L>(term.value));
      } else {
        t[term.index] = L::multiply_add_low(t[term.index], q, splat<L>(term.value));
      }
    }
  }

  /// The product of two operands or the square of one; divided by R in Montgomery form.
  /// The shortest products are inlined, as the call and the trip through memory are a tenth of their time.
  template <class... Operand>
  LANES_INLINE static void product(V* __restrict result, const Operand*... operand) {
    if constexpr (N <= 5) {
      multiply_and_reduce(result, operand...);
    } else {
      called_product(result, operand...);
    }
  }

 private:
  template <class... Operand>
  [[gnu::noinline]] static void called_product(V* __restrict result, const Operand*... operand) {
    multiply_and_reduce(result, operand...);
  }

  template <class... Operand>
  LANES_LOOP static void multiply_and_reduce(V* __restrict result, const Operand*... operand) {
    V t[2 * N];
    if constexpr (uses_karatsuba) {
      karatsuba<L, N>(t, operand...);
    } else {
      schoolbook<L, N>(t, operand...);
    }
    if constexpr (layout.fold != 0) {
      fold(t);
    } else {
      montgomery(t);
    }
    V* reduced = layout.fold != 0 ? t : t + N;
    if constexpr (!layout.split) carry<0, N - 1>(reduced);
    Limbs::copy(result, reduced);
  }

  /// Moves the upper N columns onto the lower N. The 52-bit multiplier needs them carried first.
  LANES_INLINE static void fold(V* t) requires(layout.split) {
    carry<N, 2 * N - 1, true>(t);
    const V factor = splat<L>(layout.fold);
    V overflow{};
    LANES_UNROLL
    for (int i = 0; i < N; ++i) L::multiply_add(t[i], i < N - 1 ? t[i + 1] : overflow, t[N + i], factor);
    if constexpr (layout.fold >> 26 == 0) {
      t[0] = L::multiply_add_low(t[0], overflow, factor);
    } else {
      L::multiply_add(t[0], t[1], overflow, factor);
    }
  }

  /// The same for a fold of two limbs on the 32-bit multiplier. The part above the modulus then has two limbs
  /// too.
  LANES_INLINE static void fold(V* t) requires(layout.folds_in_limbs) {
    carry<N, 2 * N - 1>(t);
    V overflow{};
    LANES_UNROLL
    for (int i = 0; i < N; ++i) {
      LANES_UNROLL
      for (int j = 0; j < layout.reducer.count; ++j) {
        const Terms::Term& term = layout.reducer.term[j];
        add_product(i + term.index < N ? t[i + term.index] : overflow, t[N + i], term.value);
      }
    }
    carry<N - 2, N - 1>(t);
    const V above = (t[N - 1] >> layout.top_bits) + (overflow << layout.spare_bits());
    t[N - 1] &= layout.divisor - 1;
    LANES_UNROLL
    for (int j = 0; j < layout.excess.count; ++j) {
      const Terms::Term& term = layout.excess.term[j];
      add_product(t[term.index], above & mask, term.value);
      add_product(t[term.index + 1], above >> width, term.value);
    }
  }

  /// For the 32-bit multiplier. A shift has a fifth of a product's latency.
  LANES_INLINE static void add_product(V& sum, const V& a, std::uint64_t constant) {
    sum = std::has_single_bit(constant) ? sum + (a << std::countr_zero(constant))
                                        : L::multiply_add_low(sum, a, splat<L>(constant));
  }

  /// The 32-bit multiplier takes each column in two halves: as much work as a carry, but not in a chain.
  LANES_INLINE static void fold(V* t) requires(!layout.split && !layout.folds_in_limbs) {
    LANES_UNROLL
    for (int i = N - 2; i >= 0; --i) add_wide_product(t + i, t[N + i], layout.fold);
    // A full column at N - 2 would later carry more into the top limb than the modulus has there.
    carry<N - 2, N - 1>(t);
    add_wide_product(t, t[N - 1] >> layout.top_bits, layout.fold >> layout.spare_bits());
    t[N - 1] &= (std::uint64_t{1} << layout.top_bits) - 1;
  }

  LANES_INLINE static void add_wide_product(V* t, const V& wide, std::uint64_t factor) {
    t[0] = L::multiply_add_low(t[0], wide, splat<L>(factor));
    t[1] = L::multiply_add_low(t[1], wide >> 32, splat<L>(factor << (32 - width)));
  }

  /// Adds the multiple of M that clears the lower N columns (Montgomery 1985).
  LANES_INLINE static void montgomery(V* t) {
    V taken[2 * N];  // the products by negative terms
    LANES_UNROLL
    for (int k = 0; k < 2 * N; ++k) taken[k] = V{};
    LANES_UNROLL
    for (int i = 0; i < N; ++i) {
      settle(t, taken, i);
      const V q = quotient_digit(t[i]);
      LANES_UNROLL
      for (int j = 0; j < layout.reducer.count; ++j) {
        const Terms::Term& term = layout.reducer.term[j];
        V* column = (term.negative ? taken : t) + i + term.index;
        if (term.index == 0 && (layout.split || term.value == 1)) {
          // The low half only rounds the column up to a multiple of 2^width, which needs no product.
          V unused{};
          if (term.value != 1) L::multiply_add(unused, t[i + 1], q, splat<L>(term.value));
          t[i] += mask;
        } else if (!layout.split && std::has_single_bit(term.value)) {
          column[0] += q << std::countr_zero(term.value);  // a fifth of a product's latency
        } else {
          L::multiply_add(column[0], column[1], q, splat<L>(term.value));
        }
      }
      t[i + 1] += t[i] >> width;
    }
    LANES_UNROLL
    for (int k = N; k < 2 * N; ++k) settle(t, taken, k);
  }

  /// -column / M modulo 2^width; the 52-bit multiplier needs no mask, as it ignores the bits above.
  LANES_INLINE static V quotient_digit(const V& column) {
    V q = column;
    if constexpr (layout.negated_inverse == mask) {
      q = -column;
    } else if constexpr (layout.negated_inverse != 1) {
      q = L::multiply_add_low(V{}, column, splat<L>(layout.negated_inverse));
    }
    return layout.split ? q : q & mask;
  }

  /// Subtracts from column k what the negative terms took. So that it stays positive, each column borrows
  /// from the next, and M R, which is 0 modulo M, pays for the last.
  LANES_INLINE static void settle(V* t, const V* taken, int k) {
    if constexpr (layout.loan != 0) {
      const std::uint64_t borrowed = k < 2 * N - 1 ? layout.loan << width : 0;
      const std::uint64_t lent = k > 0 ? layout.loan : 0;
      t[k] += splat<L>(borrowed - lent + (k >= N ? layout.modulus.limb[k - N] : 0)) - taken[k];
    }
  }
};

}  // namespace ecbench::tuned::lanes
