#include "core/tuned/derive.hpp"

#include "core/curve/endomorphism.hpp"
#include "core/scalar/splitter.hpp"
#include "core/scheme/standard_curves.hpp"

namespace ecbench::tuned {
namespace {

Glv derive_glv(const Curve& curve) {
  const std::array<LatticeVector, 2> basis = reduced_basis(curve.n, eigenvalue(curve));
  // With one more word after the point than k has, a quotient is off by less than 2^-64.
  Glv glv{.root = find_endomorphism(curve).c, .point = (bit_length(curve.n) + 63) / 64 + 1};
  for (int half = 0; half < 2; ++half) {
    const mpz_class width = abs(basis[0][half]) + abs(basis[1][half]);
    glv.bits = std::max(glv.bits, bit_length(width + (width >> 62) + 2));
  }
  const mpz_class wrap = mpz_class(1) << mp_bitcnt_t{64} * glv.words();
  for (int i = 0; i < 2; ++i) {
    // Cramer's rule. Where the coefficient of k is negative, the vector is turned round.
    const mpz_class numerator = i == 0 ? basis[1][1] : mpz_class(-basis[0][1]);
    const int sign = numerator < 0 ? -1 : 1;
    glv.directions[i] = {
        to_natural((abs(numerator) << mp_bitcnt_t{64} * glv.point) / curve.n),
        {to_natural(mod(-sign * basis[i][0], wrap)), to_natural(mod(-sign * basis[i][1], wrap))}};
  }
  return glv;
}

bool is_complete(const Curve& curve, const std::optional<EdwardsModel>& model) {
  const auto symbol = [&](const mpz_class& value) {
    return mpz_legendre(value.get_mpz_t(), curve.p.get_mpz_t());
  };
  return model && symbol(model->a) == 1 && symbol(model->d) == -1;
}

/// A complete model comes first, and then a = -1, which saves a product in each addition.
const std::optional<EdwardsModel>& best_model(const Curve& curve) {
  const auto rank = [&](const std::optional<EdwardsModel>& model) {
    return std::array{model.has_value(), is_complete(curve, model), model && model->a == curve.p - 1};
  };
  return rank(curve.twisted_edwards) > rank(curve.edwards) ? curve.twisted_edwards : curve.edwards;
}

std::string numbers(std::initializer_list<Natural> values) {
  std::string text;
  for (const Natural& value : values)
    text += (text.empty() ? "from_hex(\"" : ", from_hex(\"") + to_mpz(value).get_str(16) + "\")";
  return text;
}

}  // namespace

std::optional<std::string> size_refusal(const Curve& curve) {
  if (curve.bits() < least_bits || curve.bits() > most_bits)
    return "takes primes of " + std::to_string(least_bits) + " to " + std::to_string(most_bits) + " bits";
  return std::nullopt;
}

Design derive(const Curve& curve) {
  Design design{.curve = {to_natural(curve.p), to_natural(curve.a), to_natural(curve.b), to_natural(curve.gx),
                          to_natural(curve.gy), to_natural(curve.n)},
                .reach = curve.h == 1 ? Reach::prime_order : Reach::subgroup,
                .standard = standard_curve(curve)};
  if (design.takes(Scheme::xdh)) design.a24 = (montgomery_a(design.standard) + 2) / 4;
  // Half the doublings save more than the Edwards formulas do.
  if (!endomorphism_refusal(curve)) {
    design.glv = derive_glv(curve);
  } else if (const std::optional<EdwardsModel>& model = best_model(curve)) {
    design.curve.edwards = {to_natural(model->d), to_natural(model->s), to_natural(model->t),
                            to_natural(model->a), to_natural(model->lambda)};
    if (is_complete(curve, model)) design.reach = Reach::complete;
  }
  if (!design.curve.edwards && jacobian_a(design) == Coefficient::other) {
    if (const std::optional<mpz_class> scale = scale_to_minus_three(curve)) design.scale = to_natural(*scale);
  }
  return design;
}

std::string initialiser(const Design& design) {
  const auto& [p, a, b, gx, gy, n, edwards] = design.curve;
  std::string text = "{.curve = {" + numbers({p, a, b, gx, gy, n});
  if (edwards) {
    text += ", EdwardsParameters{" +
            numbers({edwards->d, edwards->s, edwards->t, edwards->a, edwards->lambda}) + "}";
  }
  text += "}";
  if (design.reach != Reach::prime_order)
    text += design.reach == Reach::complete ? ", .reach = Reach::complete" : ", .reach = Reach::subgroup";
  if (const std::optional<Glv>& glv = design.glv) {
    text += ", .glv = Glv{" + numbers({glv->root}) + ", " + std::to_string(glv->bits) + ", " +
            std::to_string(glv->point) + ", {{";
    for (const auto& [slope, step] : glv->directions)
      text += "{" + numbers({slope}) + ", {" + numbers({step[0], step[1]}) + "}}, ";
    text += "}}}";
  }
  if (design.scale) text += ", .scale = " + numbers({*design.scale});
  if (design.standard != StandardCurve::none)
    (text += ", .standard = StandardCurve::") += standard_names[static_cast<std::size_t>(design.standard)];
  if (design.a24 != 0) text += ", .a24 = " + std::to_string(design.a24);
  return text + "}";
}

}  // namespace ecbench::tuned
