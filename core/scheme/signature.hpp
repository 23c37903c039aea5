#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include "core/field/natural.hpp"

namespace ecbench {

enum class Scheme { ecdsa, gost };
inline constexpr std::array<std::string_view, 2> scheme_names{"ecdsa", "gost"};

/// A hash value, most significant byte first, leading zeros kept; for GOST that is the integer alpha, or
/// Streebog's output reversed.
using Digest = std::span<const std::uint8_t>;
inline constexpr std::size_t max_digest_bytes = Natural::max_bits / 8;

struct Signature {
  Natural r, s;

  friend constexpr bool operator==(const Signature&, const Signature&) = default;
};

/// The digest as an integer, not yet reduced modulo n. ECDSA keeps its leftmost `order_bits` bits; GOST keeps
/// all, and throws std::length_error past max_digest_bytes.
Natural digest_integer(Scheme scheme, Digest digest, int order_bits);

}  // namespace ecbench
