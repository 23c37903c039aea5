#pragma once

#include <cstdint>

/// Decisions without branches. A Mask is all ones for true and 0 for false.
namespace ecbench::tuned {

using Word = std::uint64_t;
using Mask = std::uint64_t;

/// Hides a value from the optimiser, which would otherwise turn a mask back into a branch.
[[gnu::always_inline]] inline Word opaque(Word value) {
  asm("" : "+r"(value));
  return value;
}

[[gnu::always_inline]] inline Mask mask_of_low_bit(Word value) { return opaque(-(value & 1)); }
[[gnu::always_inline]] inline Mask mask_of_top_bit(Word value) { return opaque(-(value >> 63)); }
[[gnu::always_inline]] inline Mask mask_of_zero(Word value) { return mask_of_top_bit(~value & (value - 1)); }

[[gnu::always_inline]] inline Word choose(Mask condition, Word if_true, Word if_false) {
  return (if_true & condition) | (if_false & ~condition);
}

}  // namespace ecbench::tuned
