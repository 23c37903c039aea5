#include "core/scheme/hash.hpp"

#include <openssl/evp.h>

#include <stdexcept>
#include <string>

namespace ecbench {
namespace {

void hashing(int status) {
  if (status != 1) throw std::runtime_error("a hash of OpenSSL's failed");
}

void absorb(EVP_MD_CTX* context, std::initializer_list<Message> parts) {
  for (const Message part : parts) hashing(EVP_DigestUpdate(context, part.data(), part.size()));
}

}  // namespace

Hash::Hash(const char* name, std::initializer_list<Message> prefix)
    : start_(EVP_MD_CTX_new(), EVP_MD_CTX_free), running_(EVP_MD_CTX_new(), EVP_MD_CTX_free) {
  const EVP_MD* function = EVP_get_digestbyname(name);
  if (function == nullptr || EVP_DigestInit_ex(start_.get(), function, nullptr) != 1) {
    throw std::runtime_error("OpenSSL has no hash '" + std::string(name) + "'");
  }
  size_ = EVP_MD_get_size(function);
  absorb(start_.get(), prefix);
}

Hash Hash::tagged(std::string_view tag) {
  const Encoded hash = Hash("sha256")({{reinterpret_cast<const std::uint8_t*>(tag.data()), tag.size()}});
  return Hash("sha256", {hash, hash});
}

Encoded Hash::operator()(std::initializer_list<Message> parts) {
  Encoded value(Natural(), size_, ByteOrder::big);
  hashing(EVP_MD_CTX_copy_ex(running_.get(), start_.get()));
  absorb(running_.get(), parts);
  hashing(EVP_DigestFinal_ex(running_.get(), value.data(), nullptr));
  return value;
}

}  // namespace ecbench
