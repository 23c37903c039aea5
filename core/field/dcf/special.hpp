#pragma once

#include "core/field/dcf/integer.hpp"
#include "core/field/limbs/nist.hpp"

// The special reductions in delayed-carry form. Each takes a normal product with |x| < 2^(2 bits + 9), and
// gives a normal number within 2^(bits - 16) of [0, 2^bits), by one carry pass and with no final subtraction.
namespace ecbench::dcf {

/// The `Count` bits from `position` up as a signed number, for an x that has only its sign above them.
template <int V, int Count, class Limb, std::size_t N>
[[gnu::always_inline]] inline std::int64_t signed_slice(const Limbs<Limb, N>& x, int position) {
  return static_cast<std::int64_t>(slice<V, Count>(x, position) << (64 - Count)) >> (64 - Count);
}

/// Only the upper half of x and the digit below it are cut into digits of 32 bits. The rest stays in its
/// limbs, and the folded digits are added to those.
template <int V, class Prime, class Limb, std::size_t N>
[[gnu::always_inline]] inline auto fold_product(Prime, const Limbs<Limb, N>& x) {
  constexpr int digits = Prime::excess.size();
  constexpr int count = limbs_for(Prime::bits, V);
  constexpr int kept_bits = Prime::bits - 32;
  constexpr int sum_bits = 47;

  DigitSums<Prime> sums{};
  ECBENCH_UNROLL
  for (int i = digits - 1; i < 2 * digits - 1; ++i) sums[i] = slice<V, 32>(x, 32 * i);
  sums.back() = signed_slice<V, 48>(x, 2 * Prime::bits - 32);
  fold<Prime>(sums);

  Limbs<std::int64_t, count> terms;
  ECBENCH_UNROLL
  for (int i = 0; i < count; ++i) {
    const int kept = kept_bits - V * i;
    terms[i] = kept <= 0 ? 0 : kept >= V ? x[i] : x[i] & static_cast<Limb>(low_mask(kept));
  }
  ECBENCH_UNROLL
  for (int i = 0; i < digits; ++i) {
    const int limb = 32 * i / V;
    const int shift = 32 * i % V;
    if (limb + 1 == count || shift + sum_bits < 62) {
      terms[limb] += sums[i] << shift;
    } else {
      terms[limb] += sums[i] << shift & Form<Limb, V>::mask;
      terms[limb + 1] += sums[i] >> (V - shift);
    }
  }
  return Form<Limb, V>::normalised(terms);
}

/// Modulo 2^521 - 1 the halves add. What their top limbs would carry past bit 521 goes in at the bottom.
template <int V, class Limb, std::size_t N>
[[gnu::always_inline]] inline auto fold_product(P521, const Limbs<Limb, N>& x) {
  constexpr int top = P521::bits / V;
  constexpr int top_bits = P521::bits % V;
  constexpr Limb top_mask = low_mask(top_bits);

  Limbs<Limb, top + 1> terms;
  ECBENCH_UNROLL
  for (int i = 0; i < top; ++i) terms[i] = x[i] + slice<V, V>(x, P521::bits + V * i);
  const Limb head = (x[top] & top_mask) + slice<V, top_bits>(x, P521::bits + V * top) + (terms[top - 1] >> V);
  terms[top - 1] &= Form<Limb, V>::mask;
  terms[top] = head & top_mask;
  terms[0] += (head >> top_bits) + signed_slice<V, 16>(x, 2 * P521::bits);
  return Form<Limb, V>::normalised(terms);
}

}  // namespace ecbench::dcf
