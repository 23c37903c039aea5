// Each list of cases goes to each implementation in one call, so good and bad items share the lanes.
#include <gtest/gtest.h>

#include <algorithm>

#include "tests/tuned/cases.hpp"
#include "tests/tuned/fixture.hpp"

namespace ecbench::tuned::test {
namespace {

template <class Value, class Case, class Member>
std::vector<Value> column(const std::vector<Case>& cases, Member Case::*member) {
  std::vector<Value> values;
  values.reserve(cases.size());
  for (const Case& one : cases) values.emplace_back(one.*member);
  return values;
}

/// Statuses that are all wrong, in case one is never written.
template <class Case>
std::vector<Status> unset_statuses(const std::vector<Case>& cases) {
  return std::vector<Status>(cases.size(), static_cast<Status>(0xff));
}

template <class Value, class Case>
void expect_column(const std::vector<Value>& found, const std::vector<Case>& cases, Value Case::*member) {
  for (std::size_t i = 0; i < cases.size(); ++i)
    ASSERT_TRUE(found[i] == cases[i].*member) << i << ": " << cases[i].name;
}

class TunedOperations : public EveryCurve {
 protected:
  template <class Check>
  void on_every_path(Check check) const {
    for (const Path& path : given.paths) {
      SCOPED_TRACE(path.name());
      check(*open_operations(given.subject, path.pace, path.isa, Points::any));
    }
  }
};

TEST_P(TunedOperations, BaseMul) {
  const auto cases = generator_cases(given);
  on_every_path([&](Operations& operations) {
    std::vector<Point> products(cases.size(), Point::infinity());
    auto statuses = unset_statuses(cases);
    operations.base_mul(column<Natural>(cases, &ProductCase::k), products, statuses);
    expect_column(products, cases, &ProductCase::product);
    expect_column(statuses, cases, &ProductCase::status);
  });
}

TEST_P(TunedOperations, ScalarMul) {
  const auto cases = point_cases(given);
  on_every_path([&](Operations& operations) {
    std::vector<Point> products(cases.size(), {Natural(1), Natural(1), true});
    auto statuses = unset_statuses(cases);
    operations.scalar_mul(column<Natural>(cases, &ProductCase::k), column<Point>(cases, &ProductCase::point),
                          products, statuses);
    expect_column(products, cases, &ProductCase::product);
    expect_column(statuses, cases, &ProductCase::status);
  });
}

TEST_P(TunedOperations, Sign) {
  for (const Scheme scheme : {Scheme::ecdsa, Scheme::gost, Scheme::sm2}) {
    SCOPED_TRACE(scheme_names[static_cast<int>(scheme)]);
    const auto cases = sign_cases(given, scheme);
    on_every_path([&](Operations& operations) {
      std::vector<Signature> signatures(cases.size(), {Natural(1), Natural(1)});
      auto statuses = unset_statuses(cases);
      operations.sign(scheme, column<Natural>(cases, &SignCase::key),
                      column<Digest>(cases, &SignCase::digest), column<Natural>(cases, &SignCase::nonce),
                      signatures, statuses);
      expect_column(signatures, cases, &SignCase::signature);
      expect_column(statuses, cases, &SignCase::status);
    });
  }
}

TEST_P(TunedOperations, Verify) {
  for (const Scheme scheme : {Scheme::ecdsa, Scheme::gost, Scheme::sm2}) {
    SCOPED_TRACE(scheme_names[static_cast<int>(scheme)]);
    const auto cases = verify_cases(given, scheme);
    on_every_path([&](Operations& operations) {
      auto statuses = unset_statuses(cases);
      operations.verify(scheme, column<Point>(cases, &VerifyCase::key),
                        column<Digest>(cases, &VerifyCase::digest),
                        column<Signature>(cases, &VerifyCase::signature), statuses);
      expect_column(statuses, cases, &VerifyCase::status);
    });
  }
}

TEST_P(TunedOperations, Validate) {
  const auto cases = key_cases(given);
  on_every_path([&](Operations& operations) {
    auto statuses = unset_statuses(cases);
    operations.validate(column<Point>(cases, &KeyCase::key), statuses);
    expect_column(statuses, cases, &KeyCase::status);
  });
}

TEST_P(TunedOperations, TakesNoItemsAndRefusesSpansOfUnequalLength) {
  on_every_path([&](Operations& operations) {
    const std::vector<Natural> k(2, Natural(1));
    std::vector<Point> products(1);
    std::vector<Status> statuses(2);
    EXPECT_NO_THROW(operations.base_mul({}, {}, {}));
    EXPECT_THROW(operations.base_mul(k, products, statuses), std::invalid_argument);
    EXPECT_THROW(operations.verify(Scheme::eddsa, {}, {}, {}, {}), std::invalid_argument);
    EXPECT_THROW(operations.validate(products, statuses), std::invalid_argument);
  });
}

INSTANTIATE_TEST_SUITE_P(, TunedOperations, EveryCurve::cases(), EveryCurve::name);

TEST(TunedOperationsDeathTest, AnInstructionSetAboveTheCapIsRefused) {
  const auto open_under_cap = [] {
    setenv("ECBENCH_ISA", "portable", 1);
    try {
      open_single(CurveId::p256, Isa::adx);
    } catch (const std::invalid_argument& error) {
      std::fputs(error.what(), stderr);
      std::_Exit(2);
    }
  };
  EXPECT_EXIT(open_under_cap(), testing::ExitedWithCode(2), "does not allow adx");
}

}  // namespace
}  // namespace ecbench::tuned::test
