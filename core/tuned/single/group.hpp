#pragma once

#include "core/tuned/single/edwards.hpp"
#include "core/tuned/single/weierstrass.hpp"

namespace ecbench::tuned::single {

/// The types of one curve on one kind of chains, and the way of its points in and out.
template <class Chains, CurveId Curve>
struct Setting {
  static constexpr const Design& design = design_of<Curve>;
  static constexpr const Parameters& curve = design.curve;
  using F = Field<Chains, Prime<Curve>>;
  using Group = std::conditional_t<curve.edwards.has_value(), Edwards<F, Curve>, Weierstrass<F, Curve>>;

  static Affine<F> affine(const Point& point) { return {F::from_natural(point.x), F::from_natural(point.y)}; }
  static Point point(const Affine<F>& q) { return {F::to_natural(q.x), F::to_natural(q.y)}; }

  static std::optional<Affine<F>> on_curve(const Point& point) {
    if (point.neutral || point.x >= curve.p || point.y >= curve.p) return std::nullopt;
    const Affine<F> q = affine(point);
    if (F::equal(F::squared(q.y, 1), Weierstrass<F, Curve>::cubic(q.x)) == 0) return std::nullopt;
    return q;
  }
};

}  // namespace ecbench::tuned::single
