#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "core/field/limbs/word.hpp"
#include "core/field/power_chain.hpp"
#include "core/tuned/design.hpp"

/// What the form of a prime allows. The compiler chooses the reductions by these, and `plan` tells its
/// choice.
namespace ecbench::tuned {

/// The carry chains are written for three words or more.
constexpr std::size_t word_count(const Natural& m) { return std::max(3, (m.bit_length() + 63) / 64); }

/// 2^bits - m for an odd m.
constexpr Natural excess_of(const Natural& m) {
  Natural excess(1);
  for (int i = 1, bits = m.bit_length(); i < bits; ++i) {
    if ((m.words[i / 64] >> i % 64 & 1) == 0) excess.words[i / 64] |= std::uint64_t{1} << i % 64;
  }
  return excess;
}

/// The first power of 2^64 above m, modulo m, if that is below 2^62; and else 0.
constexpr std::uint64_t word_fold(const Natural& m) {
  const int spare_bits = 64 * static_cast<int>(word_count(m)) - m.bit_length();
  const Natural excess = excess_of(m);
  return excess.bit_length() + spare_bits <= 62 ? excess.words[0] << spare_bits : 0;
}

/// A modulus as a sum of powers of 2^32, each added or subtracted.
struct SparseForm {
  std::array<int, 2 * Natural::word_count> sign{};
  /// Whether there is such a sum in which the lowest word is 1 or -1, and no two neighbours have one sign.
  bool exists = true;

  constexpr explicit SparseForm(const Natural& m) {
    std::int64_t carry = 0;
    for (std::size_t i = 0; i < sign.size(); ++i) {
      const std::int64_t digit = m.bits(32 * static_cast<int>(i), 32) + carry;
      carry = digit >> 31 != 0 ? 1 : 0;
      sign[i] = static_cast<int>(digit - (carry << 32));
      const bool fits =
          sign[i] == 0 || (i != 1 && (sign[i] == 1 || sign[i] == -1) && (i == 0 || sign[i] != sign[i - 1]));
      exists = exists && fits;
    }
  }
};

/// The chain to floor(P / 2^Shift).
template <const Natural& P, int Shift>
inline constexpr PowerChain root_chain = [] {
  Natural exponent;
  for (int i = 0; i < Natural::word_count; ++i) exponent.words[i] = limbs::word_at(P, 64 * i + Shift);
  return PowerChain(exponent);
}();

enum class WordReduction : std::uint8_t { fold, solinas_384, mersenne_521, sparse_montgomery, montgomery };

constexpr WordReduction word_reduction(const Natural& p) {
  if (p.bit_length() == 384 && excess_of(p) == from_hex("100000000ffffffffffffffff00000001"))
    return WordReduction::solinas_384;
  if (p.bit_length() == 521 && excess_of(p) == Natural(1)) return WordReduction::mersenne_521;
  if (word_fold(p) != 0) return WordReduction::fold;
  // A step of nine words would have more operands than an assembly statement takes.
  return SparseForm(p).exists && word_count(p) <= 8 ? WordReduction::sparse_montgomery
                                                    : WordReduction::montgomery;
}

}  // namespace ecbench::tuned
