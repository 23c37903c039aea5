#pragma once

#include <cstdint>

#include "core/field/natural.hpp"

namespace ecbench::tuned {

/// 1/odd modulo 2^64. An odd number is its own inverse modulo 8, and each Newton step doubles the right bits.
constexpr std::uint64_t word_inverse(std::uint64_t odd) {
  std::uint64_t inverse = odd;
  for (int i = 0; i < 5; ++i) inverse *= 2 - odd * inverse;
  return inverse;
}

/// 1/value modulo an odd prime of at most 521 bits, for a value below it; 0 gives 0. The time depends only on
/// the length of the modulus.
Natural invert(const Natural& value, const Natural& modulus);

}  // namespace ecbench::tuned
