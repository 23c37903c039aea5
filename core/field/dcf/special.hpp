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

/// terms += sign * value * 2^position. The value is cut at the limb boundary, unless its `Bits` bits fit a
/// term as they are.
template <int V, int Bits, std::size_t Count>
[[gnu::always_inline]] inline void add_at(Limbs<std::int64_t, Count>& terms, int position, int sign,
                                          std::int64_t value) {
  const int limb = position / V;
  const int shift = position % V;
  if (shift + Bits < 62 || shift == 0 || limb + 1 == Count) {
    terms[limb] += sign * (value << shift);
  } else {
    terms[limb] += sign * (value << shift & static_cast<std::int64_t>(low_mask(V)));
    terms[limb + 1] += sign * (value >> (V - shift));
  }
}

/// For an excess of one or two powers of 2, far below the prime: each upper limb moves down by itself.
template <int V, class Prime, class Limb, std::size_t N>
[[gnu::always_inline]] inline auto fold_limbs(const Limbs<Limb, N>& x) {
  constexpr int digits = Prime::excess.size();
  constexpr int top = (Prime::bits - 1) / V;
  constexpr int top_bits = Prime::bits - V * top;
  constexpr int product_top = (2 * Prime::bits + 9) / V;

  Limbs<std::int64_t, product_top + 1> terms;
  const auto add_excess = [&](int position, std::int64_t value) __attribute__((always_inline)) {
    ECBENCH_UNROLL
    for (int i = 0; i < digits; ++i) {
      if (Prime::excess[i] != 0) add_at<V, 64>(terms, position + 32 * i, Prime::excess[i], value);
    }
  };
  ECBENCH_UNROLL
  for (int i = 0; i < product_top; ++i) terms[i] = x[i];
  terms[product_top] = signed_slice<V, V>(x, V * product_top);
  ECBENCH_UNROLL
  for (int i = product_top; i > top; --i) add_excess(V * i - Prime::bits, terms[i]);

  // What the top two limbs would carry past the prime's length goes in at the bottom too.
  const std::int64_t head = terms[top] + (terms[top - 1] >> V);
  terms[top - 1] &= low_mask(V);
  terms[top] = head & low_mask(top_bits);
  add_excess(0, head >> top_bits);
  return resize<top + 1>(terms);
}

/// The upper half of x and the digit below it are cut into digits of 32 bits, on which the
/// fold needs no shifts. The rest stays in its limbs.
template <int V, class Prime, class Limb, std::size_t N>
[[gnu::always_inline]] inline auto fold_digits(const Limbs<Limb, N>& x) {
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
  for (int i = 0; i < digits; ++i) add_at<V, sum_bits>(terms, 32 * i, 1, sums[i]);
  return terms;
}

/// Chooses the fold that compiles to fewer instructions. Short limbs are too many to move one by one, unless
/// the prime has no whole number of digits.
template <int V, class Prime, class Limb, std::size_t N>
[[gnu::always_inline]] inline auto fold_product(const Limbs<Limb, N>& x) {
  constexpr bool sparse = Prime::excess.size() - std::ranges::count(Prime::excess, 0) <= 2;
  if constexpr (sparse && (V > 32 || Prime::bits % 32 != 0)) {
    return Form<Limb, V>::normalised(fold_limbs<V, Prime>(x));
  } else {
    return Form<Limb, V>::normalised(fold_digits<V, Prime>(x));
  }
}

}  // namespace ecbench::dcf
