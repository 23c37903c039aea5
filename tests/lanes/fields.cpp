#include <functional>
#include <random>

#include "core/field/mpz.hpp"
#include "core/tuned/lanes/dispatch.hpp"
#include "tests/lanes/fixture.hpp"
#include "tests/lanes/probe/probe.hpp"

namespace ecbench::tuned::lanes {
namespace {

using Expected = std::function<mpz_class(const mpz_class&, const mpz_class&)>;

/// One field in one lane type, beside GMP.
class Trial {
 public:
  Trial(const Probe& probe, const Natural& modulus)
      : probe(probe), layout_(*probe.layout), modulus_(to_mpz(modulus)) {}

  void compare(const Operation& operation, const Expected& expected, bool least_residue = false) {
    for (int round = 0; round < 60; ++round) {
      LaneLimbs a, b, result;
      for (int lane = 0; lane < probe.lanes; ++lane) {
        const int sample = round * probe.lanes + lane;
        draw(a[lane], operation.a, sample % kinds);
        draw(b[lane], operation.b, sample / kinds % kinds);
      }
      operation.run(result, a, b);
      for (int lane = 0; lane < probe.lanes; ++lane) {
        const mpz_class got = value(result[lane]);
        ASSERT_EQ(least_residue ? got : mod(got, modulus_),
                  mod(expected(value(a[lane]), value(b[lane])), modulus_))
            << "round " << round << ", lane " << lane;
        for (int i = 0; i < layout_.limb_count; ++i) ASSERT_LE(result[lane][i], limit(operation.result, i));
      }
    }
  }

  /// 1/R in Montgomery form, and otherwise 1.
  mpz_class scale() const {
    return layout_.fold != 0 ? 1 : inverse(mpz_class(1) << layout_.limb_bits * layout_.limb_count, modulus_);
  }

  const Probe probe;

 private:
  static constexpr int kinds = 5;

  std::uint64_t limit(Bound bound, int i) const { return i < layout_.top() ? bound.limb : bound.top; }

  /// All limbs at the bound; all 0; each at either end; uniform; or within 1 of a multiple of the modulus.
  void draw(std::uint64_t* limbs, Bound bound, int kind) {
    const mpz_class near_multiple = modulus_ * (1 + random_() % 3) + random_() % 3 - 1;
    for (int i = 0; i < layout_.limb_count; ++i) {
      const std::uint64_t most = limit(bound, i);
      const std::uint64_t digit = mpz_class(near_multiple >> layout_.limb_bits * i).get_ui() & layout_.mask;
      const std::uint64_t choices[kinds]{most, 0, random_() % 2 * most, random_() % (most + 1),
                                         std::min(digit, most)};
      limbs[i] = choices[kind];
    }
  }

  mpz_class value(const std::uint64_t* limbs) const {
    mpz_class sum;
    for (int i = layout_.top(); i >= 0; --i) sum = (sum << layout_.limb_bits) + limbs[i];
    return sum;
  }

  const Layout& layout_;
  mpz_class modulus_;
  std::mt19937_64 random_{1};
};

class LaneFields : public EveryLaneType {
 protected:
  static Trial prime() {
    return {with_lane_type(isa(), []<class L>(std::type_identity<L>) { return probe_prime<L>(id()); }),
            parameters(id()).p};
  }

  static Trial order() {
    return {with_lane_type(isa(), []<class L>(std::type_identity<L>) { return probe_order<L>(id()); }),
            parameters(id()).n};
  }
};

TEST_P(LaneFields, MultiplyTheWidestOperands) {
  for (Trial trial : {prime(), order()}) {
    const mpz_class scale = trial.scale();
    trial.compare(trial.probe.product, [&](auto& a, auto& b) -> mpz_class { return a * b * scale; });
  }
}

TEST_P(LaneFields, SquareTheWidestOperands) {
  Trial trial = prime();
  const mpz_class scale = trial.scale();
  trial.compare(trial.probe.square, [&](auto& a, auto& /*b*/) -> mpz_class { return a * a * scale; });
}

TEST_P(LaneFields, SubtractAndTrimLongSums) {
  Trial trial = prime();
  trial.compare(trial.probe.difference, [](auto& a, auto& b) -> mpz_class { return a - b; });
}

TEST_P(LaneFields, FindTheLeastResidue) {
  for (Trial trial : {prime(), order()}) {
    trial.compare(
        trial.probe.canonical, [](auto& a, auto& /*b*/) { return a; }, true);
  }
}

INSTANTIATE_TEST_SUITE_P(, LaneFields, EveryLaneType::cases(), EveryLaneType::name);

TEST(LaneBounds, RefuseWhatCouldOverflow) {
  const Layout narrow = make_layout(32, parameters(CurveId::p256).p);
  const Bound carried{narrow.mask, narrow.mask};
  const Bound tripled{3 * narrow.mask, narrow.mask};
  EXPECT_TRUE(multipliable(narrow, tripled, carried));
  EXPECT_FALSE(multipliable(narrow, tripled, tripled));  // 9 limbs of 9 * 2^58

  const Layout split = make_layout(52, parameters(CurveId::p256).p);
  EXPECT_FALSE(multipliable(split, {split.mask + 1, 0}, {1, 1}));
  const Bound half_full{std::uint64_t{1} << 63, 0};
  EXPECT_THROW(sum_bound(half_full, half_full), std::overflow_error);
}

}  // namespace
}  // namespace ecbench::tuned::lanes
