#pragma once

#include "core/field/limbs/word.hpp"

// The long divisions of setting up a field, which GMP does. No operation calls them.
namespace ecbench::limbs {

/// 2^exponent mod m.
Natural power_of_two_mod(int exponent, const Natural& m);

/// Limb `index`, of `limb_bits` bits, of (2^exponent - 1) / m rounded down.
std::uint64_t reciprocal_limb(int exponent, const Natural& m, int limb_bits, int index);

/// Barrett's constant, which can be wider than a Natural. Taking 1 off keeps it within its limbs for m = 2^k.
template <class Word, std::size_t N, int V = width<Word>>
Limbs<Word, N> reciprocal(int exponent, const Natural& m) {
  Limbs<Word, N> result;
  for (int i = 0; i < int{N}; ++i) result[i] = static_cast<Word>(reciprocal_limb(exponent, m, V, i));
  return result;
}

}  // namespace ecbench::limbs
