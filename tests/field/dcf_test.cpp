// Each delayed-carry operation against GMP, at the limits of its headroom.
#include <gtest/gtest.h>

#include <cmath>

#include "core/backend/own.hpp"
#include "core/field/dcf/field.hpp"
#include "tests/field/operands.hpp"
#include "tests/field/standard_primes.hpp"

namespace ecbench::test {
namespace {

template <class W, int Choice, int Bits>
struct Shape {
  using Word = W;
  static constexpr int v = dcf_limb_bits<W>[Choice];
  static constexpr std::size_t n = limbs::compiled_limbs<v>(Bits);
  static constexpr int bits = Bits;
};

template <class S>
class Dcf : public testing::Test {
 protected:
  static constexpr int v = S::v;
  static constexpr std::size_t n = S::n;
  using Field = dcf::Field<typename S::Word, v, n, true>;
  using Element = typename Field::Element;
  using Limb = typename Field::Limb;
  using Form = dcf::Form<Limb, v>;
  using Integer = limbs::Limbs<Limb, n>;

  template <std::size_t Count>
  static mpz_class value(const limbs::Limbs<Limb, Count>& x) {
    mpz_class sum;
    for (std::size_t i = Count; i-- > 0;) sum = (sum << v) + static_cast<long>(x[i]);
    return sum;
  }

  template <std::size_t Count>
  static limbs::Limbs<Limb, Count> normal(mpz_class x) {
    limbs::Limbs<Limb, Count> r;
    for (std::size_t i = 0; i < Count; ++i, x >>= v)
      r[i] = (i + 1 < Count ? mod(x, power_of_two(v)) : x).get_si();
    return r;
  }

  template <std::size_t Count>
  static void expect_normal(const limbs::Limbs<Limb, Count>& x, const mpz_class& expected) {
    EXPECT_EQ(value(x), expected);
    EXPECT_TRUE(x == normal<Count>(expected));
  }

  /// The sum of `bound` normal numbers of this many bits: in round 0 the largest, in round 1 its negative,
  /// and then with each limb at either limit or anywhere between.
  Integer extreme(int bound, int round, int bits = v * n) {
    Integer x = normal<n>(power_of_two(bits) - 1);
    for (Limb& limb : x) {
      const int kind = round < 2 ? round : operands.below(3);
      if (kind == 2) limb = operands.uniform(static_cast<long>(limb) + 1).get_si();
      limb *= kind == 1 ? -bound : bound;
    }
    return x;
  }

  /// The standard primes that take n limbs, and a toy one.
  static std::vector<mpz_class> primes() {
    std::vector<mpz_class> all{7, prime_below(power_of_two(std::min<int>(v * n, max_modulus_bits)))};
    for (const char* digits : standard_primes) {
      const mpz_class p(digits, 16);
      if (limbs::compiled_limbs<v>(bit_length(p)) == n) all.push_back(p);
    }
    return all;
  }

