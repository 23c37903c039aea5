#include <gtest/gtest.h>

#include <set>

#include "core/counts.hpp"
#include "core/curve/endomorphism.hpp"
#include "core/curve/reference.hpp"
#include "core/curve/system.hpp"
#include "core/scalar/splitter.hpp"
#include "tests/core/curves.hpp"

namespace ecbench {
namespace {

const std::vector<ToyCurve>& glv_toys() {
  static const std::vector<ToyCurve> toys{
      toy_curve(13, 0, 2),  // j = 0, prime order above p
      toy_curve(31, 0, 5),  // with the points of order 3 that have x = 0
      toy_curve(61, 0, 5),  // with a Hessian model
      toy_curve(29, 8, 0),  // j = 1728, with (0, 0) of order 2
      toy_curve(61, 1, 0),  // with a twisted Edwards model
      toy_curve(37, 3, 0),  // with an Edwards model
  };
  return toys;
}

std::vector<std::size_t> subgroup(const ToyCurve& toy) {
  std::vector<std::size_t> points;
  for (std::size_t i = 0; i < toy.points.size(); ++i) {
    if (toy.multiple(toy.curve.n.get_ui(), i) == 0) points.push_back(i);
  }
  return points;
}

std::vector<std::string> systems_of(const Curve& curve) {
  std::vector<std::string> names;
  for (const Described& system : system_names()) {
    if (!system_refusal(curve, system.name, "cheapest")) names.push_back(system.name);
  }
  return names;
}

void expect_splits(const mpz_class& n, const mpz_class& lambda, const std::vector<mpz_class>& scalars) {
  for (const Signs signs : {Signs::any, Signs::none}) {
    const Splitter splitter(n, lambda, signs);
    ASSERT_LE(splitter.bits(), (bit_length(n) + 1) / 2 + (signs == Signs::any ? 1 : 2)) << n;
    for (const mpz_class& k : scalars) {
      const Halves halves = splitter.split(to_natural(k));
      const auto half = [&](int i) -> mpz_class {
        return to_mpz(halves.magnitudes[i]) * (halves.negative[i] ? -1 : 1);
      };
      ASSERT_EQ(mod(half(0) + half(1) * lambda - k, n), 0) << n << ": " << k;
      ASSERT_LE(std::max(bit_length(half(0)), bit_length(half(1))), splitter.bits()) << n << ": " << k;
      ASSERT_FALSE(signs == Signs::none && (half(0) < 0 || half(1) < 0)) << n << ": " << k;
    }
  }
}

TEST(Glv, HalvesAreShortAndGiveBackTheScalarForOrdersOfEverySize) {
  gmp_randclass random(gmp_randinit_mt);
  for (const int bits : {4, 8, 62, 64, 65, 126, 127, 128, 129, 254, 255, 256, 257, 384, 512, 576, 769}) {
    for (const int a : {0, 1}) {
      // Of the curve, only n, the kind of j and p modulo 12 matter here.
      Curve curve{.p = 13, .a = a, .n = (mpz_class(1) << (bits - 1)) + random.get_z_bits(bits - 2), .h = 1};
      while (curve.n % 12 != 1 || mpz_probab_prime_p(curve.n.get_mpz_t(), 20) == 0) ++curve.n;
      std::vector<mpz_class> scalars;
      for (int i = 0; i < 300; ++i) scalars.insert(scalars.end(), {i, abs(curve.n + 150 - i)});
      for (int length = 1; length <= Natural::max_bits; ++length) {
        scalars.insert(scalars.end(), {(mpz_class(1) << length) - 1, random.get_z_bits(length)});
      }
      expect_splits(curve.n, eigenvalue(curve), scalars);
    }
  }
}

TEST(Glv, TheConstantsOfSecp256k1AreThePublishedOnes) {
  // Finney's, which libsecp256k1 uses.
  const Curve& curve = standard_curve("secp256k1");
  EXPECT_EQ(to_natural(eigenvalue(curve)),
            from_hex("5363ad4cc05c30e0a5261c028812645a122e22ea20816678df02967c1b23bd72"));
  EXPECT_EQ(find_endomorphism(curve).c,
            from_hex("7ae96a2b657c07106e64479eac3434e99cf0497512f58995c1396c28719501ee"));
  EXPECT_EQ(Splitter(curve.n, eigenvalue(curve)).bits(), 128);
}

TEST(Glv, EveryMethodAndSystemOnAllSubgroupPointsAndScalarsOfToyCurves) {
  std::set<std::string> tried;
  for (const ToyCurve& toy : glv_toys()) {
    for (const std::string& system : systems_of(toy.curve)) {
      tried.insert(system);
      for (const MethodOptions& method : method_spread({1, 2, 3})) {
        if (halves_refusal(method.name)) continue;
        Calculator calculator(toy.curve, backend(), {.coordinates = system, .key = method, .glv = true},
                              Products::key);
        for (const std::size_t point : subgroup(toy)) {
          calculator.prepare(toy.points[point]);
          for (std::size_t k = 0; k <= toy.curve.n.get_ui() + 3; ++k) {
            if (calculator.scalar_mul(Natural(k)) == toy.points[toy.multiple(k, point)]) continue;
            FAIL() << toy.curve.name << ", " << system << ", " << method << ": " << k << " * "
                   << toy.points[point];
          }
        }
      }
    }
  }
  for (const char* system :
       {"affine", "xyzz", "complete", "edwards", "twisted-edwards", "extended-hessian"}) {
    EXPECT_TRUE(tried.contains(system)) << system;
  }
}

TEST(Glv, EveryJointAndSystemOnAllPairsOfScalarsOfToyCurves) {
  for (const ToyCurve& toy : glv_toys()) {
    const std::size_t n = toy.curve.n.get_ui(), generator = toy.position(toy.curve.generator());
    for (const std::string& system : systems_of(toy.curve)) {
      for (const JointInfo& joint : joints()) {
        for (const int width : {2, 3}) {
          const Configuration configuration{.coordinates = system,
                                            .base = {"wnaf", width, 1, width == 3},
                                            .key = {.table_timed = width == 2},
                                            .joint = std::string(joint.name),
                                            .glv = true};
          Calculator calculator(toy.curve, backend(), configuration, Products::both);
          // Q = G, -G and the image of G make sums meet equal and opposite points.
          for (const std::size_t d : {std::size_t{1}, n - 1, eigenvalue(toy.curve).get_ui()}) {
            calculator.prepare(toy.points[toy.multiple(d, generator)]);
            for (std::size_t u = 0; u < n; ++u) {
              for (std::size_t v = 0; v < n; ++v) {
                if (calculator.double_mul(Natural(u), Natural(v)) ==
                    toy.points[toy.multiple(u + v * d, generator)])
                  continue;
                FAIL() << toy.curve.name << ", " << system << ", " << joint.name << " " << width << ": " << u
                       << " + " << v << " * " << d;
              }
            }
          }
        }
      }
    }
  }
}

TEST(Glv, EverySumAndSystemOnAllPairsOfScalarsOfToyCurves) {
  for (const ToyCurve& toy : glv_toys()) {
    const std::size_t n = toy.curve.n.get_ui(), generator = toy.position(toy.curve.generator());
    for (const std::string& system : systems_of(toy.curve)) {
      for (const SumInfo& sum : sum_methods()) {
        const SumOptions options{std::string(sum.name), 2, 3};
        Calculator calculator(toy.curve, backend(), {.coordinates = system, .sum = options, .glv = true},
                              Products::many);
        // With the image of G, a half of each term meets an equal point in its bucket. d = 0 gives O.
        for (const std::size_t d : {std::size_t{0}, n - 1, eigenvalue(toy.curve).get_ui()}) {
          calculator.set_terms(std::array{toy.points[generator], toy.points[toy.multiple(d, generator)]});
          for (std::size_t u = 0; u <= n; ++u) {
            for (std::size_t v = 0; v <= n; ++v) {
              if (calculator.multi_mul(std::array{Natural(u), Natural(v)}) ==
                  toy.points[toy.multiple(u + v * d, generator)])
                continue;
              FAIL() << toy.curve.name << ", " << system << ", " << sum.name << ": " << u << " + " << v
                     << " * " << d;
            }
          }
        }
      }
    }
  }
}

TEST(Glv, SumsLoseHalfTheirDoublingsAndAreEstimatedNearTheirCounts) {
  const Curve& curve = standard_curve("secp256k1");
  const auto cost = [](const FieldCounts& counts) {
    return counts.mul + 0.8 * counts.sqr + 100 * counts.inv;
  };
  for (const SumInfo& sum : sum_methods()) {
    const Configuration configuration{.sum = {std::string(sum.name), 20}, .glv = true};
    const double counted = cost(count_product(curve, configuration, Products::many, 2).product);
    EXPECT_NEAR(cost(estimate_sum(curve, configuration)) / counted, 1, 0.2) << sum.name;
  }
  const auto squares = [&](bool glv) {
    return count_product(curve, {.sum = {"straus", 1, 5}, .glv = glv}, Products::many, 100).product.sqr;
  };
  EXPECT_NEAR((squares(false) - squares(true)) / 5, 128, 3);
}

TEST(Glv, EveryMethodJointAndSumOnEdgeScalarsOfSecp256k1) {
  const Curve& curve = standard_curve("secp256k1");
  const mpz_class lambda = eigenvalue(curve);
  const std::vector<mpz_class> scalars{0,
                                       1,
                                       2,
                                       lambda,
                                       lambda + 1,
                                       curve.n - lambda,
                                       curve.n / 2,
                                       curve.n - 1,
                                       curve.n,
                                       curve.n + 1,
                                       curve.gx,
                                       mpz_class(1) << 128,
                                       (mpz_class(1) << Natural::max_bits) - 1};
  const Point key = reference::multiply(curve, 5, curve.generator());
  for (const mpz_class& k : scalars) {
    const Point product = reference::multiply(curve, k, curve.generator());
    for (const MethodOptions& method : method_spread({1, 2, 5, 8})) {
      if (halves_refusal(method.name)) continue;
      Calculator calculator(curve, backend(), {.base = method, .glv = true}, Products::base);
      calculator.prepare({});
      ASSERT_EQ(calculator.base_mul(to_natural(k)), product) << method << ": " << k;
    }
    const Point sum = reference::multiply(curve, k + 5 * curve.gy, curve.generator());
    for (const JointInfo& joint : joints()) {
      Calculator calculator(curve, backend(),
                            {.base = {"wnaf", 3}, .joint = std::string(joint.name), .glv = true},
                            Products::both);
      calculator.prepare(key);
      ASSERT_EQ(calculator.double_mul(to_natural(k), to_natural(curve.gy)), sum) << joint.name << ": " << k;
    }
    for (const SumInfo& method : sum_methods()) {
      Calculator calculator(curve, backend(), {.sum = {std::string(method.name), 2}, .glv = true},
                            Products::many);
      calculator.set_terms(std::array{curve.generator(), key});
      ASSERT_EQ(calculator.multi_mul(std::array{to_natural(k), to_natural(curve.gy)}), sum)
          << method.name << ": " << k;
    }
  }
}

TEST(Glv, PointsOutsideTheSubgroupAreRefused) {
  for (const ToyCurve& toy : glv_toys()) {
    Calculator calculator(toy.curve, backend(), {.glv = true}, Products::key);
    Calculator sums(toy.curve, backend(), {.glv = true}, Products::many);
    for (std::size_t point = 0; point < toy.points.size(); ++point) {
      if (toy.multiple(toy.curve.n.get_ui(), point) == 0) continue;
      EXPECT_THROW(calculator.prepare(toy.points[point]), std::invalid_argument) << toy.points[point];
      EXPECT_THROW(sums.set_terms({&toy.points[point], 1}), std::invalid_argument) << toy.points[point];
    }
  }
}

TEST(Glv, CurvesAndMethodsThatCannotSplitAreRefusedWithTheReason) {
  const auto refusal = [](const Curve& curve, const char* method = "wnaf") -> std::string {
    try {
      const Calculator calculator(curve, backend(), {.key = {method}, .glv = true}, Products::key);
    } catch (const std::invalid_argument& fault) {
      return fault.what();
    }
    return "";
  };
  EXPECT_EQ(refusal(standard_curve("P-256")), "no endomorphism for glv: j is neither 0 nor 1728");
  EXPECT_EQ(refusal(toy_curve(29, 0, 3).curve), "no endomorphism for glv: j = 0, but p is not 1 mod 3");
  EXPECT_EQ(refusal(toy_curve(43, 1, 0).curve), "no endomorphism for glv: j = 1728, but p is not 1 mod 4");
  EXPECT_EQ(refusal(toy_curve(43, 0, 3).curve),
            "glv needs a single subgroup of order n, but n divides the cofactor");
  EXPECT_EQ(refusal(toy_curve(7, 0, 1).curve), "glv needs n > 3: the endomorphism fixes this base point");
  EXPECT_EQ(refusal(standard_curve("secp256k1"), "naf"),
            "naf cannot share its doublings between the two halves of glv");
}

TEST(Glv, HalfTheDoublingsGoAndEachImageCostsOneProduct) {
  const auto counts = [](bool glv) {
    return count_product(standard_curve("secp256k1"), {.key = {"wnaf", 6, 1, false}, .glv = glv},
                         Products::key, 200);
  };
  const ProductCounts whole = counts(false), halves = counts(true);
  EXPECT_EQ(halves.tables.mul, whole.tables.mul + 16);
  EXPECT_EQ(halves.tables.sqr, whole.tables.sqr);
  // A doubling has five squares.
  EXPECT_NEAR((whole.product.sqr - halves.product.sqr) / 5, 128, 2);
  EXPECT_EQ(
      table_size(standard_curve("secp256k1"), backend(), {.key = {"wnaf", 6}, .glv = true}, Products::key)
          .points,
      32);
}

}  // namespace
}  // namespace ecbench
