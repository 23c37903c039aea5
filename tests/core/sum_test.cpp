#include <gtest/gtest.h>

#include <cstdlib>
#include <random>

#include "core/counts.hpp"
#include "core/curve/reference.hpp"
#include "core/curve/system.hpp"
#include "tests/core/curves.hpp"

namespace {
std::size_t allocations = 0;
}

// These count the whole program's allocations.
void* operator new(std::size_t size) {
  ++allocations;
  if (void* memory = std::malloc(size + 1)) return memory;
  throw std::bad_alloc();
}
void* operator new(std::size_t size, const std::nothrow_t&) noexcept { return std::malloc(size + 1); }
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }

namespace ecbench {
namespace {

/// Every method with each of `widths` that it takes. 0 stands for the default, and for having none.
std::vector<SumOptions> sum_spread(std::size_t terms, const std::vector<int>& widths) {
  std::vector<SumOptions> spread;
  for (const SumInfo& method : sum_methods()) {
    for (const int width : widths) {
      if (width == 0 || (width >= method.window.least && width <= method.window.most))
        spread.push_back({std::string(method.name), terms, width});
    }
  }
  return spread;
}

/// A sum on a toy curve, judged by the table of its group law.
class ToySum {
 public:
  ToySum(const ToyCurve& toy, const Configuration& configuration)
      : toy_(toy), calculator_(toy.curve, backend(), configuration, Products::many) {}

  void set_points(const std::vector<std::size_t>& positions) {
    positions_ = positions;
    std::vector<Point> points;
    points.reserve(positions.size());
    for (const std::size_t position : positions) points.push_back(toy_.points[position]);
    calculator_.set_terms(points);
  }

  testing::AssertionResult is_right(const std::vector<std::size_t>& scalars) {
    std::size_t sum = 0;
    naturals_.resize(scalars.size());
    for (std::size_t i = 0; i < scalars.size(); ++i) {
      sum = toy_.sums[sum][toy_.multiple(scalars[i], positions_[i])];
      naturals_[i].words[0] = scalars[i];
    }
    if (calculator_.multi_mul(naturals_) == toy_.points[sum]) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "scalars " << testing::PrintToString(scalars) << ", points "
                                       << testing::PrintToString(positions_);
  }

