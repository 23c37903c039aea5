#pragma once

#include <bit>

#include "core/field/limbs/constants.hpp"
#include "core/tuned/inverse.hpp"
#include "core/tuned/lanes/integer.hpp"
#include "core/tuned/lanes/lazy.hpp"

/// What needs a field element's one true value: conversions, comparison and inversion.
namespace ecbench::tuned::lanes {

template <class F>
inline constexpr int modulus_bits = F::layout.top() * F::width + F::layout.top_bits;

/// The limbs of `value`, with no change of form.
template <class F, int Bits>
LANES_LOOP auto cut_into_limbs(const Integer<typename F::Lane, Bits>& value) {
  static_assert(Bits <= F::N * F::width);
  Lazy<F, Bound{F::mask, (std::uint64_t{1} << (Bits - (F::N - 1) * F::width)) - 1}> limbs;
  LANES_UNROLL
  for (int i = 0; i < F::N; ++i) limbs.limb[i] = value.bits(i * F::width, F::width);
  return limbs;
}

template <class F>
auto broadcast_limbs(const Natural& value) {
  return cut_into_limbs<F>(Integer<typename F::Lane, modulus_bits<F>>::broadcast(value));
}

/// For any value below 2^Bits.
template <class F, int Bits>
[[gnu::noinline]] Element<F> to_element(const Integer<typename F::Lane, Bits>& value) {
  if constexpr (F::layout.fold != 0) {
    return cut_into_limbs<F>(value);
  } else {
    static const auto r_squared =
        broadcast_limbs<F>(limbs::power_of_two_mod(2 * F::N * F::width, F::modulus));
    return cut_into_limbs<F>(value) * r_squared;
  }
}

template <class F>
[[gnu::noinline]] Element<F> constant(const Natural& value) {
  return to_element<F>(Integer<typename F::Lane, modulus_bits<F>>::broadcast(value));
}

template <class F>
const Element<F>& one() {
  static const Element<F> value = constant<F>(Natural(1));
  return value;
}

/// Subtracts 2^Step M, then half of that, down to M, each where the result is not negative.
template <class F, int Step>
LANES_INLINE void subtract_multiples(Element<F>& a) {
  static constexpr Constant negated = multiple_minus(F::layout, -(__int128{1} << Step), {});
  typename F::V difference[F::N];
  LANES_UNROLL
  for (int i = 0; i < F::N; ++i) difference[i] = a.limb[i] + negated.limb[i];
  F::template carry<0, F::N - 1>(difference);
  F::Limbs::select(a.limb, -(difference[F::N - 1] >> 63), a.limb, difference);
  if constexpr (Step > 0) subtract_multiples<F, Step - 1>(a);
}

/// The limbs of the representative below M.
template <class F>
[[gnu::noinline]] Element<F> canonical(const Element<F>& a) {
  constexpr Bound stored = Element<F>::bound;
  constexpr Bound trimmed = carried_bound(F::layout, trimmed_bound(F::layout, stored));
  constexpr std::uint64_t modulus_top = F::layout.modulus.limb[F::N - 1];
  constexpr int steps_trimmed = std::bit_width(trimmed.top / modulus_top);
  constexpr int steps_stored = std::bit_width(stored.top / modulus_top);
  Element<F> result = a;
  if constexpr (steps_trimmed < steps_stored) result = Lazy<F, trimmed>(a);
  subtract_multiples<F, std::min(steps_trimmed, steps_stored) - 1>(result);
  return result;
}

template <int Bits, class F>
[[gnu::noinline]] Integer<typename F::Lane, Bits> to_integer(const Element<F>& a) {
  Element<F> plain = a;
  if constexpr (F::layout.fold == 0) {
    Lazy<F, Bound{1, 0}> unit{};
    unit.limb[0] += 1;
    plain = a * unit;
  }
  plain = canonical<F>(plain);

  Integer<typename F::Lane, Bits> value{};
  LANES_UNROLL
  for (int i = 0; i < F::N; ++i) {
    const int index = i * F::width / 64;
    const int shift = i * F::width % 64;
    value.word[index] |= plain.limb[i] << shift;
    if (shift + F::width > 64 && index + 1 < value.word_count)
      value.word[index + 1] |= plain.limb[i] >> (64 - shift);
  }
  return value;
}

template <class F>
[[gnu::noinline]] Mask<F> is_zero(const Element<F>& a) {
  Mask<F> any{};
  const Element<F> reduced = canonical<F>(a);
  for (const auto& limb : reduced.limb) any |= limb;
  return zero_mask<typename F::Lane>(any);
}

/// The product as a call: for code that is not worth its carries inlined.
template <class F>
[[gnu::noinline]] Element<F> multiply(const Element<F>& a, const Element<F>& b) {
  return a * b;
}

/// The inverse of lane 0, in every lane; 0 gives 0.
template <class F>
Element<F> invert_first_lane(const Element<F>& a) {
  Natural value;
  to_integer<modulus_bits<F>, F>(a).store(value, 0, ~Mask<F>{});
  return constant<F>(invert(value, F::modulus));
}

/// Inverts every lane of `count` elements, none of which may be 0, by one inversion and three products for
/// each (Montgomery 1987). `prefixes` is room for as many elements.
template <class F>
[[gnu::noinline]] void invert_all(Element<F>* values, Element<F>* prefixes, int count) {
  Element<F> total = values[0];
  for (int i = 1; i < count; ++i) {
    prefixes[i] = total;
    total = multiply<F>(total, values[i]);
  }

  Element<F> other_lanes = one<F>();
  for (int distance = 1; distance < F::Lane::count; distance *= 2) {
    const Element<F> partner = exchange_lanes<F>(total, distance);
    other_lanes = multiply<F>(other_lanes, partner);
    total = multiply<F>(total, partner);
  }
  Element<F> inverse = multiply<F>(invert_first_lane<F>(total), other_lanes);

  for (int i = count - 1; i > 0; --i) {
    const Element<F> value = values[i];
    values[i] = multiply<F>(inverse, prefixes[i]);
    inverse = multiply<F>(inverse, value);
  }
  values[0] = inverse;
}

}  // namespace ecbench::tuned::lanes
