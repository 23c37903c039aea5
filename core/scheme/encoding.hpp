#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <stdexcept>

#include "core/scheme/signature.hpp"

/// In `eddsa`, `bip340` and `xdh`, secrets, keys and the halves of a signature are byte strings as long as p.
/// Each passes between layers as the integer that it spells in the scheme's byte order.
namespace ecbench {

using Message = std::span<const std::uint8_t>;

/// A short byte string that allocates nothing.
class Encoded {
 public:
  Encoded() = default;
  /// The lowest `size` bytes of the value.
  Encoded(const Natural& value, std::size_t size, ByteOrder order) : size_(size) {
    static_assert(std::endian::native == std::endian::little);
    std::memcpy(data(), value.words.data(), size);
    if (order != ByteOrder::little) std::reverse(begin(), end());
  }

  std::uint8_t* data() { return bytes_.data(); }
  const std::uint8_t* data() const { return bytes_.data(); }
  std::size_t size() const { return size_; }
  std::uint8_t* begin() { return data(); }
  std::uint8_t* end() { return data() + size_; }
  const std::uint8_t* begin() const { return data(); }
  const std::uint8_t* end() const { return data() + size_; }

 private:
  std::array<std::uint8_t, max_digest_bytes> bytes_{};
  std::size_t size_ = 0;
};

/// For at most max_digest_bytes.
inline Natural decoded(Message bytes, ByteOrder order) {
  if (order == ByteOrder::big) return big_endian_integer(bytes);
  Natural value;
  if (bytes.size() > max_digest_bytes) throw std::length_error("too many bytes for an integer");
  std::ranges::copy(bytes, reinterpret_cast<std::uint8_t*>(value.words.data()));
  return value;
}

constexpr std::size_t encoded_bytes(int curve_bits) { return (curve_bits + 7) / 8; }

constexpr void set_bit(Natural& value, int position, bool bit) {
  const std::uint64_t mask = std::uint64_t{1} << position % 64;
  std::uint64_t& word = value.words[position / 64];
  word = bit ? word | mask : word & ~mask;
}

/// RFC 7748 section 5 and RFC 8032 section 5.1.5: a multiple of the cofactor that has as many bits as p.
constexpr Natural clamped(Natural secret, int curve_bits, int cofactor_bits) {
  for (int i = 0; i < cofactor_bits; ++i) set_bit(secret, i, false);
  for (int i = curve_bits; i % 8 != 0; ++i) set_bit(secret, i, false);
  set_bit(secret, curve_bits - 1, true);
  return secret;
}

}  // namespace ecbench
