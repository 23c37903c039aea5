#pragma once

#include <cstdint>

#include "core/field/limbs/word.hpp"

/// How a modulus is cut into limbs and reduced. All of this runs in the compiler.
namespace ecbench::tuned::lanes {

inline constexpr int max_limbs = 19;

/// The same number in every lane.
struct Constant {
  std::uint64_t limb[max_limbs]{};
};

/// A number as a sum of few terms: value * 2^(limb_bits * index), added or subtracted.
struct Terms {
  struct Term {
    int index = 0;
    std::uint64_t value = 0;
    bool negative = false;
  };
  Term term[max_limbs]{};
  int count = 0;
};

struct Layout {
  bool split = false;  // the multiplier gives a product as two 52-bit halves
  int limb_bits = 0, limb_count = 0;
  int top_bits = 0;  // of the modulus m, in its top limb
  std::uint64_t mask = 0;
  Constant modulus;
  Terms excess;  // 2^bits - m

  /// R = 2^(limb_bits * limb_count) modulo m where that is small, and products are folded by it. Otherwise 0,
  /// and the field is in Montgomery form.
  std::uint64_t fold = 0;

  std::uint64_t negated_inverse = 0;  // -1/m modulo 2^limb_bits
  Terms reducer;                      // m, or m + 1 where negated_inverse is 1
  std::uint64_t loan = 0;             // times 2^limb_bits: more than the reducer takes from any column

  constexpr int top() const { return limb_count - 1; }
  constexpr int spare_bits() const { return limb_bits - top_bits; }
};

/// The top limb takes all that is left.
constexpr Constant to_limbs(const Layout& layout, const Natural& value) {
  Constant limbs;
  for (int i = 0; i < layout.limb_count; ++i) {
    const int position = i * layout.limb_bits;
    const std::uint64_t word = value.bits(position, 32) | std::uint64_t{value.bits(position + 32, 32)} << 32;
    limbs.limb[i] = i < layout.top() ? word & layout.mask : word;
  }
  return limbs;
}

/// The nonzero digits of value + carry; `balanced` turns each digit above half the radix into a negative one.
constexpr Terms to_terms(const Layout& layout, const Constant& value, std::uint64_t carry, bool balanced) {
  Terms terms;
  for (int i = 0; i < layout.limb_count; ++i) {
    std::uint64_t digit = value.limb[i] + carry;
    carry = digit > (balanced && i < layout.top() ? layout.mask / 2 : layout.mask) ? 1 : 0;
    if (carry != 0) digit = layout.mask + 1 - digit;
    if (digit != 0) terms.term[terms.count++] = {i, digit, carry != 0};
  }
  return terms;
}

/// 2^bits - m for an odd m.
constexpr Natural excess_of(const Natural& m) {
  Natural excess(1);
  for (int i = 1, bits = m.bit_length(); i < bits; ++i) {
    if ((m.words[i / 64] >> i % 64 & 1) == 0) excess.words[i / 64] |= std::uint64_t{1} << i % 64;
  }
  return excess;
}

constexpr void plan_montgomery(Layout& layout) {
  layout.negated_inverse = -limbs::word_inverse(layout.modulus.limb[0]) & layout.mask;
  const std::uint64_t plus_one = layout.negated_inverse == 1 ? 1 : 0;
  const Terms plain = to_terms(layout, layout.modulus, plus_one, false);
  const Terms balanced = to_terms(layout, layout.modulus, plus_one, true);
  // Negative terms cost a loan to every column, which only a very sparse modulus repays.
  // The lowest limb must be added, as its column is carried at once.
  const bool repays = balanced.count <= 5 && balanced.count + 2 <= plain.count;
  const bool subtracts_lowest = balanced.term[0].index == 0 && balanced.term[0].negative;
  layout.reducer = repays && !subtracts_lowest ? balanced : plain;
  for (const Terms::Term& term : layout.reducer.term) {
    if (term.negative) layout.loan += layout.split ? 3 : term.value + 1;
  }
}

constexpr Layout make_layout(int multiplier_bits, const Natural& m) {
  const int bits = m.bit_length();
  const Natural excess = excess_of(m);
  const bool near_power_of_two = excess.bit_length() <= 10;

  Layout layout;
  layout.split = multiplier_bits == 52;
  // Montgomery products stay below 2 m only if R >= 4 m; four spare bits leave room for sums as operands.
  const int needed_bits = bits + (near_power_of_two && !layout.split ? 1 : 4);
  // A 64-bit column holds 64 products of 29-bit limbs; long Montgomery products want more room.
  layout.limb_bits = layout.split ? 52 : near_power_of_two || needed_bits <= 9 * 29 ? 29 : 28;
  layout.limb_count = (needed_bits + layout.limb_bits - 1) / layout.limb_bits;
  layout.top_bits = bits - layout.top() * layout.limb_bits;
  layout.mask = (std::uint64_t{1} << layout.limb_bits) - 1;
  layout.modulus = to_limbs(layout, m);
  layout.excess = to_terms(layout, to_limbs(layout, excess), 0, false);
  if (near_power_of_two && layout.spare_bits() <= 10) {
    layout.fold = excess.words[0] << layout.spare_bits();
  } else {
    plan_montgomery(layout);
  }
  return layout;
}

/// factor * m, which may be negative, minus `taken`: in carried limbs, with the top one in two's complement.
constexpr Constant multiple_minus(const Layout& layout, __int128 factor, const Constant& taken) {
  Constant result;
  __int128 carry = 0;
  for (int i = 0; i < layout.limb_count; ++i) {
    carry += factor * layout.modulus.limb[i] - taken.limb[i];
    result.limb[i] = static_cast<std::uint64_t>(i < layout.top() ? carry & layout.mask : carry);
    carry >>= layout.limb_bits;
  }
  return result;
}

}  // namespace ecbench::tuned::lanes
