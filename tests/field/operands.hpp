#pragma once

#include <vector>

#include "core/field/mpz.hpp"

namespace ecbench::test {

inline mpz_class power_of_two(int exponent) { return mpz_class(1) << exponent; }

inline mpz_class prime_above(const mpz_class& value) {
  mpz_class prime;
  mpz_nextprime(prime.get_mpz_t(), value.get_mpz_t());
  return prime;
}

inline mpz_class prime_below(mpz_class value) {
  do {
    --value;
  } while (mpz_probab_prime_p(value.get_mpz_t(), 5) == 0);
  return value;
}

/// A fixed sequence of operands, so that a failure comes back on the next run.
class Operands {
 public:
  Operands() { gmp_randinit_lc_2exp_size(state_, 128); }
  Operands(const Operands&) = delete;
  ~Operands() { gmp_randclear(state_); }

  /// Exactly `bits` bits in long runs of zeros and ones, which reach carries that uniform bits miss.
  mpz_class runs(int bits) {
    mpz_class value;
    mpz_rrandomb(value.get_mpz_t(), state_, bits);
    return value;
  }

  mpz_class uniform(const mpz_class& limit) {
    mpz_class value;
    mpz_urandomm(value.get_mpz_t(), state_, limit.get_mpz_t());
    return value;
  }

  int below(int limit) { return static_cast<int>(gmp_urandomm_ui(state_, limit)); }

  /// Residues at the ends and at the limb boundaries, then `count` of each random kind.
  std::vector<mpz_class> residues(const mpz_class& p, int limb_bits, int count) {
    std::vector<mpz_class> values{0, 1, 2, p - 1, p - 2, p / 2, p / 2 + 1};
    for (int bits = limb_bits; bits <= bit_length(p); bits += limb_bits) {
      values.push_back(power_of_two(bits));
      values.emplace_back(power_of_two(bits) - 1);
    }
    for (int i = 0; i < count; ++i) {
      values.push_back(runs(bit_length(p)));
      values.emplace_back(p - runs(1 + below(bit_length(p))));
      values.push_back(uniform(p));
    }
    for (mpz_class& value : values) value = mod(value, p);
    return values;
  }

 private:
  gmp_randstate_t state_;
};

}  // namespace ecbench::test
