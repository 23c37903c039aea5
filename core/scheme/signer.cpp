#include "core/scheme/signer.hpp"

#include <utility>

#include "core/scheme/equations.hpp"

namespace ecbench {
namespace {

/// More than any scheme's signing or verifying takes.
constexpr std::size_t signing_registers = 24;

auto inverse_of(Residues& n, const auto& denominator) { return n.invert(denominator); }
Undivided inverse_of(Residues& /*n*/, Undivided /*one*/) { return {}; }

Natural quotient(Residues& n, const auto& numerator, Residues::Value inverse) {
  return n.integer(n.mul(numerator, inverse));
}
Natural quotient(Residues& n, const auto& numerator, Undivided /*one*/) { return n.integer(numerator); }

}  // namespace

Signer::Signer(const Natural& n, std::unique_ptr<Registers> modulo_n, std::unique_ptr<Reducer> by_n,
               std::unique_ptr<Reducer> by_n_minus_1)
    : n_(n),
      modulo_n_(std::move(modulo_n), signing_registers),
      by_n_(std::move(by_n)),
      by_n_minus_1_(std::move(by_n_minus_1)) {}

Natural Signer::negated(const Natural& value) {
  const Residues::Scope scope(modulo_n_);
  return modulo_n_.integer(modulo_n_.neg(value));
}

Natural Signer::multiply_add(const Natural& a, const Natural& b, const Natural& addend) {
  const Residues::Scope scope(modulo_n_);
  return modulo_n_.integer(modulo_n_.add(modulo_n_.mul(a, b), addend));
}

Natural Signer::private_key(const Natural& random) {
  Natural key = by_n_minus_1_->remainder(random);
  for (std::uint64_t& word : key.words) {
    if (++word != 0) break;
  }
  return key;
}

Natural Signer::reduced_digest(Scheme scheme, Digest digest) {
  const Natural value = by_n_->remainder(digest_integer(scheme, digest, n_.bit_length()));
  return scheme_info(scheme).zero_digest_is_one && value.is_zero() ? Natural(1) : value;
}

std::optional<Signature> Signer::sign(Multiplier& curve, Scheme scheme, const Natural& d, Digest digest,
                                      const Natural& nonce) {
  if (!in_range(d) || !in_range(nonce)) return std::nullopt;
  const Natural x = by_n_->remainder(curve.base_mul(nonce).x);
  const Natural e = reduced_digest(scheme, digest);
  Residues& n = modulo_n_;
  const Residues::Scope scope(n);
  const Signature signature = with_equations(scheme, [&]<class E>(E) {
    const Natural r = n.integer(E::r_from(n, x, e));
    const auto numerator = E::s_numerator(n, d, nonce, r, e);
    return Signature{r, quotient(n, numerator, inverse_of(n, E::s_denominator(n, d, nonce)))};
  });
  if (signature.r.is_zero() || signature.s.is_zero()) return std::nullopt;
  // The standard's test for r + k = n. Such a signature would not depend on the public key.
  if (scheme == Scheme::sm2 && n.is_zero(n.add(signature.r, signature.s))) return std::nullopt;
  return signature;
}

bool Signer::verify(Multiplier& curve, Scheme scheme, Digest digest, const Signature& signature) {
  if (!in_range(signature.r) || !in_range(signature.s)) return false;
  const Natural e = reduced_digest(scheme, digest);
  Residues& n = modulo_n_;
  const Residues::Scope scope(n);
  return with_equations(scheme, [&]<class E>(E) {
    const auto inverse = inverse_of(n, E::denominator(n, signature.s, e));
    const Natural u = quotient(n, E::g_numerator(n, signature.s, e), inverse);
    const Natural v = quotient(n, E::q_numerator(n, signature.r, signature.s), inverse);
    if (v.is_zero()) return false;
    const Point sum = curve.double_mul(u, v);
    return !sum.neutral && by_n_->remainder(sum.x) == n.integer(E::x_from(n, signature.r, e));
  });
}

}  // namespace ecbench
