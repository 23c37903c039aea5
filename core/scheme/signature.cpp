#include "core/scheme/signature.hpp"

#include <algorithm>
#include <stdexcept>

namespace ecbench {

Natural digest_integer(Scheme scheme, Digest digest, int order_bits) {
  int excess_bits = 0;
  if (scheme == Scheme::ecdsa) {
    digest = digest.first(std::min<std::size_t>(digest.size(), (order_bits + 7) / 8));
    excess_bits = std::max(0, 8 * static_cast<int>(digest.size()) - order_bits);
  }
  if (digest.size() > max_digest_bytes) throw std::length_error("the digest is longer than 80 bytes");

  Natural value;
  std::size_t end = digest.size();
  for (int index = 0; end > 0; ++index) {
    const std::size_t begin = end < 8 ? 0 : end - 8;
    std::uint64_t word = 0;
    for (std::size_t i = begin; i < end; ++i) word = word << 8 | digest[i];
    value.words[index] = word;
    end = begin;
  }
  if (excess_bits == 0) return value;
  for (int i = 0; i < Natural::word_count; ++i) {
    const std::uint64_t above = i + 1 < Natural::word_count ? value.words[i + 1] : 0;
    value.words[i] = value.words[i] >> excess_bits | above << (64 - excess_bits);
  }
  return value;
}

}  // namespace ecbench