 private:
  const ToyCurve& toy_;
  Calculator calculator_;
  std::vector<std::size_t> positions_;
  std::vector<Natural> naturals_;
};

template <class Visit>
void for_each_sum(const ToyCurve& toy, const std::vector<std::string>& systems,
                  const std::vector<SumOptions>& spread, Visit visit) {
  for (const std::string& system : systems) {
    if (system_refusal(toy.curve, system, "cheapest")) continue;
    for (const SumOptions& options : spread) {
      SCOPED_TRACE(toy.curve.name + ", " + system + ", " + options.name + " " +
                   std::to_string(options.window));
      ToySum sum(toy, {.coordinates = system, .sum = options});
      visit(sum, toy.domain(system));
    }
  }
}

std::vector<std::string> systems_that_add() {
  std::vector<std::string> names;
  for (const Described& system : system_names()) names.push_back(system.name);
  return names;
}

TEST(Sums, OneTermWithAllPointsAndScalars) {
  const ToyCurve& toy = toy_curves()[0];
  for_each_sum(toy, {"affine", "jacobian"}, sum_spread(1, {0, 1, 2, 4}),
               [&](ToySum& sum, const auto& domain) {
                 for (const std::size_t point : domain) {
                   sum.set_points({point});
                   for (std::size_t k = 0; k <= toy.points.size() + 4; ++k) ASSERT_TRUE(sum.is_right({k}));
                 }
               });
}

/// Equal scalars put the two points into one bucket in every window, and u + v = 2^w does so with opposite
/// signs. The curves have points of order 2, 3 and 4, and one with x = 0.
TEST(Sums, TwoTermsWithAllPairsOfPoints) {
  for (const std::size_t index : {0, 7}) {
    const ToyCurve& toy = toy_curves()[index];
    const std::size_t last = toy.points.size() - 1;
    for_each_sum(toy, {"affine", "jacobian"}, sum_spread(2, {0, 3}), [&](ToySum& sum, const auto& domain) {
      for (const std::size_t p : domain) {
        for (const std::size_t q : domain) {
          sum.set_points({p, q});
          ASSERT_TRUE(sum.is_right({last, last}));
          ASSERT_TRUE(sum.is_right({3, 5}));
        }
      }
    });
  }
}

TEST(Sums, TwoTermsWithAllPairsOfScalars) {
  const ToyCurve& toy = toy_curves()[7];
  const std::size_t n = toy.points.size(), g = toy.position(toy.curve.generator());
  for_each_sum(toy, {"affine", "jacobian"}, sum_spread(2, {0, 1, 3}), [&](ToySum& sum, const auto&) {
    for (const std::size_t multiple : {std::size_t{1}, n - 1, std::size_t{7}}) {
      sum.set_points({g, toy.multiple(multiple, g)});
      for (std::size_t u = 0; u <= n; ++u) {
        for (std::size_t v = 0; v <= n; ++v) ASSERT_TRUE(sum.is_right({u, v}));
      }
    }
  });
}

/// With more terms than points, buckets meet equal and opposite points all the time. 700 terms overflow a
/// batch of affine additions.
TEST(Sums, ManyTermsInEverySystemOnEveryToyCurve) {
  std::mt19937_64 random(1);
  for (const ToyCurve& toy : toy_curves()) {
    for (const std::size_t terms : {5, 700}) {
      const auto spread = terms == 5 ? sum_spread(terms, {0, 1, 2, 3, 5}) : sum_spread(terms, {0});
      for_each_sum(toy, systems_that_add(), spread, [&](ToySum& sum, const auto& domain) {
        for (std::size_t trial = 0; trial < (terms == 5 ? 20 : 2); ++trial) {
          std::vector<std::size_t> points(terms), scalars(terms, random() % 64);
          std::ranges::generate(points, [&] { return domain[random() % domain.size()]; });
          if (trial % 2 == 0) std::ranges::generate(scalars, [&] { return random() % 1024 >> random() % 8; });
          sum.set_points(points);
          ASSERT_TRUE(sum.is_right(scalars));
        }
      });
    }
  }
}

/// Bos and Coster's plain rule would never end on these.
TEST(Sums, ScalarsAtTheEndsAndOfVeryUnequalSize) {
  const Curve& curve = standard_curve("P-192");
  const mpz_class longest = (mpz_class(1) << Natural::max_bits) - 1, word = mpz_class(1) << 64;
  const std::vector<std::array<mpz_class, 3>> cases{
      {0, 0, 0},           {curve.n - 1, 1, 0},          {curve.n, curve.n + 1, curve.n - 1},
      {longest, 2, word},  {longest, longest, 1},        {word * word, word * word - 1, word - 1},
      {1, word, curve.gx}, {curve.gx, curve.gy, curve.b}};
  const std::array<mpz_class, 3> logarithms{1, curve.b, curve.gy};
  std::array<Point, 3> points;
  for (std::size_t i = 0; i < 3; ++i)
    points[i] = reference::multiply(curve, logarithms[i], curve.generator());
  for (const auto& k : cases) {
    const Point expected = reference::multiply(
        curve, (k[0] * logarithms[0] + k[1] * logarithms[1] + k[2] * logarithms[2]) % curve.n,
        curve.generator());
    for (const char* system : {"affine", "jacobian"}) {
      for (const SumOptions& options : sum_spread(3, {0, 1, 2, 6, 8, 11})) {
        if (options.name != "pippenger" && options.window > 6) continue;
        Calculator calculator(curve, backend(), {.coordinates = system, .sum = options}, Products::many);
        calculator.set_terms(points);
        ASSERT_EQ(calculator.multi_mul(std::array{to_natural(k[0]), to_natural(k[1]), to_natural(k[2])}),
                  expected)
            << system << ", " << options.name << " " << options.window << ": " << k[0] << ", " << k[1];
      }
    }
  }
}

TEST(Sums, AllocateNothing) {
  const Curve& curve = standard_curve("P-192");
  std::vector<Point> points{curve.generator()};
  std::vector<Natural> scalars{to_natural((mpz_class(1) << Natural::max_bits) - 1)};
  while (points.size() < 40) {
    points.push_back(reference::add(curve, points.back(), points[points.size() / 2]));
    scalars.push_back(points.back().x);
  }
  for (const char* system : {"affine", "jacobian"}) {
    for (const SumOptions& options : sum_spread(points.size(), {0})) {
      const std::size_t at_first = allocations;
      Calculator calculator(curve, backend(), {.coordinates = system, .sum = options}, Products::many);
      calculator.set_terms(points);
      const std::size_t before = allocations;
      calculator.multi_mul(scalars);
      EXPECT_GT(before, at_first);
      EXPECT_EQ(allocations, before) << system << ", " << options.name;
    }
  }
}

double multiplications(const FieldCounts& counts) { return counts.mul + 0.8 * counts.sqr + 100 * counts.inv; }

double counted(const Configuration& configuration) {
  const int samples = configuration.sum.terms < 8 ? 8 : 1;
  return multiplications(
      count_product(standard_curve("P-256"), configuration, Products::many, samples).product);
}

TEST(Sums, EstimatesAreNearTheCountsAndDefaultWindowsNearTheBest) {
  for (const char* system : {"affine", "jacobian"}) {
    for (const std::size_t terms : {1, 4, 50, 1000}) {
      for (const SumOptions& options : sum_spread(terms, {0})) {
        if (options.name == "separate" && terms > 50) continue;
        SCOPED_TRACE(std::string(system) + ", " + options.name + ", " + std::to_string(terms));
        Configuration configuration{.coordinates = system, .sum = options};
        const double cost = counted(configuration);
        EXPECT_NEAR(multiplications(estimate_sum(standard_curve("P-256"), configuration)) / cost, 1, 0.2);
        const int best = best_window(options.name, {terms, 256, system == std::string("affine")});
        for (const SumOptions& other : sum_spread(terms, {best - 1, best + 1})) {
          configuration.sum = other;
          if (other.name != options.name) continue;
          EXPECT_GT(counted(configuration), 0.95 * cost) << other.window;
        }
      }
    }
  }
}

TEST(Sums, AffineBucketsShareTheirInversions) {
  const Configuration configuration{.coordinates = "affine", .sum = {"pippenger", 4096, 8}};
  const FieldCounts counts = count_product(standard_curve("P-256"), configuration, Products::many, 1).product;
  // Each addition has one square and five products, and each of at most 256 doublings two of both.
  const double additions = counts.sqr - 2 * 256;
  EXPECT_NEAR(additions, 32.5 * 4096 + 32 * 128, 1000);
  EXPECT_NEAR(counts.mul / additions, 5, 0.02);
  EXPECT_LT(counts.inv, 256 + additions / 300);
}

TEST(Sums, WhatCannotBeIsRefused) {
  const Curve& curve = standard_curve("P-192");
  const auto size = [&](const SumOptions& sum) {
    return table_size(curve, backend(), {.sum = sum}, Products::many);
  };
  EXPECT_EQ(size({"straus", max_terms, 5}).points, 9U * max_terms);
  for (const SumOptions& sum :
       {SumOptions{"straus", 0}, {"straus", max_terms + 1}, {"straus", 2, 1}, {"yao", 2}})
    EXPECT_THROW(size(sum), std::invalid_argument);
  Calculator calculator(curve, backend(), {.sum = {.terms = 2}}, Products::many);
  EXPECT_THROW(calculator.multi_mul(std::array<Natural, 3>()), std::invalid_argument);
}

}  // namespace
}  // namespace ecbench
