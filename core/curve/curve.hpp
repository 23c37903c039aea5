#pragma once

#include <gmpxx.h>

#include <optional>
#include <string>

#include "core/curve/point.hpp"
#include "core/field/mpz.hpp"

namespace ecbench {

/// a x^2 + y^2 = 1 + d x^2 y^2, reached by x = lambda (u - t) / v and y = (u - t - s) / (u - t + s).
struct EdwardsModel {
  mpz_class a, d, s, t, lambda;
};

/// B y^2 = x^3 + A x^2 + x, reached by x = B (u - t) and y = B v. So t is A / (3 B).
struct MontgomeryModel {
  mpz_class A, B, t;
};

/// x^3 + y^3 + 1 = 3 d x y, reached from u / mu^2 and v / mu^3 by a linear map.
struct HessianModel {
  mpz_class d, mu;
};

/// v^2 = u^3 + a u + b over GF(p), with a base point of prime order n and cofactor h.
struct Curve {
  std::string name;
  mpz_class p, a, b, gx, gy, n, h;
  std::optional<EdwardsModel> edwards;  // a = 1
  std::optional<EdwardsModel> twisted_edwards;
  std::optional<HessianModel> hessian;
  std::optional<MontgomeryModel> montgomery;

  int bits() const { return bit_length(p); }
  Point generator() const { return {to_natural(gx), to_natural(gy)}; }
};

/// Why a curve is invalid.
struct CurveFault {
  std::string key;        // the parameter or block at fault, as curve files spell it
  std::string condition;  // such as "p is not prime"
};

/// The first condition that fails, in this order: sizes, p and n prime, coefficients in range, non-singular,
/// G on the curve, nG = O, the Hasse bound, h n as the number of points, and each given model's map.
std::optional<CurveFault> curve_fault(const Curve& curve);

/// The conditions of `curve_fault` on p and n alone, which must hold before anything is computed with them.
std::optional<CurveFault> moduli_fault(const Curve& curve);

/// For a curve that is not singular and has no moduli_fault: h P, for the point P with the least u, and then
/// the least v, for which that is not O. It has order n if h n is the number of points. Nothing if no u below
/// 256 gives one.
std::optional<Point> derived_generator(const Curve& curve);

/// Fills in each model that a valid curve has and that was not given.
void derive_models(Curve& curve);

/// The least s for which (s^2 u, s^3 v) lies on a curve with a = -3, if there is one.
std::optional<mpz_class> scale_to_minus_three(const Curve& curve);

/// Why (x, y) is not a point of the curve: out of range, or off it.
std::optional<std::string> point_fault(const Curve& curve, const mpz_class& x, const mpz_class& y);

/// Why (x, y) is no public key: a point_fault, or an order other than n.
std::optional<std::string> key_fault(const Curve& curve, const mpz_class& x, const mpz_class& y);

}  // namespace ecbench
