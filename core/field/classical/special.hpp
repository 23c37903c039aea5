#pragma once

#include "core/field/limbs/carry.hpp"
#include "core/field/limbs/nist.hpp"

// The special reductions on full words. Each leaves r and a carry out of it, whose value is congruent to the
// product x and so close to [0, p) that it seldom needs correcting.
namespace ecbench::classical {

using namespace limbs;

template <class Prime, class Word, std::size_t N>
[[gnu::always_inline]] inline int fold_product(Prime, Limbs<Word, N>& r, const Limbs<Word, 2 * N>& x) {
  constexpr int w = width<Word>;
  constexpr int digits = Prime::excess.size();
  DigitSums<Prime> sums;
  ECBENCH_UNROLL
  for (int i = 0; i < 2 * digits; ++i) sums[i] = slice<w, 32>(x, 32 * i);
  fold<Prime>(sums);
  std::int64_t carry = 0;
  ECBENCH_UNROLL
  for (int i = 0; i < int{N} * w / 32; ++i) {
    if (i < digits) carry += sums[i];
    const Word digit = static_cast<std::uint32_t>(carry);
    r[32 * i / w] = 32 * i % w == 0 ? digit : r[32 * i / w] | digit << 32 * i % w;
    carry >>= 32;
  }
  return static_cast<int>(carry);
}

/// 2^192 is 2^64 + 1, so 64-bit words need not be halved (FIPS 186-4, D.2.1).
template <std::size_t N>
[[gnu::always_inline]] inline int fold_product(P192, Limbs<std::uint64_t, N>& r,
                                               const Limbs<std::uint64_t, 2 * N>& x) {
  WordSum low{x[0]}, middle{x[1]}, high{x[2]};
  high.add(x[4]), high.add(x[5]);
  const std::uint64_t overflow = std::exchange(high.carries, 0);
  low.add(x[3]), low.add(x[5]), low.add(overflow);
  middle.add(x[3]), middle.add(x[4]), middle.add(x[5]), middle.add(overflow + low.carries);
  high.add(middle.carries);
  assign(r, resize<N>(std::array{low.value, middle.value, high.value, high.carries}));
  return N == 3 ? static_cast<int>(high.carries) : 0;
}

/// Modulo 2^521 - 1 the halves add. What their top words would carry past bit 521 goes in at the bottom.
template <class Word, std::size_t N>
[[gnu::always_inline]] inline int fold_product(P521, Limbs<Word, N>& r, const Limbs<Word, 2 * N>& x) {
  constexpr int w = width<Word>;
  constexpr int top = P521::bits / w;
  constexpr int top_bits = P521::bits % w;
  auto sum = resize<top>(x);
  Limbs<Word, top> upper;
  ECBENCH_UNROLL
  for (int i = 0; i < top; ++i) upper[i] = slice<w, w>(x, P521::bits + w * i);
  const Word head = (x[top] & low_mask(top_bits)) + slice<w, top_bits>(x, P521::bits + w * top);
  const Word carry = add_to(sum, upper, static_cast<Word>(head >> top_bits));
  assign(r, resize<N>(sum));
  r[top] = (head & low_mask(top_bits)) + carry;
  return 0;
}

}  // namespace ecbench::classical
