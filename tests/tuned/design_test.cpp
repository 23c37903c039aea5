#include <gtest/gtest.h>

#include "core/tuned/curves.hpp"
#include "core/tuned/derive.hpp"
#include "core/tuned/lanes/layout.hpp"
#include "tests/tuned/specimens/specimens.hpp"

namespace ecbench::tuned::test {
namespace {

const Design& design_named(const std::string& name) { return specimen(name).subject.design; }

TEST(TunedDesigns, OfTheListAreThoseOfTheCurveFiles) {
  for (std::size_t i = 0; i < designs.size(); ++i) {
    const Design derived = derive(specimen(std::string(curve_names[i])).curve);
    EXPECT_TRUE(designs[i] == derived) << "core/tuned/curves.hpp needs for " << curve_names[i] << ":\n"
                                       << initialiser(derived);
  }
}

TEST(TunedDesigns, AreRecognisedByAllOfTheirParameters) {
  for (std::size_t i = 0; i < designs.size(); ++i) {
    const auto& [p, a, b, gx, gy, n, edwards] = curve_parameters[i];
    EXPECT_EQ(recognise(p, a, b, {gx, gy}), CurveId{i});
    EXPECT_FALSE(recognise(n, a, b, {gx, gy}));
    EXPECT_FALSE(recognise(p, b, b, {gx, gy}));
    EXPECT_FALSE(recognise(p, a, a, {gx, gy}));
    EXPECT_FALSE(recognise(p, a, b, {gx, to_natural(to_mpz(p) - to_mpz(gy))}));
  }
}

TEST(TunedDesigns, OfTheSpecimensTakeEveryKindOfFormula) {
  EXPECT_TRUE(design_named("brainpoolP256r1").scale);
  EXPECT_EQ(jacobian_a(design_named("odd-cofactor")), Coefficient::other);
  EXPECT_TRUE(design_named("short-n").glv && design_named("short-n").curve.b.is_zero());
  EXPECT_EQ(design_named("curve448").reach, Reach::complete);
  const Design& incomplete = design_named("three-of-order-2");
  EXPECT_EQ(incomplete.reach, Reach::subgroup);
  EXPECT_EQ(coefficient(incomplete.curve.edwards.value_or(EdwardsParameters()).a, incomplete.curve.p),
            Coefficient::other);
}

TEST(TunedDesigns, ReduceByTheFormOfThePrime) {
  using enum WordReduction;
  const std::pair<const char*, WordReduction> expected[]{{"P-192", sparse_montgomery},
                                                         {"P-224", sparse_montgomery},
                                                         {"P-256", sparse_montgomery},
                                                         {"SM2", sparse_montgomery},
                                                         {"curve448", sparse_montgomery},
                                                         {"P-384", solinas_384},
                                                         {"P-521", mersenne_521},
                                                         {"secp256k1", fold},
                                                         {"curve25519", fold},
                                                         {"three-of-order-2", fold},
                                                         {"BLS12-381", montgomery}};
  for (const auto& [name, kind] : expected)
    EXPECT_EQ(word_reduction(design_named(name).curve.p), kind) << name;
  EXPECT_EQ(word_fold(parameters(CurveId::curve25519).p), 38U);
  EXPECT_TRUE(lanes::make_layout(32, parameters(CurveId::secp256k1).p).folds_in_limbs);
  EXPECT_EQ(lanes::make_layout(52, design_named("short-n").curve.p).top_bits, 0);
}

TEST(TunedDesigns, ServeEd25519WithEitherSignOfTheGenerator) {
  Curve turned = specimen("curve25519").curve;
  turned.gy = turned.p - turned.gy;
  EXPECT_EQ(Subject(turned, Scheme::eddsa).id, CurveId::curve25519);
  const Subject own(turned, Scheme::ecdsa);
  EXPECT_FALSE(is_listed(own.id));
  EXPECT_FALSE(own.design.signs_messages());  // its model need not be Ed25519's
}

}  // namespace
}  // namespace ecbench::tuned::test
