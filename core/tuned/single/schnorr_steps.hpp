#pragma once

#include "core/tuned/lanes/split.hpp"
#include "core/tuned/single/group.hpp"
#include "core/tuned/single/half_size.hpp"
#include "core/tuned/single/modulo_n.hpp"
#include "core/tuned/single/public_products.hpp"
#include "core/tuned/single/secret_products.hpp"

namespace ecbench::tuned::single {

template <class Chains, CurveId Curve>
class CurveSchnorrSteps final : public SchnorrSteps {
 public:
  /// `split`, unless it is null, takes over the products of the generator.
  CurveSchnorrSteps(Isa isa, lanes::SplitCompressor split) : isa_(isa), split_(split) {}

  void base_mul(std::span<const Natural> k, std::span<Compressed> products) override {
    for (std::size_t i = 0; i < k.size(); ++i) {
      products[i] = split_ != nullptr ? split_(k[i])
                                      : Group::template compress<F::inverse>(
                                            SecretProducts<Group, F, Curve>::of_generator(k[i], isa_));
    }
  }

  void judge(std::span<const Claim> claims, std::span<Status> status) override {
    for (std::size_t i = 0; i < claims.size(); ++i) status[i] = verdict(claims[i]);
  }

 private:
  using S = Setting<Chains, Curve>;
  using F = typename S::F;
  using Group = typename S::Group;

  using Publics = PublicProducts<Group, F, Curve>;

  static auto negated_point(const Compressed& point) {
    return point.coordinate < S::curve.p
               ? Group::decompress_negated(F::from_natural(point.coordinate), point.odd)
               : std::nullopt;
  }

  static Status verdict(const Claim& claim) {
    const auto minus_key = negated_point(claim.key);
    if (!minus_key) return Status::bad_point;
    return holds(claim, *minus_key) ? Status::ok : Status::bad_signature;
  }

  static bool holds(const Claim& claim,
                    const typename Group::Base& minus_key) requires(!S::curve.edwards.has_value()) {
    const auto sum = Publics::combine_vartime(claim.s, claim.e, minus_key);
    if (Group::is_neutral(sum) != 0) return false;
    const Compressed r = Group::template compress<F::inverse_vartime>(sum);
    return r.coordinate == claim.r.coordinate && r.odd == claim.r.odd;
  }

  /// Half the doublings, after Pornin (Optimized lattice basis reduction in dimension 2, 2020): with e = v /
  /// w, it asks whether w (s G - e key - R) is neutral. The fraction is taken modulo 8 n, the order of the
  /// whole group, and w is odd and below n. So the verdict is that of the plain equation, whatever the orders
  /// of the key and R.
  static bool holds(const Claim& claim,
                    const typename Group::Base& minus_key) requires(S::curve.edwards.has_value()) {
    static_assert(S::design.standard == StandardCurve::curve25519);
    static constexpr Words<4> group_order = limbs::split<Word, 4>(S::curve.n, -3);
    const auto minus_r = negated_point(claim.r);
    if (!minus_r) return false;
    const ShortFraction e(claim.e, group_order);
    constexpr ModuloN<Chains, Curve> n;
    const Natural u = n.integer(n.mul(claim.s, e.denominator));
    return Group::is_neutral(
               Publics::combine_vartime(u, e.negative, e.numerator, minus_key, e.denominator, *minus_r)) != 0;
  }

  Isa isa_;
  lanes::SplitCompressor split_;
};

}  // namespace ecbench::tuned::single
