#include <NTL/ZZ_pXFactoring.h>

#include <algorithm>
#include <vector>

#include "core/curve/curve.hpp"
#include "core/curve/reference.hpp"
#include "core/curve/roots.hpp"
#include "core/field/zz.hpp"

namespace ecbench {
namespace {

using NTL::ZZ_pX;

NTL::ZZ_p residue(const Curve& curve, const mpz_class& value) {
  return NTL::conv<NTL::ZZ_p>(to_zz(to_natural(mod(value, curve.p))));
}

ZZ_pX x_to_the(long exponent) { return {NTL::INIT_MONO, exponent}; }

std::vector<mpz_class> square_roots(const Curve& curve, const mpz_class& value) {
  return roots(x_to_the(2) - residue(curve, value));
}

/// Every twisted Edwards model, up to scaling x (Bernstein, Birkner, Joye, Lange, Peters 2008).
std::vector<EdwardsModel> twisted_models(const Curve& curve) {
  std::vector<EdwardsModel> models;
  for (const mpz_class& t :
       roots(x_to_the(3) + residue(curve, curve.a) * x_to_the(1) + residue(curve, curve.b))) {
    for (const mpz_class& s : square_roots(curve, 3 * t * t + curve.a)) {
      models.push_back({mod(3 * t + 2 * s, curve.p), mod(3 * t - 2 * s, curve.p), s, t, 1});
    }
  }
  return models;
}

/// The first model whose coefficient a can be scaled to `sign`.
std::optional<EdwardsModel> scaled(const Curve& curve, const std::vector<EdwardsModel>& models, int sign) {
  for (const EdwardsModel& model : models) {
    const std::vector<mpz_class> lambdas = square_roots(curve, sign * model.a);
    if (lambdas.empty()) continue;
    const mpz_class d = mod(sign * model.d * inverse(model.a, curve.p), curve.p);
    return EdwardsModel{mod(sign, curve.p), d, model.s, model.t, lambdas.front()};
  }
  return std::nullopt;
}

/// Each twisted Edwards model has one. That with the least A is the one that standards choose.
MontgomeryModel montgomery_model(const Curve& curve, const std::vector<EdwardsModel>& models) {
  std::vector<MontgomeryModel> all;
  for (const EdwardsModel& model : models) {
    const mpz_class B = inverse(model.s, curve.p);
    all.push_back({mod(3 * model.t * B, curve.p), B, model.t});
  }
  return *std::ranges::min_element(all, [](const auto& x, const auto& y) { return x.A < y.A; });
}

void derive_edwards_models(Curve& curve) {
  const std::vector<EdwardsModel> models = twisted_models(curve);
  if (models.empty()) return;
  if (!curve.montgomery) curve.montgomery = montgomery_model(curve, models);
  if (!curve.edwards) curve.edwards = scaled(curve, models, 1);
  if (!curve.twisted_edwards) curve.twisted_edwards = scaled(curve, models, -1);
  if (!curve.twisted_edwards) curve.twisted_edwards = curve.edwards.value_or(models.front());
}

/// With a = mu^4 A(d) and b = mu^6 B(d), equal j-invariants give d, and the two equations then give mu.
std::optional<HessianModel> hessian_model(const Curve& curve) {
  const NTL::ZZ_p a = residue(curve, curve.a), b = residue(curve, curve.b);
  const ZZ_pX a_of_d = -27 * (x_to_the(4) + 8 * x_to_the(1));
  const ZZ_pX b_of_d = 54 * (x_to_the(6) - 20 * x_to_the(3) - 8);
  std::vector<mpz_class> candidates =
      roots(a * a * a * NTL::power(b_of_d, 2) - b * b * NTL::power(a_of_d, 3));
  // d = 0 comes last: the fast tripling divides by d.
  std::stable_partition(candidates.begin(), candidates.end(), [](const mpz_class& d) { return d != 0; });
  for (const mpz_class& d : candidates) {
    const NTL::ZZ_p at = residue(curve, d);
    const std::vector<mpz_class> scales =
        roots(NTL::GCD(NTL::eval(a_of_d, at) * x_to_the(4) - a, NTL::eval(b_of_d, at) * x_to_the(6) - b));
    if (!scales.empty()) return HessianModel{d, scales.front()};
  }
  return std::nullopt;
}

}  // namespace

std::optional<Point> derived_generator(const Curve& curve) {
  const NTL::ZZ_pPush modulus(to_zz(to_natural(curve.p)));
  for (mpz_class u = 0; u < 256 && u < curve.p; ++u) {
    const std::vector<mpz_class> v = square_roots(curve, (u * u + curve.a) * u + curve.b);
    if (v.empty()) continue;
    const Point multiple = reference::multiply(curve, curve.h, {to_natural(u), to_natural(v.front())});
    if (!multiple.neutral) return multiple;
  }
  return std::nullopt;
}

std::vector<mpz_class> roots(ZZ_pX polynomial) {
  if (NTL::deg(polynomial) < 1) return {};
  NTL::MakeMonic(polynomial);
  const ZZ_pX frobenius = NTL::PowerXMod(NTL::ZZ_p::modulus(), NTL::ZZ_pXModulus(polynomial));
  const ZZ_pX linear_factors = NTL::GCD(polynomial, frobenius - x_to_the(1));
  std::vector<mpz_class> found;
  for (const NTL::ZZ_p& root : NTL::FindRoots(linear_factors))
    found.push_back(to_mpz(to_natural(NTL::rep(root))));
  std::sort(found.begin(), found.end());
  return found;
}

std::optional<mpz_class> scale_to_minus_three(const Curve& curve) {
  const NTL::ZZ_pPush modulus(to_zz(to_natural(curve.p)));
  const std::vector<mpz_class> scales = roots(residue(curve, curve.a) * x_to_the(4) + 3);
  return scales.empty() ? std::nullopt : std::optional(scales.front());
}

void derive_models(Curve& curve) {
  const mpz_class order = curve.h * curve.n;
  const bool lacks_edwards = order % 4 == 0 && !(curve.edwards && curve.twisted_edwards && curve.montgomery);
  const bool lacks_hessian = order % 3 == 0 && !curve.hessian;
  if (!lacks_edwards && !lacks_hessian) return;
  const NTL::ZZ_pPush modulus(to_zz(to_natural(curve.p)));
  if (lacks_edwards) derive_edwards_models(curve);
  if (lacks_hessian) curve.hessian = hessian_model(curve);
}

}  // namespace ecbench
