#pragma once

#include <array>
#include <cstddef>
#include <string_view>

/// The table of schemes. A new one is a name in `Scheme`, an entry here, and its code: for one that signs
/// digests, its equations in equations.hpp.
namespace ecbench {

/// Those that sign digests come first.
enum class Scheme { ecdsa, gost, sm2, eddsa, bip340, ecdh, xdh };

/// What a curve signs with, unless its file or a spec says otherwise.
inline constexpr Scheme default_scheme = Scheme::ecdsa;

/// Which bits of a digest make the integer e.
enum class DigestReading {
  leftmost,  // as many as n has, so a digest may have any length
  whole,     // all of them, so a digest may not be longer than `max_digest_bytes`
};

enum class SchemeKind {
  signs_digests,   // with a nonce from outside
  signs_messages,  // which it hashes itself, to derive the nonce too
  agrees,
};

/// How a standard writes its secrets, keys and signatures as bytes; see encoding.hpp.
enum class ByteOrder {
  none,  // they are integers and affine points
  little,
  big,
};

/// The curves for which a scheme is written; see standard_curves.hpp.
enum class StandardCurve { none, curve25519, curve448, secp256k1 };
inline constexpr std::array<std::string_view, 4> standard_names{"", "curve25519", "curve448", "secp256k1"};

struct SchemeInfo {
  std::string_view name;   // in specs and results
  std::string_view title;  // in a sentence
  std::string_view description;
  DigestReading reading = DigestReading::whole;
  bool zero_digest_is_one = false;  // whether e = 0 modulo n is replaced by 1
  /// Of its standard's hashes in bytes, ascending; the unused are 0. A message that is timed is as long.
  std::array<std::size_t, 3> digest_sizes{};
  SchemeKind kind = SchemeKind::signs_digests;
  ByteOrder encoding = ByteOrder::none;
  bool any_secret = false;                 // whether every byte string is a secret, and not only 1 to n - 1
  std::array<StandardCurve, 2> only_on{};  // none for a scheme that takes any curve

  constexpr bool is_encoded() const { return encoding != ByteOrder::none; }

  /// The size of the hash that goes with a curve: the shortest that is as long as p, or else the longest.
  constexpr std::size_t digest_bytes(int curve_bits) const {
    std::size_t chosen = 0;
    for (const std::size_t size : digest_sizes) {
      if (size > chosen && 8 * static_cast<int>(chosen) < curve_bits) chosen = size;
    }
    return chosen;
  }
};

/// In the order of `Scheme`.
inline constexpr std::array scheme_table{
    SchemeInfo{.name = "ecdsa",
               .title = "ECDSA",
               .description = "ECDSA (FIPS 186)",
               .reading = DigestReading::leftmost,
               .digest_sizes = {32, 48, 64}},
    SchemeInfo{.name = "gost",
               .title = "GOST",
               .description = "GOST R 34.10",
               .reading = DigestReading::whole,
               .zero_digest_is_one = true,
               .digest_sizes = {32, 64}},
    SchemeInfo{.name = "sm2", .title = "SM2", .description = "SM2 (GB/T 32918.2)", .digest_sizes = {32}},
    SchemeInfo{.name = "eddsa",
               .title = "Ed25519",
               .description = "Ed25519 (RFC 8032), verified without the cofactor",
               .digest_sizes = {32},
               .kind = SchemeKind::signs_messages,
               .encoding = ByteOrder::little,
               .any_secret = true,
               .only_on = {StandardCurve::curve25519}},
    SchemeInfo{.name = "bip340",
               .title = "BIP-340",
               .description = "Schnorr signatures (BIP-340)",
               .digest_sizes = {32},
               .kind = SchemeKind::signs_messages,
               .encoding = ByteOrder::big,
               .only_on = {StandardCurve::secp256k1}},
    SchemeInfo{.name = "ecdh",
               .title = "ECDH",
               .description = "for agree: the x of dQ, without the cofactor (SEC 1)",
               .kind = SchemeKind::agrees},
    SchemeInfo{.name = "xdh",
               .title = "X25519 or X448",
               .description = "for agree: X25519 and X448 (RFC 7748)",
               .kind = SchemeKind::agrees,
               .encoding = ByteOrder::little,
               .any_secret = true,
               .only_on = {StandardCurve::curve25519, StandardCurve::curve448}},
};

/// Always inlined, so that no object compiled for a SIMD set holds a copy.
[[gnu::always_inline]] constexpr const SchemeInfo& scheme_info(Scheme scheme) {
  return scheme_table[static_cast<std::size_t>(scheme)];
}

inline constexpr auto scheme_names = [] {
  std::array<std::string_view, scheme_table.size()> names;
  for (std::size_t i = 0; i < names.size(); ++i) names[i] = scheme_table[i].name;
  return names;
}();

/// Throws std::invalid_argument for a name that is not in the table.
Scheme scheme_named(std::string_view name);

}  // namespace ecbench