  Operands operands;
  static constexpr int rounds = 12;
};

// P-224 fills its limbs of 28 and 56 bits exactly, and P-521 has the longest columns.
using Shapes =
    testing::Types<Shape<std::uint32_t, 0, 224>, Shape<std::uint32_t, 0, 521>, Shape<std::uint32_t, 1, 256>,
                   Shape<std::uint64_t, 0, 521>, Shape<std::uint64_t, 1, 224>>;
TYPED_TEST_SUITE(Dcf, Shapes);

TYPED_TEST(Dcf, AddsSubtractsAndCompares) {
  using Form = typename TestFixture::Form;
  const int limit = TestFixture::Field::max_bound;
  for (int round = 0; round < this->rounds; ++round) {
    const auto a = this->extreme(limit - 1, round), b = this->extreme(1, round / 2);
    const mpz_class x = this->value(a), y = this->value(b), binary = this->operands.runs(TypeParam::bits);
    auto r = a;
    Form::add(r, a, b);
    this->expect_normal(Form::normalised(r), x + y);
    Form::subtract(r, a, b);
    this->expect_normal(Form::normalised(r), x - y);
    Form::add(r, a, to_natural(binary));
    EXPECT_EQ(this->value(r), x + binary);
    Form::subtract(r, a, to_natural(binary));
    EXPECT_EQ(this->value(r), x - binary);

    const auto c = this->extreme(limit / 2, round);
    const mpz_class z = this->value(c);
    EXPECT_TRUE(Form::compare(c, b) == (cmp(z, y) <=> 0));
    for (const int step : {-1, 0, 1}) {
      EXPECT_TRUE(Form::compare(c, this->template normal<TypeParam::n>(z + step)) == (0 <=> step));
    }
  }
}

TYPED_TEST(Dcf, Shifts) {
  using Form = typename TestFixture::Form;
  constexpr std::size_t n = TypeParam::n;
  for (int shift = 0; shift < 3 * TypeParam::v; ++shift) {
    const auto a = this->extreme(TestFixture::Field::max_bound, shift % 5);
    const mpz_class x = this->value(a), binary = this->operands.runs(TypeParam::bits);
    this->expect_normal(Form::normalised(Form::template shifted_left<n + 3>(a, shift)), x << shift);
    this->expect_normal(Form::template shifted_right<n + 1>(this->template normal<n + 4>(x), shift),
                        x >> shift);
    this->expect_normal(Form::template shifted_left<n + 3>(to_natural(binary), shift), binary << shift);
    this->expect_normal(Form::template shifted_right<n>(to_natural(binary), shift), binary >> shift);
  }
}

TYPED_TEST(Dcf, MultipliesAndSquares) {
  using Field = typename TestFixture::Field;
  limbs::Limbs<typename Field::Limb, 2 * TypeParam::n + 1> r;
  const int bound = std::min(Field::max_bound, Field::max_product);
  for (int round = 0; round < this->rounds; ++round) {
    const auto a = this->extreme(bound, round), b = this->extreme(Field::max_product / bound, round / 2);
    TestFixture::Form::multiply(r, a, b);
    this->expect_normal(r, this->value(a) * this->value(b));
    const auto c = this->extreme(static_cast<int>(std::sqrt(Field::max_product)), round);
    TestFixture::Form::square(r, c);
    this->expect_normal(r, this->value(c) * this->value(c));
  }
}

TYPED_TEST(Dcf, DividesByBarrett) {
  constexpr std::size_t n = TypeParam::n;
  using Barrett = dcf::Barrett<typename TestFixture::Limb, TypeParam::v, n>;
  for (const mpz_class& m : this->primes()) {
    const Barrett barrett(to_natural(m));
    const int bits = bit_length(m) + (n + 1) * TypeParam::v - 17;
    const mpz_class largest = power_of_two(bits) - 1, multiple = largest - largest % m;
    for (const mpz_class& magnitude :
         std::vector<mpz_class>{0, m, largest, multiple, multiple - 1, this->operands.runs(bits)}) {
      for (const mpz_class& x : std::vector<mpz_class>{magnitude, -magnitude}) {
        typename Barrett::Quotient q;
        typename Barrett::Residue r;
        barrett.divide(q, r, this->template normal<2 * n + 1>(x));
        this->expect_normal(r, mod(x, m));
        this->expect_normal(q, (x - mod(x, m)) / m);
      }
    }
  }
}

TYPED_TEST(Dcf, FieldTakesOperandsAtTheirBounds) {
  using Field = typename TestFixture::Field;
  const int most = std::min(Field::max_bound, Field::max_product);
  const int root = static_cast<int>(std::sqrt(Field::max_product));
  const std::pair<int, int> bounds[] = {{most, Field::max_product / most},
                                        {root, root},
                                        {root + 1, root + 1},
                                        {Field::max_bound - 1, 1},
                                        {Field::max_bound, Field::max_bound}};
  for (const mpz_class& p : this->primes()) {
    const Field field(to_natural(p), Inversion::gcd);
    for (const auto& [first, second] : bounds) {
      for (int round = 0; round < 4; ++round) {
        const typename Field::Element a{this->extreme(first, round, bit_length(p)), first};
        const typename Field::Element b{this->extreme(second, round / 2, bit_length(p)), second};
        const mpz_class x = this->value(a.limbs), y = this->value(b.limbs);
        std::array<typename Field::Element, 4> r{};
        field.add(r[0], a, b);
        field.sub(r[1], a, b);
        field.mul(r[2], a, b);
        field.sqr(r[3], a);
        const std::array<mpz_class, 4> expected{x + y, x - y, x * y, x * x};
        for (int i = 0; i < 4; ++i)
          ASSERT_EQ(to_mpz(field.store(r[i])), mod(expected[i], p)) << i << " modulo " << p;
      }
    }
  }
}

TYPED_TEST(Dcf, FieldDelaysCarriesAndStillKnowsZero) {
  using Field = typename TestFixture::Field;
  for (const mpz_class& p : this->primes()) {
    const Field field(to_natural(p), Inversion::gcd);
    typename Field::Element term, sum{}, rest;
    field.load(term, to_natural(p - 1));
    for (int count = 1; count < Field::max_bound; ++count) {
      field.add(sum, sum, term);
      ASSERT_EQ(sum.limbs[1], count * term.limbs[1]);
      field.load(rest, to_natural(count % p));
      field.add(rest, rest, sum);
      ASSERT_TRUE(field.is_zero(rest));
      ASSERT_EQ(field.is_zero(sum), count % p == 0);
    }
  }
}

TYPED_TEST(Dcf, CheckCatchesAPlantedOverflow) {
  using Field = typename TestFixture::Field;
  const mpz_class p = prime_below(power_of_two(TypeParam::bits - 3));
  const Field field(to_natural(p), Inversion::gcd);
  typename Field::Element good, r;
  field.load(good, to_natural(p - 1));
  auto wide_limb = good, wide_value = good, wide_bound = good;
  wide_limb.limbs[0] = typename Field::Limb{2} << TypeParam::v;
  wide_value.limbs = this->template normal<TypeParam::n>(2 * p);
  wide_bound.bound = Field::max_bound + 1;
  EXPECT_NO_THROW(field.mul(r, good, good));
  for (const auto& bad : {wide_limb, wide_value, wide_bound}) {
    EXPECT_THROW(field.add(r, good, bad), std::logic_error);
    EXPECT_THROW(field.mul(r, bad, good), std::logic_error);
  }
}

}  // namespace
}  // namespace ecbench::test
