#include <gtest/gtest.h>

#include <functional>

#include "core/curve/system.hpp"
#include "tests/core/curves.hpp"

namespace ecbench {
namespace {

std::string fault_after(const char* name, const std::function<void(Curve&)>& spoil) {
  Curve curve = standard_curve(name);
  spoil(curve);
  return curve_fault(curve).value_or(CurveFault{"", "valid"}).condition;
}

TEST(Curve, EachConditionIsNamedAndTheFirstCounts) {
  EXPECT_EQ(fault_after("P-192", [](Curve&) {}), "valid");
  EXPECT_EQ(fault_after("P-192", [](Curve& c) { c.p <<= 577; }), "p has more than 768 bits");
  EXPECT_EQ(fault_after("P-192", [](Curve& c) { c.p += 1, c.n += 1; }), "p is not prime");
  EXPECT_EQ(fault_after("P-192", [](Curve& c) { c.n += 1, c.gy += 1; }), "n is not prime");
  EXPECT_EQ(fault_after("P-192", [](Curve& c) { c.b += c.p; }), "b is not in [0, p)");
  EXPECT_EQ(fault_after("P-192", [](Curve& c) { c.b = 2; }), "the curve is singular: 4 a^3 + 27 b^2 = 0");
  EXPECT_EQ(fault_after("P-192", [](Curve& c) { c.gy += 1, c.h = 2; }), "G is not on the curve");
  EXPECT_EQ(fault_after("P-192", [](Curve& c) { c.n = 101; }), "nG is not O: n is not the order of G");
  EXPECT_EQ(fault_after("P-192", [](Curve& c) { c.h = 2; }), "h n is outside the Hasse bound");
  EXPECT_EQ(fault_after("study-256", [](Curve& c) { c.edwards.value().d += 1; }),
            "d is not (3t - 2s)/lambda^2");
  EXPECT_EQ(fault_after("study-256", [](Curve& c) { c.hessian.value().mu += 1; }),
            "a is not -27 mu^4 d (d^3 + 8)");
}

/// Of the cofactors around the right one, it alone is accepted.
void expect_only_cofactor(Curve curve) {
  const mpz_class right = curve.h;
  for (curve.h = right - 3; curve.h <= right + 3; ++curve.h) {
    EXPECT_EQ(curve_fault(curve).value_or(CurveFault()).key, curve.h == right ? "" : "h")
        << "p = " << curve.p << ", a = " << curve.a << ", b = " << curve.b << ", h = " << curve.h;
  }
}

TEST(Curve, AWrongCofactorIsRefusedEvenWithinTheHasseBound) {
  for (const int p : {5, 7, 11, 13}) {
    for (int a = 0; a < p; ++a) {
      for (int b = 0; b < p; ++b) {
        if ((4 * a * a * a + 27 * b * b) % p != 0) expect_only_cofactor(toy_curve(p, a, b).curve);
      }
    }
  }
  // For p = 3 mod 4, v^2 = u^3 + u has p + 1 points, and (0, 0) has order 2.
  const mpz_class p = (mpz_class(1) << 127) - 1;
  expect_only_cofactor({.p = p, .a = 1, .b = 0, .gx = 0, .gy = 0, .n = 2, .h = (p + 1) / 2});
}

/// The group is Z/74 x Z/74, so every point of the curve is killed by a wrong order too. Only its twist
/// tells.
TEST(Curve, AWrongCofactorIsRefusedWhereAllPointsAgreeWithIt) {
  Curve curve{.p = 74 * 74 + 1, .a = 74 * 74 - 3, .b = 0, .gx = 0, .gy = 0, .n = 2, .h = 74 * 37};
  EXPECT_FALSE(curve_fault(curve));
  curve.h += 37;
  EXPECT_EQ(curve_fault(curve).value_or(CurveFault()).condition,
            "h n is not the number of points on the curve");
}

TEST(Curve, AKeyIsInRangeOnTheCurveAndOfOrderN) {
  for (const ToyCurve& toy : toy_curves()) {
    const Curve& curve = toy.curve;
    for (int x = 0; x < curve.p; ++x) {
      for (int y = 0; y < curve.p; ++y) {
        const std::size_t position = toy.position({Natural(x), Natural(y)});
        const bool is_key = position < toy.points.size() && toy.order(position) == curve.n;
        ASSERT_EQ(key_fault(curve, x, y).has_value(), !is_key) << curve.name << ": " << x << ", " << y;
      }
    }
    EXPECT_EQ(key_fault(curve, curve.gx + curve.p, curve.gy), "a coordinate is not in [0, p)");
  }
}

void expect_models_match_torsion(const ToyCurve& toy) {
  std::array<int, 5> of_order{};
  for (std::size_t i = 0; i < toy.points.size(); ++i) {
    if (toy.order(i) < of_order.size()) ++of_order[toy.order(i)];
  }
  const Curve& curve = toy.curve;
  SCOPED_TRACE(curve.name);
  EXPECT_EQ(curve_fault(curve).value_or(CurveFault()).condition, "");
  EXPECT_EQ(curve.edwards.has_value(), of_order[4] > 0);
  EXPECT_EQ(curve.hessian.has_value(), of_order[3] == (curve.p % 3 == 1 ? 8 : 2));
  // Three points of order 2 need one of their roots t to have a square 3 t^2 + a, as one has if p = 1 mod 4.
  if (of_order[4] > 0 || (of_order[2] == 3 && curve.p % 4 == 1)) {
    EXPECT_TRUE(curve.twisted_edwards.has_value());
  } else {
    EXPECT_EQ(system_refusal(curve, "twisted-edwards", "cheapest"),
              of_order[2] == 3 ? "p = 3 mod 4, and no point of order 4"
                               : "no point of order 4, nor three of order 2");
  }
}

TEST(Curve, ModelsAreDerivedExactlyWhereTheTorsionAllows) {
  for (const int p : {11, 13, 19}) {
    for (int a = 0; a < p; ++a) {
      for (int b = 0; b < p; ++b) {
        if ((4 * a * a * a + 27 * b * b) % p != 0) expect_models_match_torsion(toy_curve(p, a, b));
      }
    }
  }
}

TEST(Curve, TheModelsOfALargeCurveAreFoundAgain) {
  Curve bare = standard_curve("study-256");
  bare.edwards = bare.twisted_edwards = std::nullopt;
  bare.hessian = std::nullopt;
  derive_models(bare);
  EXPECT_FALSE(curve_fault(bare));
  EXPECT_EQ(bare.edwards.value().d, standard_curve("study-256").edwards.value().d);
  EXPECT_EQ(bare.twisted_edwards.value().a, bare.p - 1);
  EXPECT_EQ(bare.hessian.value().d, standard_curve("study-256").hessian.value().d);
}

}  // namespace
}  // namespace ecbench
