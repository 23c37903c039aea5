#include "core/tuned/lanes/engine.hpp"

#include <algorithm>

#include "core/field/mpz.hpp"

namespace ecbench::tuned::lanes {

Engine::Engine(const Parameters& curve) : curve_(curve) {}
Engine::~Engine() = default;

/// Only a digest that is read whole can be too long. It is public, so GMP may reduce it.
std::span<const Natural> Engine::integers(Scheme scheme, std::span<const Digest> digests) {
  const int order_bits = curve_.n.bit_length(), longest = std::max(order_bits, curve_.p.bit_length());
  for (std::size_t i = 0; i < digests.size(); ++i) {
    integers_[i] = digest_integer(scheme, digests[i], order_bits);
    if (integers_[i].bit_length() > longest)
      integers_[i] = to_natural(to_mpz(integers_[i]) % to_mpz(curve_.n));
  }
  return {integers_, digests.size()};
}

}  // namespace ecbench::tuned::lanes
