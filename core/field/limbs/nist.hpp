#pragma once

#include "core/field/limbs/sizes.hpp"

// The five primes of FIPS 186-4, D.2, and the part of their special reduction that no limb size affects.
namespace ecbench::limbs {

/// `excess` is 2^bits - p in signed digits of 32 bits, least significant first.
struct P192 {
  static constexpr int bits = 192;
  static constexpr std::array<int, 6> excess{1, 0, 1};
};
struct P224 {
  static constexpr int bits = 224;
  static constexpr std::array<int, 7> excess{-1, 0, 0, 1};
};
struct P256 {
  static constexpr int bits = 256;
  static constexpr std::array<int, 8> excess{1, 0, 0, -1, 0, 0, -1, 1};
};
struct P384 {
  static constexpr int bits = 384;
  static constexpr std::array<int, 12> excess{1, -1, 0, 1, 1};
};
struct P521 {
  static constexpr int bits = 521;
  static constexpr std::array<int, 17> excess{1};
};

template <class Prime>
constexpr Natural value_of() {
  Natural p;
  std::int64_t carry = 0;
  for (int i = 0; i <= Prime::bits / 32; ++i) {
    if (i == Prime::bits / 32) carry += std::int64_t{1} << Prime::bits % 32;
    if (i < int{Prime::excess.size()}) carry -= Prime::excess[i];
    p.words[i / 2] |= (carry & low_mask(32)) << 32 * (i % 2);
    carry >>= 32;
  }
  return p;
}

/// The size of p if it is a NIST prime, else 0.
constexpr int nist_bits(const Natural& p) {
  constexpr std::array primes{value_of<P192>(), value_of<P224>(), value_of<P256>(), value_of<P384>(),
                              value_of<P521>()};
  for (const Natural& prime : primes) {
    if (p == prime) return p.bit_length();
  }
  return 0;
}

/// Calls `special(Prime{})` for the prime that `nist_bits` gave, or else `general()`. Only the primes that
/// take N limbs of V bits are compiled.
template <int V, std::size_t N, class Special, class General>
[[gnu::always_inline]] inline void choose_reduction(int bits, Special special, General general) {
  const auto matches = [&]<class Prime>(Prime prime) {
    if constexpr (compiled_limbs<V>(Prime::bits) == N) {
      if (bits == Prime::bits) return special(prime), true;
    }
    return false;
  };
  if (!(matches(P192{}) || matches(P224{}) || matches(P256{}) || matches(P384{}) || matches(P521{})))
    general();
}

/// Signed sums of 32-bit digits, enough for a product modulo one of the four primes below P-521.
template <class Prime>
using DigitSums = std::array<std::int64_t, 2 * Prime::excess.size()>;

/// Solinas's reduction, with no carries: replaces 2^bits by the excess, from the top digit down, which gives
/// the sums of FIPS 186-4, D.2 in the lower half. They grow by at most 4 bits. What then overflows the top
/// digit is folded too, so that for digits of 32 + g bits the value lies within 2^(bits + g - 27) of [0,
/// 2^bits).
template <class Prime>
[[gnu::always_inline]] inline void fold(DigitSums<Prime>& sums) {
  constexpr int digits = Prime::excess.size();
  const auto add_excess = [&](int position, std::int64_t factor) __attribute__((always_inline)) {
    ECBENCH_UNROLL
    for (int i = 0; i < digits; ++i) sums[position + i] += Prime::excess[i] * factor;
  };
  ECBENCH_UNROLL
  for (int i = digits - 1; i >= 0; --i) add_excess(i, sums[digits + i]);
  const std::int64_t overflow = sums[digits - 1] >> 32;
  sums[digits - 1] &= low_mask(32);
  add_excess(0, overflow);
}

/// The `Count` bits from `position` up, of limbs of V bits. Only the top limb may be negative.
template <int V, int Count, class Word, std::size_t N>
[[gnu::always_inline]] inline std::uint64_t slice(const Limbs<Word, N>& x, int position) {
  const int first = position / V;
  std::uint64_t bits = first < int{N} ? static_cast<std::uint64_t>(x[first] >> position % V) : 0;
  ECBENCH_UNROLL
  for (int i = 1; i <= (Count + V - 1) / V; ++i) {
    const int shift = V * i - position % V;
    if (shift < Count && first + i < int{N}) bits |= static_cast<std::uint64_t>(x[first + i]) << shift;
  }
  return bits & low_mask(Count);
}

}  // namespace ecbench::limbs
