#pragma once

#include "core/field/limbs/word.hpp"

// Sums and differences of full words in plain C++. With 32-bit words the carry is the upper half of a wide
// sum. With 64-bit words it comes from comparisons, because gcc spills the halves of 128-bit sums.
namespace ecbench::limbs {

/// A sum of 64-bit words in a double word.
struct WordSum {
  std::uint64_t value = 0, carries = 0;

  [[gnu::always_inline]] void add(std::uint64_t term) {
    value += term;
    carries += value < term;
  }
  [[gnu::always_inline]] void add_twice(const WordSum& other) {
    add(other.value);
    add(other.value);
    carries += 2 * other.carries;
  }
};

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
  std::int64_t borrow = 0;  // 0 or -1 with 32-bit words, else 0 or 1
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

/// r = value + p where `negative` is all ones, and value where it is 0.
template <class Word, std::size_t N>
[[gnu::always_inline]] inline void add_back(Limbs<Word, N>& r, Limbs<Word, N>& value, Word negative,
                                            const Limbs<Word, N>& p) {
  Limbs<Word, N> correction;
  ECBENCH_UNROLL
  for (std::size_t i = 0; i < N; ++i) correction[i] = p[i] & negative;
  add_to(value, correction);
  assign(r, value);
}

template <class Word, std::size_t N>
[[gnu::always_inline]] inline void add_mod(Limbs<Word, N>& r, const Limbs<Word, N>& a,
                                           const Limbs<Word, N>& b, const Limbs<Word, N>& p) {
  auto sum = resize<N>(a);
  if constexpr (width<Word> == 32) {
    std::int64_t carry = 0;  // has room to take off p in the same pass
    ECBENCH_UNROLL
    for (std::size_t i = 0; i < N; ++i) {
      carry += std::int64_t{a[i]} + b[i] - p[i];
      sum[i] = static_cast<Word>(carry);
      carry >>= 32;
    }
    add_back(r, sum, static_cast<Word>(carry), p);
  } else {
    const Word carry = add_to(sum, b);
    reduce_once(r, sum, carry, p);
  }
}

template <class Word, std::size_t N>
[[gnu::always_inline]] inline void sub_mod(Limbs<Word, N>& r, const Limbs<Word, N>& a,
                                           const Limbs<Word, N>& b, const Limbs<Word, N>& p) {
  auto difference = resize<N>(a);
  const Word negative = -subtract_from(difference, b);
  add_back(r, difference, negative, p);
}

template <class Word, std::size_t N>
[[gnu::always_inline]] inline void neg_mod(Limbs<Word, N>& r, const Limbs<Word, N>& a,
                                           const Limbs<Word, N>& p) {
  auto difference = resize<N>(is_zero(a) ? a : p);
  subtract_from(difference, a);
  assign(r, difference);
}

}  // namespace ecbench::limbs
