#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "core/scheme/signature.hpp"

namespace ecbench {

/// Secret integers from OpenSSL's generator, fetched a block at a time: each call to it has a fixed cost of
/// about a microsecond.
class RandomSource {
 public:
  /// Uniform below 2^count.
  Natural bits(int count);
  /// Uniform in [1, n - 1] by rejection (FIPS 186-4 B.5.2).
  Natural nonce(const Natural& n);

 private:
  std::array<std::uint64_t, 512> block_{};
  std::size_t used_ = block_.size();
};

/// The sequence of nonces that RFC 6979 section 3.2 derives from a key and a digest.
class Rfc6979 {
 public:
  /// `hash` is an OpenSSL digest name such as "sha256"; an unknown one throws std::invalid_argument.
  Rfc6979(const std::string& hash, const Natural& n, const Natural& private_key, Digest digest);
  Natural next();

 private:
  using Bytes = std::vector<std::uint8_t>;
  Bytes hmac(const Bytes& message) const;
  void rekey(std::uint8_t separator, const Bytes& seed);

  std::string hash_;
  Natural n_;
  Bytes key_, value_;
  bool started_ = false;
};

}  // namespace ecbench
