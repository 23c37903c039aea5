#pragma once

#include <array>
#include <bit>
#include <compare>
#include <cstdint>

namespace ecbench {

/// The widest modulus that any back end takes.
inline constexpr int max_modulus_bits = 576;

/// The integer in which values pass between layers. It never allocates, so it is safe inside the clock.
/// It is one word wider than a modulus, for the extra random bits of FIPS 186-4 B.4.1.
struct Natural {
  static constexpr int word_count = max_modulus_bits / 64 + 1;
  static constexpr int max_bits = 64 * word_count;

  std::array<std::uint64_t, word_count> words{};  // least significant first

  constexpr Natural() = default;
  constexpr explicit Natural(std::uint64_t value) : words{value} {}

  /// `count` bits, at most 32, from `position` up; bits past the top read as 0.
  constexpr std::uint32_t bits(int position, int count) const {
    const int index = position / 64;
    const int shift = position % 64;
    if (index >= word_count) return 0;
    std::uint64_t value = words[index] >> shift;
    if (shift + count > 64 && index + 1 < word_count) value |= words[index + 1] << (64 - shift);
    return static_cast<std::uint32_t>(value & ((std::uint64_t{1} << count) - 1));
  }

  constexpr bool bit(int position) const { return bits(position, 1) != 0; }

  constexpr int bit_length() const {
    for (int i = word_count - 1; i >= 0; --i) {
      if (words[i] != 0) return 64 * i + static_cast<int>(std::bit_width(words[i]));
    }
    return 0;
  }

  constexpr bool is_zero() const { return bit_length() == 0; }

  friend constexpr bool operator==(const Natural&, const Natural&) = default;
  friend constexpr std::strong_ordering operator<=>(const Natural& a, const Natural& b) {
    for (int i = word_count - 1; i >= 0; --i) {
      if (a.words[i] != b.words[i]) return a.words[i] <=> b.words[i];
    }
    return std::strong_ordering::equal;
  }
};

}  // namespace ecbench
