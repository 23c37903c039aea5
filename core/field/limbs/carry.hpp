#pragma once

#include "core/field/limbs/word.hpp"

// Sums and differences of full words in plain C++. With 32-bit words the carry is the upper half of a wide
// sum. With 64-bit words it comes from comparisons, because gcc spills the halves of 128-bit sums.
namespace ecbench::limbs {

/// r += a; returns the carry.
template <class Word, std::size_t N>
[[gnu::always_inline]] inline Word add_to(Limbs<Word, N>& r, const Limbs<Word, N>& a, Word carry = 0) {
  ECBENCH_UNROLL
  for (std::size_t i = 0; i < N; ++i) {
    if constexpr (width<Word> == 32) {
      const Wide<Word> sum = Wide<Word>{r[i]} + a[i] + carry;
      r[i] = static_cast<Word>(sum);
      carry = static_cast<Word>(sum >> 32);
    } else {
      const Word sum = r[i] + a[i];
      const Word overflow = sum < a[i];
      r[i] = sum + carry;
      carry = overflow + (r[i] < sum);
    }
  }
  return carry;
}

/// r -= a; returns the borrow.
template <class Word, std::size_t N>
[[gnu::always_inline]] inline Word subtract_from(Limbs<Word, N>& r, const Limbs<Word, N>& a) {
  SignedWide<std::uint32_t> borrow = 0;  // 0 or -1 with 32-bit words, else 0 or 1
  ECBENCH_UNROLL
  for (std::size_t i = 0; i < N; ++i) {
    if constexpr (width<Word> == 32) {
      borrow += SignedWide<Word>{r[i]} - a[i];
      r[i] = static_cast<Word>(borrow);
      borrow >>= 32;
    } else {
      const Word difference = r[i] - a[i];
      const Word underflow = difference > r[i];
      r[i] = difference - borrow;
      borrow = underflow + (r[i] > difference);
    }
  }
  return width<Word> == 32 ? -borrow : borrow;
}

/// r = x mod p, where x = carry * 2^(N w) + value is below 2p. No branch: it would go either way.
template <class Word, std::size_t N>
[[gnu::always_inline]] inline void reduce_once(Limbs<Word, N>& r, const Limbs<Word, N>& value, Word carry,
                                               const Limbs<Word, N>& p) {
  auto difference = resize<N>(value);
  const Word keep = carry - subtract_from(difference, p);
  ECBENCH_UNROLL
  for (std::size_t i = 0; i < N; ++i) r[i] = difference[i] ^ ((difference[i] ^ value[i]) & keep);
}

template <class Word, std::size_t N>
[[gnu::always_inline]] inline void add_mod(Limbs<Word, N>& r, const Limbs<Word, N>& a,
                                           const Limbs<Word, N>& b, const Limbs<Word, N>& p) {
  auto sum = resize<N>(a);
  const Word carry = add_to(sum, b);
  reduce_once(r, sum, carry, p);
}

template <class Word, std::size_t N>
[[gnu::always_inline]] inline void sub_mod(Limbs<Word, N>& r, const Limbs<Word, N>& a,
                                           const Limbs<Word, N>& b, const Limbs<Word, N>& p) {
  auto difference = resize<N>(a);
  const Word negative = -subtract_from(difference, b);
  Limbs<Word, N> correction;
  ECBENCH_UNROLL
  for (std::size_t i = 0; i < N; ++i) correction[i] = p[i] & negative;
  add_to(difference, correction);
  assign(r, difference);
}

template <class Word, std::size_t N>
[[gnu::always_inline]] inline void neg_mod(Limbs<Word, N>& r, const Limbs<Word, N>& a,
                                           const Limbs<Word, N>& p) {
  auto difference = resize<N>(is_zero(a) ? a : p);
  subtract_from(difference, a);
  assign(r, difference);
}

}  // namespace ecbench::limbs
