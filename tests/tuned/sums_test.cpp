#include <gtest/gtest.h>

#include "core/tuned/curves.hpp"
#include "tests/tuned/fixture.hpp"
#include "tests/tuned/workbench.hpp"

namespace ecbench::tuned::test {
namespace {

/// Points whose logarithms are known, so that one product checks a sum.
struct Terms {
  std::vector<Natural> scalars;
  std::vector<Point> points;
  mpz_class logarithm;

  void add(const mpz_class& k, const mpz_class& d, const Point& point) {
    scalars.push_back(to_natural(k));
    points.push_back(point);
    logarithm += k * d;
  }
};

class TunedSums : public EveryCurve {
 protected:
  template <class Check>
  void on_every_path(Check check, Points points = Points::of_order_n) const {
    const Isa words = given.paths[0].isa;
    for (const Path& path : given.paths) {
      SCOPED_TRACE(path.name());
      const bool in_lanes = path.pace == Pace::in_lanes;
      if (path.isa != Isa::avx2 || (!in_lanes && words == Isa::avx2))
        check(*open_sums(given.subject, in_lanes ? words : path.isa, points,
                         in_lanes ? std::optional(path.isa) : std::nullopt));
    }
  }

  void expect_sum(Sums& sums, const Terms& terms) const {
    Point result{Natural(1), Natural(1)};
    ASSERT_EQ(sums.set_points(terms.points), Status::ok);
    ASSERT_EQ(sums.sum(terms.scalars, result), Status::ok);
    EXPECT_TRUE(result == bench.times(mod(terms.logarithm, n))) << terms.points.size() << " terms";
  }

  Terms random_terms(int count) {
    const mpz_class step = bench.scalar();
    const Point stride = bench.times(step);
    Terms terms;
    Point point = bench.curve.generator();
    for (int i = 0; i < count; ++i, point = bench.plus(point, stride))
      terms.add(bench.scalar(), 1 + i * step, point);
    return terms;
  }

  Workbench bench{given};
  const mpz_class& n = bench.curve.n;
};

TEST_P(TunedSums, AreRightAtEachSizeOnOneObject) {
  std::vector<Terms> all;
  for (const int count : {1, 0, 2, 150, 9}) all.push_back(random_terms(count));
  on_every_path([&](Sums& sums) {
    for (const Terms& terms : all) expect_sum(sums, terms);
  });
}

TEST_P(TunedSums, TakeEqualOppositeAndNeutralPointsAndTheEndsOfTheRange) {
  const mpz_class k = bench.scalar();
  const Point p = bench.times(5), minus_p = bench.minus(p);
  Terms equal, cancelling, mixed = random_terms(5);
  for (int i = 0; i < 21; ++i) {
    equal.add(k, 5, p);
    cancelling.add(k, i % 2 == 0 ? 5 : -5, i % 2 == 0 ? p : minus_p);
    mixed.add(i % 3 == 0 ? mpz_class(i / 3) : mpz_class(n - i), i % 2 * 5,
              i % 2 == 0 ? Point::infinity() : p);
  }
  cancelling.add(n - k, 5, p);
  on_every_path([&](Sums& sums) {
    for (const Terms* terms : {&equal, &cancelling, &mixed}) expect_sum(sums, *terms);
  });
}

TEST_P(TunedSums, AreRightOrRefusedForPointsOfOtherOrders) {
  std::vector<Point> points{bench.times(3)};
  for (const Point& small : bench.small_points())
    points.insert(points.end(), {small, small, bench.plus(small, points[0])});
  const mpz_class k = bench.scalar() | 1;
  Point total = Point::infinity();
  for (const Point& point : points) total = bench.plus(total, point);
  const bool taken = bench.takes(points.back());
  const Point expected = taken ? bench.times(k, total) : Point{};
  on_every_path(
      [&](Sums& sums) {
        Point result;
        EXPECT_EQ(sums.set_points(points), taken ? Status::ok : Status::bad_point);
        EXPECT_EQ(sums.sum(std::vector(points.size(), to_natural(k)), result),
                  taken ? Status::ok : Status::bad_point);
        EXPECT_TRUE(result == expected);
      },
      Points::any);
}

TEST_P(TunedSums, RefuseBadInput) {
  const Point g = bench.curve.generator();
  on_every_path([&](Sums& sums) {
    Point result;
    EXPECT_EQ(sums.set_points(std::vector{g, Point{g.x, to_natural(bench.curve.gy + 1)}}), Status::bad_point);
    EXPECT_EQ(sums.set_points(std::vector{g, g}), Status::ok);
    EXPECT_EQ(sums.sum(std::vector{Natural(1), to_natural(n)}, result), Status::bad_scalar);
    EXPECT_THROW(sums.sum(std::vector{Natural(1)}, result), std::invalid_argument);
  });
}

INSTANTIATE_TEST_SUITE_P(, TunedSums, EveryCurve::cases(), EveryCurve::name);

class LargeTunedSums : public TunedSums {};

// The windows no longer fit the buckets at once. With one scalar for all, every point falls into the same
// bucket.
TEST_P(LargeTunedSums, FillManyRoundsOfAdditions) {
  const Terms terms = random_terms(2500);
  Terms alike;
  for (int i = 0; i < 2500; ++i) alike.add(n / 3, 1, bench.curve.generator());
  const auto sums = open_sums(given.subject.id);
  expect_sum(*sums, terms);
  expect_sum(*sums, alike);
}

INSTANTIATE_TEST_SUITE_P(, LargeTunedSums, testing::Values("P-192", "secp256k1"), EveryCurve::name);

}  // namespace
}  // namespace ecbench::tuned::test
