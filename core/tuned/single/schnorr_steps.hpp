#pragma once

#include "core/tuned/lanes/split.hpp"
#include "core/tuned/single/group.hpp"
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

  static Status verdict(const Claim& claim) {
    if (claim.key.coordinate >= S::curve.p) return Status::bad_point;
    const auto key = Group::decompress_negated(F::from_natural(claim.key.coordinate), claim.key.odd);
    if (!key) return Status::bad_point;
    const auto sum = PublicProducts<Group, F, Curve>::combine_vartime(claim.s, claim.e, *key);
    if (!S::curve.edwards && Group::is_neutral(sum) != 0) return Status::bad_signature;
    const Compressed r = Group::template compress<F::inverse_vartime>(sum);
    return r.coordinate == claim.r.coordinate && r.odd == claim.r.odd ? Status::ok : Status::bad_signature;
  }

  Isa isa_;
  lanes::SplitCompressor split_;
};

}  // namespace ecbench::tuned::single
