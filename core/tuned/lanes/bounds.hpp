#pragma once

#include <algorithm>
#include <stdexcept>

#include "core/tuned/lanes/layout.hpp"

/// The largest limbs that each operation can give. The compiler works them out for every step of every
/// formula, and stops at a `throw` if a lane could overflow.
namespace ecbench::tuned::lanes {

/// Inclusive bounds on the top limb and on each of the others. No limb is ever negative.
struct Bound {
  std::uint64_t limb, top;
  /// Whether the lower limbs still hold, above the bound, the carries that were taken from them. The 52-bit
  /// multiplier does not read those bits, and nothing else may take such a value.
  bool only_factor = false;
};

constexpr Bound whole(Bound a) {
  if (a.only_factor) throw std::logic_error("a factor is used as a number");
  return a;
}

using Wide = unsigned __int128;

/// The 2^56 that this leaves of a lane is for what carrying and folding add: under 2^55.
inline constexpr Wide lane_limit = (Wide{1} << 64) - (Wide{1} << 56);

constexpr Bound checked(Wide limb, Wide top) {
  if (limb > lane_limit || top > lane_limit) throw std::overflow_error("a limb may overflow its lane");
  return {static_cast<std::uint64_t>(limb), static_cast<std::uint64_t>(top)};
}

constexpr bool within(Bound a, Bound b) {
  return a.limb <= b.limb && a.top <= b.top && (!a.only_factor || b.only_factor);
}
constexpr Bound sum_bound(Bound a, Bound b) {
  return checked(Wide{whole(a).limb} + whole(b).limb, Wide{a.top} + b.top);
}
constexpr Bound wider(Bound a, Bound b) {
  return {std::max(a.limb, b.limb), std::max(a.top, b.top), a.only_factor || b.only_factor};
}

/// What coordinates are stored as: carried, and below 2^(bits + e). Half the spare bits go to e, less room
/// for sums, so that the product of two such values is again one.
constexpr Bound element_bound(const Layout& layout) {
  const int e = std::clamp((layout.spare_bits() - 3) / 2, 1, 12);
  return {layout.mask, (std::uint64_t{1} << (layout.top_bits + e)) - 1};
}

constexpr Bound carried_bound(const Layout& layout, Bound a) {
  return checked(layout.mask, Wide{a.top} + (a.limb >> layout.limb_bits) + 2);
}

/// The most multiples of m that trimming takes off.
constexpr std::uint64_t trimming_quotient(const Layout& layout, Bound a) { return a.top / layout.divisor; }

/// After trimming; see `Layout::divisor`.
constexpr Bound trimmed_bound(const Layout& layout, Bound a) {
  const Wide quotient = trimming_quotient(layout, a), leading = a.top >> layout.leading_shift;
  Wide rest = layout.divisor - 1;
  if (layout.reciprocal != 0) {  // its quotient may fall short
    rest += (Wide{1} << layout.leading_shift) + (leading * layout.divisor >> Layout::reciprocal_bits) + 1;
  }
  if (quotient >> (layout.split ? 52 : 32) != 0 ||
      (layout.reciprocal != 0 && (leading >> 31 != 0 || rest >> 52 != 0)))
    throw std::overflow_error("the multiplier would cut it");
  Wide limb = 0, top = 0;
  for (const Terms::Term& term : layout.excess.term) {
    const Wide product = quotient * term.value;
    if (term.index == layout.top()) {
      top += product;
    } else if (layout.split && product > layout.mask) {
      limb = std::max(limb, layout.mask + quotient);
      if (term.index + 1 == layout.top()) top += quotient;
    } else {
      limb = std::max(limb, product + quotient);
    }
  }
  return checked(a.limb + limb, rest + top);
}

/// Whether carrying, and trimming once, bring a value within `wanted`.
constexpr bool reducible(const Layout& layout, Bound a, Bound wanted) {
  return within(a, wanted) || within(carried_bound(layout, a), wanted) ||
         within(carried_bound(layout, trimmed_bound(layout, a)), wanted);
}

/// A multiple of m whose limbs are no smaller than `a` allows, so that no limb of a difference is negative.
constexpr Constant cover(const Layout& layout, Bound a) {
  Constant least;
  for (int i = 0; i < layout.limb_count; ++i) least.limb[i] = i < layout.top() ? a.limb : a.top;
  const __int128 factor = most_multiples(layout, carried_bound(layout, a).top) + 1;
  Constant result = multiple_minus(layout, factor, least);
  for (int i = 0; i < layout.limb_count; ++i) result.limb[i] += least.limb[i];
  return result;
}

constexpr Bound negated_bound(const Layout& layout, Bound a) {
  return checked(Wide{whole(a).limb} + layout.mask, cover(layout, a).limb[layout.top()]);
}

/// A bound on a b / R, in units of the top limb.
constexpr Wide upper_half_top(const Layout& layout, Bound a, Bound b) {
  return (Wide{carried_bound(layout, a).top} * carried_bound(layout, b).top >> layout.limb_bits) + 1;
}

/// Whether the product may be formed without carrying an operand first.
constexpr bool multipliable(const Layout& layout, Bound a, Bound b) {
  const std::uint64_t widest_a = std::max(a.limb, a.top);
  const std::uint64_t widest_b = std::max(b.limb, b.top);
  if (layout.split) return std::max(widest_a, widest_b) <= layout.mask;
  // Karatsuba's method adds two limbs before the 32-bit multiplier reads them, and a square doubles that sum.
  if (std::max(widest_a, widest_b) >> 31 != 0 || std::min(widest_a, widest_b) >> 30 != 0) return false;

  const Wide inner = Wide{a.limb} * b.limb;
  const Wide outer = std::max(inner, Wide{a.limb} * b.top + Wide{a.top} * b.limb);
  Wide column = (layout.limb_count - 2) * inner + outer + (Wide{layout.loan + 1} << layout.limb_bits);
  const Wide factor = layout.folds_in_limbs ? 2 * layout.mask : layout.mask;  // the most that meets a term
  for (const Terms::Term& term : layout.reducer.term) column += term.value * factor;
  return column <= lane_limit && (!layout.folds_in_limbs || upper_half_top(layout, a, b) < factor - 128);
}

/// A 32-bit multiplier fills the lanes, so its products come carried. The halves of 52-bit products leave
/// room, and their carries wait until the sums that follow have been added.
constexpr Bound product_bound(const Layout& layout, Bound a, Bound b) {
  const Wide halves = 2 * (layout.limb_count + layout.reducer.count) + layout.loan + 4;
  const Wide limb = layout.split ? halves << layout.limb_bits : layout.mask;
  if (layout.fold != 0) {
    return checked(limb, layout.split ? limb : (Wide{1} << layout.top_bits) + 128);
  }
  const Wide moduli = layout.loan != 0 ? 2 : 1;
  return checked(limb, upper_half_top(layout, a, b) + moduli * (layout.modulus.limb[layout.top()] + 1));
}

}  // namespace ecbench::tuned::lanes
