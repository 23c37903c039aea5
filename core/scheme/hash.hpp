#pragma once

#include <openssl/types.h>

#include <initializer_list>
#include <memory>
#include <string_view>

#include "core/scheme/encoding.hpp"

namespace ecbench {

/// One of OpenSSL's hashes, of strings with a common prefix. The prefix is absorbed once.
class Hash {
 public:
  /// Throws std::runtime_error for a name that OpenSSL lacks.
  explicit Hash(const char* name, std::initializer_list<Message> prefix = {});

  /// BIP-340's SHA-256 with a tag.
  static Hash tagged(std::string_view tag);

  Encoded operator()(std::initializer_list<Message> parts);

 private:
  using Context = std::unique_ptr<EVP_MD_CTX, void (*)(EVP_MD_CTX*)>;
  Context start_, running_;
  std::size_t size_ = 0;
};

}  // namespace ecbench
