#pragma once

#include <gmpxx.h>

#include <stdexcept>

#include "core/field/natural.hpp"

namespace ecbench {

inline int bit_length(const mpz_class& value) {
  return value == 0 ? 0 : static_cast<int>(mpz_sizeinbase(value.get_mpz_t(), 2));
}

inline mpz_class to_mpz(const Natural& value) {
  mpz_class result;
  mpz_import(result.get_mpz_t(), Natural::word_count, -1, sizeof(std::uint64_t), 0, 0, value.words.data());
  return result;
}

inline Natural to_natural(const mpz_class& value) {
  if (value < 0 || bit_length(value) > Natural::max_bits) throw std::out_of_range("integer does not fit");
  Natural result;
  mpz_export(result.words.data(), nullptr, -1, sizeof(std::uint64_t), 0, 0, value.get_mpz_t());
  return result;
}

/// The residue in [0, m); GMP's `%` keeps the sign of the dividend.
inline mpz_class mod(const mpz_class& value, const mpz_class& m) {
  mpz_class result;
  mpz_mod(result.get_mpz_t(), value.get_mpz_t(), m.get_mpz_t());
  return result;
}

/// 1/value modulo m, or 0 where there is none.
inline mpz_class inverse(const mpz_class& value, const mpz_class& m) {
  mpz_class result;
  if (mpz_invert(result.get_mpz_t(), value.get_mpz_t(), m.get_mpz_t()) == 0) return 0;
  return result;
}

}  // namespace ecbench
