#include "core/scheme/signer.hpp"

#include <utility>

namespace ecbench {
namespace {

enum Register : std::size_t { e, r, s, k };

}  // namespace

Signer::Signer(const Natural& n, std::unique_ptr<Registers> modulo_n, std::unique_ptr<Reducer> by_n,
               std::unique_ptr<Reducer> by_n_minus_1)
    : n_(n), modulo_n_(std::move(modulo_n)), by_n_(std::move(by_n)), by_n_minus_1_(std::move(by_n_minus_1)) {}

Natural Signer::private_key(const Natural& random) {
  Natural key = by_n_minus_1_->remainder(random);
  for (std::uint64_t& word : key.words) {
    if (++word != 0) break;
  }
  return key;
}

Natural Signer::reduced_digest(Scheme scheme, Digest digest) {
  const Natural value = by_n_->remainder(digest_integer(scheme, digest, n_.bit_length()));
  return scheme == Scheme::gost && value.is_zero() ? Natural(1) : value;
}

std::optional<Signature> Signer::sign(Multiplier& curve, Scheme scheme, const Natural& d, Digest digest,
                                      const Natural& nonce) {
  if (!in_range(d) || !in_range(nonce)) return std::nullopt;
  Signature signature{.r = by_n_->remainder(curve.base_mul(nonce).x)};
  Registers& field = *modulo_n_;
  field.load(e, reduced_digest(scheme, digest));
  field.load(r, signature.r);
  field.load(s, d);
  field.load(k, nonce);
  field.mul(s, s, r);
  if (scheme == Scheme::ecdsa) {  // s = (e + r d)/k
    field.invert(k, 1);
    field.add(s, s, e);
    field.mul(s, s, k);
  } else {  // s = r d + k e
    field.mul(e, e, k);
    field.add(s, s, e);
  }
  signature.s = field.store(s);
  if (signature.r.is_zero() || signature.s.is_zero()) return std::nullopt;
  return signature;
}

bool Signer::verify(Multiplier& curve, Scheme scheme, Digest digest, const Signature& signature) {
  if (!in_range(signature.r) || !in_range(signature.s)) return false;
  Registers& field = *modulo_n_;
  field.load(e, reduced_digest(scheme, digest));
  field.load(r, signature.r);
  field.load(s, signature.s);
  // ECDSA computes (e/s) G + (r/s) Q, and GOST (s/e) G + (-r/e) Q.
  const auto [numerator, denominator] = scheme == Scheme::ecdsa ? std::pair{e, s} : std::pair{s, e};
  if (scheme == Scheme::gost) field.neg(r, r);
  field.invert(denominator, 1);
  field.mul(numerator, numerator, denominator);
  field.mul(r, r, denominator);
  const Point sum = curve.double_mul(field.store(numerator), field.store(r));
  return !sum.neutral && by_n_->remainder(sum.x) == signature.r;
}

}  // namespace ecbench
