#pragma once

#include <algorithm>
#include <bit>

#include "core/field/limbs/constants.hpp"
#include "core/tuned/inverse.hpp"
#include "core/tuned/lanes/integer.hpp"
#include "core/tuned/lanes/lazy.hpp"

/// What needs a field element's one true value: conversions, comparison and inversion.
namespace ecbench::tuned::lanes {

template <class F>
inline constexpr int modulus_bits = F::layout.bits;

/// The limbs of `value` from bit `From` up, as far as they reach, with no change of form.
template <class F, int From = 0, int Bits>
LANES_LOOP auto cut_into_limbs(const Integer<typename F::Lane, Bits>& value) {
  constexpr int top_bits = std::clamp(Bits - From - (F::N - 1) * F::width, 0, F::width);
  Lazy<F, Bound{F::mask, (std::uint64_t{1} << top_bits) - 1}> limbs;
  LANES_UNROLL
  for (int i = 0; i < F::N; ++i) limbs.limb[i] = value.bits(From + i * F::width, F::width);
  return limbs;
}

template <class F>
auto broadcast_limbs(const Natural& value) {
  return cut_into_limbs<F>(Integer<typename F::Lane, modulus_bits<F>>::broadcast(value));
}

template <class F>
Element<F> constant(const Natural& value);

template <class F>
const Element<F>& one() {
  static const Element<F> value = constant<F>(Natural(1));
  return value;
}

/// For any value below 2^Bits, of which the bits below `From` are left out.
template <class F, int From = 0, int Bits>
[[gnu::noinline]] Element<F> to_element(const Integer<typename F::Lane, Bits>& value) {
  constexpr int length = F::N * F::width;
  Element<F> low;
  if constexpr (F::layout.fold != 0) {
    low = cut_into_limbs<F, From>(value);
  } else {
    static const auto r_squared = broadcast_limbs<F>(limbs::power_of_two_mod(2 * length, F::modulus));
    low = cut_into_limbs<F, From>(value) * r_squared;
  }
  if constexpr (From + length >= Bits) {
    return low;
  } else {
    static const Element<F> radix = constant<F>(limbs::power_of_two_mod(length, F::modulus));
    return low + to_element<F, From + length>(value) * radix;
  }
}

template <class F>
[[gnu::noinline]] Element<F> constant(const Natural& value) {
  return to_element<F>(Integer<typename F::Lane, modulus_bits<F>>::broadcast(value));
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
  constexpr Bound trimmed = carried_bound(F::layout, trimmed_bound(F::layout, Element<F>::bound));
  constexpr auto steps = [](Bound bound) {
    return static_cast<int>(std::bit_width(static_cast<std::uint64_t>(most_multiples(F::layout, bound.top))));
  };
  constexpr int steps_trimmed = steps(trimmed), steps_stored = steps(Element<F>::bound);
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
    if (index < value.word_count) value.word[index] |= plain.limb[i] << shift;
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

/// a^floor(M / 2^Shift), from which square roots follow.
template <int Shift, class F>
[[gnu::noinline]] Element<F> root_power(const Element<F>& a) {
  const auto squared = [](Element<F> x, int times) {
    while (times-- > 0) x = square(x);
    return x;
  };
  return root_chain<F::modulus, Shift>.raise(
      a, squared, [](Element<F>& x, const Element<F>& y) { x = multiply<F>(x, y); });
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

/// An inversion that up to `Rows` rows share.
template <class F, int Rows>
class Inverses {
 public:
  /// A 0 is inverted as if it were 1, since it would spoil all others. Its lane is marked in `was_zero`.
  void invert(int rows, const auto& of_row) {
    for (int row = 0; row < rows; ++row) {
      const Element<F> value = of_row(row);
      was_zero_[row] = is_zero<F>(value);
      values_[row] = select(was_zero_[row], one<F>(), value);
    }
    invert_all<F>(values_, prefixes_, rows);
  }

  const Element<F>& operator[](int row) const { return values_[row]; }
  const Mask<F>& was_zero(int row) const { return was_zero_[row]; }

 private:
  Element<F> values_[Rows], prefixes_[Rows];
  Mask<F> was_zero_[Rows];
};

}  // namespace ecbench::tuned::lanes
