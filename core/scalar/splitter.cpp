#include "core/scalar/splitter.hpp"

#include <algorithm>
#include <utility>

#include "core/field/mpz.hpp"

namespace ecbench {
namespace {

mpz_class dot_product(const LatticeVector& u, const LatticeVector& v) { return u[0] * v[0] + u[1] * v[1]; }

/// Rounds down, for a positive divisor.
mpz_class floor_quotient(const mpz_class& value, const mpz_class& divisor) {
  return (value - mod(value, divisor)) / divisor;
}

}  // namespace

std::array<LatticeVector, 2> reduced_basis(const mpz_class& n, const mpz_class& lambda) {
  LatticeVector u{-lambda, 1}, v{n, 0};
  while (true) {
    const mpz_class norm = dot_product(u, u), times = floor_quotient(2 * dot_product(u, v) + norm, 2 * norm);
    v = {v[0] - times * u[0], v[1] - times * u[1]};
    if (dot_product(v, v) >= norm) break;
    std::swap(u, v);
  }
  if (u[0] * v[1] < u[1] * v[0]) std::swap(u, v);
  return {u, v};
}

Splitter::Splitter(const mpz_class& n, const mpz_class& lambda, Signs signs) {
  const std::array<LatticeVector, 2> basis = reduced_basis(n, lambda);
  // Rounding leaves at most 1/2 + 2^-63 of each vector, around a centre that is ours to choose.
  LatticeVector centre;
  for (int half = 0; half < 2; ++half) {
    const mpz_class width = abs(basis[0][half]) + abs(basis[1][half]);
    const mpz_class radius = width / 2 + (width >> 63) + 1;
    if (signs == Signs::none) centre[half] = radius;
    bits_ = std::max(bits_, bit_length(centre[half] + radius));
  }
  words_ = bits_ / 64 + 1;

  const auto in_words = [](const mpz_class& value) {
    Words words{};
    const mpz_class residue = mod(value, mpz_class(1) << 64 * words.size());
    mpz_export(words.data(), nullptr, -1, sizeof(std::uint64_t), 0, 0, residue.get_mpz_t());
    return words;
  };
  const mpz_class one = mpz_class(1) << mp_bitcnt_t{64} * point;
  // By Cramer's rule, a vector's coefficient in the basis is its product with one of these, over n.
  const std::array<LatticeVector, 2> dual{{{basis[1][1], -basis[1][0]}, {-basis[0][1], basis[0][0]}}};
  for (int i = 0; i < 2; ++i) {
    directions_[i] = {.slope = in_words(floor_quotient(one * dual[i][0], n)),
                      .offset = in_words(one / 2 - floor_quotient(one * dot_product(dual[i], centre), n)),
                      .step = {in_words(-basis[i][0]), in_words(-basis[i][1])}};
  }
}

}  // namespace ecbench
