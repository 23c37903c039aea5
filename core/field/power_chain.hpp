#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <utility>

#include "core/field/natural.hpp"

namespace ecbench {

/// The steps from a to a^exponent, for an exponent that is not 0.
///
/// The exponents of the primes in use are a few long runs of ones. So the chain builds a^(2^L - 1) for the
/// leading run by doubling L, and covers the other runs with the lengths met on the way. Modulo 2^255 - 19
/// that takes 251S + 13M, where a sliding window takes some 60M.
struct PowerChain {
  /// Squares the value so far, at least once, and multiplies it by a kept one. Value 0 is a.
  struct Step {
    int squarings = 0;
    int factor = none;
  };
  static constexpr int none = -1;
  static constexpr int most_kept = 2 * std::bit_width(unsigned{Natural::max_bits});

  Step steps[Natural::max_bits]{};
  int count = 0;
  int kept = 0;  // the results of so many first steps are the values 1, 2, ...

  constexpr explicit PowerChain(const Natural& exponent) {
    int position = exponent.bit_length();  // the bits below it remain
    const auto run_length = [&] {
      int length = 0;
      while (length < position && exponent.bit(position - 1 - length)) ++length;
      return length;
    };
    int lengths[most_kept]{1};
    const auto append = [&](int tail) {
      steps[count++] = {lengths[tail], tail};
      lengths[kept + 1] = lengths[kept] + lengths[tail];
      ++kept;
    };
    const auto leading = static_cast<unsigned>(run_length());
    for (int bit = static_cast<int>(std::bit_width(leading)) - 2; bit >= 0; --bit) {
      append(kept);
      if ((leading >> bit & 1) != 0) append(0);
    }

    position -= lengths[kept];
    for (int squarings = 0; position > 0;) {
      int chosen = kept;
      const int ones = run_length();
      while (chosen > 0 && lengths[chosen] > ones) --chosen;
      position -= lengths[chosen];
      squarings += lengths[chosen];
      if (ones > 0 || position == 0) steps[count++] = {std::exchange(squarings, 0), ones > 0 ? chosen : none};
    }
  }

  /// `squared(x, times)` gives a new value, and `multiply(x, y)` overwrites x. Without steps the result is
  /// `a`.
  template <class Value, class Squared, class Multiply>
  Value raise(const Value& a, Squared squared, Multiply multiply) const {
    Value values[most_kept];
    Value result = values[0] = a;
    for (int i = 0; i < count; ++i) {
      result = squared(result, steps[i].squarings);
      if (steps[i].factor != none) multiply(result, values[steps[i].factor]);
      if (i < kept) values[i + 1] = result;
    }
    return result;
  }
};

}  // namespace ecbench
