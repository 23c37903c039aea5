#include "core/field/square_roots.hpp"

namespace ecbench {
namespace {

/// Enough for the chain of any exponent, and for the encodings that take a root.
constexpr std::size_t root_registers = 128;

}  // namespace

RootField::RootField(std::unique_ptr<Registers> field, const mpz_class& p)
    : Residues(std::move(field), root_registers),
      twos_(static_cast<int>(mpz_scan1(mpz_class(p - 1).get_mpz_t(), 0))),
      exponent_(to_natural(p >> (twos_ + 1))),
      chain_(exponent_),
      one_(of(one())),
      roots_of_unity_(twos_) {
  mpz_class root = 2;
  while (mpz_jacobi(root.get_mpz_t(), p.get_mpz_t()) >= 0) ++root;
  mpz_powm(root.get_mpz_t(), root.get_mpz_t(), mpz_class(p >> twos_).get_mpz_t(), p.get_mpz_t());
  for (int i = twos_; i-- > 0; root = root * root % p) roots_of_unity_[i] = of(to_natural(root));
}

/// The result is in a register of its own.
Residues::Value RootField::power(Value a) {
  if (exponent_.bit_length() <= 1) return exponent_.is_zero() ? of(one()) : mul(a, one_);
  // Past the kept values, one register serves all steps.
  int step = 0;
  const auto squared = [&](Value value, int times) {
    if (step++ <= chain_.kept) return sqr(value, times);
    square(value, times);
    return value;
  };
  return chain_.raise(a, squared, [&](Value value, Value factor) { multiply(value, factor); });
}

/// Tonelli and Shanks: t = w^2 a has an order that divides 2^i, and each step halves that bound. Every test
/// is for -1, so a field that counts and never finds a zero goes the way of a square.
std::optional<Residues::Value> RootField::inverse_root(Value a) {
  const Value w = power(a);
  const Value t = mul(sqr(w), a);
  for (int i = twos_; i > 0; --i) {
    const Scope scope(*this);
    if (!is_zero(add(i > 1 ? sqr(t, i - 1) : t, one_))) continue;
    if (i == twos_) return std::nullopt;
    multiply(w, roots_of_unity_[i]);
    multiply(t, roots_of_unity_[i - 1]);
  }
  return w;
}

}  // namespace ecbench
