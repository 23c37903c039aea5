#include "core/scheme/standard_curves.hpp"

#include <algorithm>
#include <stdexcept>

namespace ecbench {
namespace {

mpz_class two_to_the(unsigned exponent) { return mpz_class(1) << exponent; }

/// With x = u + A/3, a is 1 - A^2/3 and b is (2 A^3 - 9 A)/27.
bool is_montgomery_curve(const Curve& curve, const mpz_class& p, const mpz_class& a, int base_u) {
  return curve.p == p && (3 * curve.a + a * a - 3) % p == 0 &&
         (27 * curve.b - 2 * a * a * a + 9 * a) % p == 0 && (3 * (curve.gx - base_u) - a) % p == 0;
}

bool is_secp256k1(const Curve& curve) {
  return curve.a == 0 && curve.b == 7 && curve.p == two_to_the(256) - two_to_the(32) - 977 &&
         curve.gx == mpz_class("79be667ef9dcbbac55a06295ce870b07029bfcdb2dce28d959f2815b16f81798", 16) &&
         curve.gy % 2 == 0;
}

}  // namespace

StandardCurve standard_curve(const Curve& curve) {
  using enum StandardCurve;
  if (is_montgomery_curve(curve, two_to_the(255) - 19, montgomery_a(curve25519), 9)) return curve25519;
  if (is_montgomery_curve(curve, two_to_the(448) - two_to_the(224) - 1, montgomery_a(curve448), 5)) {
    return curve448;
  }
  return is_secp256k1(curve) ? secp256k1 : none;
}

unsigned montgomery_a(StandardCurve curve) {
  if (curve == StandardCurve::curve25519) return 486662;
  if (curve == StandardCurve::curve448) return 156326;
  throw std::invalid_argument("not a curve of RFC 7748");
}

std::optional<std::string> scheme_misfit(Scheme scheme, const Curve& curve) {
  const SchemeInfo& info = scheme_info(scheme);
  if (info.only_on[0] == StandardCurve::none) return std::nullopt;
  const StandardCurve found = standard_curve(curve);
  std::string names;
  for (const StandardCurve each : info.only_on) {
    if (each == StandardCurve::none) continue;
    if (each == found) return std::nullopt;
    (names += names.empty() ? "" : " and ") += standard_names[static_cast<std::size_t>(each)];
  }
  return std::string(info.name) + " is defined only on " + names + ", with the built-in parameters";
}

Scheme usual_agreement(const Curve& curve) {
  return scheme_misfit(Scheme::xdh, curve) ? Scheme::ecdh : Scheme::xdh;
}

}  // namespace ecbench
