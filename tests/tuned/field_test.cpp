#include <gtest/gtest.h>

#include "core/field/mpz.hpp"
#include "core/tuned/curves.hpp"
#include "core/tuned/inverse.hpp"
#include "tests/tuned/fields.hpp"
#include "tests/tuned/workbench.hpp"

namespace ecbench::tuned::test {
namespace {

/// Values below `limit`: near 0, p and the limit, around each 32-bit boundary, and with long runs of equal
/// bits.
std::vector<mpz_class> edge_operands(const mpz_class& p, const mpz_class& limit) {
  std::vector<mpz_class> values;
  for (const mpz_class& centre : {mpz_class(0), mpz_class(p / 2), p, mpz_class(2 * p), limit}) {
    for (int offset = -2; offset <= 2; ++offset) values.emplace_back(centre + offset);
  }
  for (int bit = 32; bit < bit_length(limit); bit += 32) {
    values.insert(values.end(), {power_of_two(bit), power_of_two(bit) - 1, limit - power_of_two(bit)});
  }
  gmp_randstate_t random;
  gmp_randinit_default(random);
  for (int i = 0; i < 40; ++i) {
    mpz_class value;
    (i < 32 ? mpz_rrandomb : mpz_urandomb)(value.get_mpz_t(), random, bit_length(limit) + 1);
    values.push_back(mod(value, limit));
  }
  gmp_randclear(random);
  std::erase_if(values, [&](const mpz_class& value) { return value < 0 || value >= limit; });
  return values;
}

/// What a field's reduction promises: the bounds on its operands, its sums and differences, and its products.
struct Limits {
  mpz_class operand, sum, product;
};

Limits limits_of(const RawField& field) {
  const mpz_class p = to_mpz(field.modulus);
  if (p == power_of_two(521) - 1) return {power_of_two(548), power_of_two(549), power_of_two(522)};
  if (p == power_of_two(255) - 19) return {2 * p, 2 * p, power_of_two(255) + power_of_two(62)};
  const mpz_class radix = power_of_two(bit_length(p)), limit = bit_length(radix - p) <= 62 ? radix : p;
  return {limit, limit, limit};
}

void check_against_gmp(const RawField& field) {
  const mpz_class p = to_mpz(field.modulus), unscale = inverse(power_of_two(field.montgomery_bits), p);
  const Limits limits = limits_of(field);
  const auto agrees = [&](const Natural& result, const mpz_class& expected, const mpz_class& limit) {
    const mpz_class value = to_mpz(result);
    return value < limit && mpz_congruent_p(value.get_mpz_t(), expected.get_mpz_t(), p.get_mpz_t()) != 0;
  };
  const std::vector<mpz_class> operands = edge_operands(p, limits.operand);
  for (const mpz_class& a : operands) {
    const Natural x = to_natural(a);
    const mpz_class plain = mod(a * unscale, p);
    ASSERT_EQ(to_mpz(field.to_natural(x)), plain) << a;
    ASSERT_EQ(field.is_zero(x), plain == 0) << a;
    ASSERT_TRUE(agrees(field.sqr(x), plain * a, limits.product)) << a;
    ASSERT_TRUE(agrees(field.half(x), a * ((p + 1) / 2), limits.operand)) << a;
    for (const mpz_class& b : operands) {
      const Natural y = to_natural(b);
      ASSERT_TRUE(agrees(field.add(x, y), a + b, limits.sum)) << a << " + " << b;
      ASSERT_TRUE(agrees(field.sub(x, y), a - b, limits.sum)) << a << " - " << b;
      ASSERT_TRUE(agrees(field.mul(x, y), plain * b, limits.product)) << a << " * " << b;
      if (a < limits.product && b < limits.product && limits.product <= limits.operand) {
        // Such a sum may fill its words, and a product must take it.
        ASSERT_TRUE(agrees(field.sqr(field.add_as_factor(x, y)), (a + b) * (a + b) * unscale, limits.product))
            << a << ", " << b;
      }
      if (field.mul_less_sqr == nullptr) continue;
      ASSERT_TRUE(agrees(field.mul_less_sqr(x, y, y), (a - b) * b * unscale, limits.sum)) << a << ", " << b;
    }
  }
}

TEST(TunedField, AgreesWithGmpAndKeepsItsBounds) {
  for (const RawField& field : raw_fields()) {
    if (field.isa > best_isa()) continue;
    SCOPED_TRACE(to_mpz(field.modulus).get_str(16) + " " +
                 std::string(isa_names[static_cast<int>(field.isa)]));
    check_against_gmp(field);
  }
}

TEST(TunedField, InversionAgreesWithGmp) {
  for (const Parameters& curve : curve_parameters) {
    for (const Natural& modulus : {curve.p, curve.n}) {
      const mpz_class m = to_mpz(modulus);
      std::vector<mpz_class> operands = edge_operands(m, m);
      for (int bit = 0; bit < bit_length(m); ++bit) operands.push_back(power_of_two(bit));
      for (const mpz_class& a : operands) {
        ASSERT_EQ(to_mpz(invert(to_natural(a), modulus)), inverse(a, m)) << a << " modulo " << m;
      }
    }
  }
}

}  // namespace
}  // namespace ecbench::tuned::test
