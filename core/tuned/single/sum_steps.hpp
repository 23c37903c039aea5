#pragma once

#include <vector>

#include "core/tuned/glv.hpp"
#include "core/tuned/single/group.hpp"

/// Sums run on the Weierstrass curve even where there is an Edwards model: with a shared inversion, an affine
/// addition costs 5M + 1S.
namespace ecbench::tuned::single {

template <class Chains, CurveId Curve>
class WordStore final : public PointStore {
 public:
  void grow(std::size_t slots) override { points_.resize(std::max(slots, points_.size())); }

  void write(std::span<const Point> points) override {
    for (std::size_t i = 0; i < points.size(); ++i) points_[i] = S::affine(points[i]);
  }

  void read(std::span<const std::uint32_t> slots, std::span<Point> points) override {
    for (std::size_t i = 0; i < slots.size(); ++i) points[i] = S::point(points_[slots[i]]);
  }

  void map([[maybe_unused]] std::size_t count) override {
    if constexpr (S::design.glv.has_value()) {
      for (std::size_t i = 0; i < count; ++i) points_[count + i] = Weierstrass<F, Curve>::image(points_[i]);
    }
  }

  /// Montgomery's trick. Equal x make the product of all runs 0, and only then is each pair looked at.
  void add(std::span<Addition> additions) override {
    Element product = find_slopes<false>(additions);
    if (F::is_zero(product) != 0) product = find_slopes<true>(additions);
    Element inverse = F::inverse_vartime(product);
    for (std::size_t i = additions.size(); i-- > 0;) {
      F::mul(slopes_[i].rise, slopes_[i].rise, inverse);
      F::mul(inverse, inverse, slopes_[i].run);
    }
    // In passes, so that neighbouring products are independent.
    for (std::size_t i = 0; i < additions.size(); ++i) {
      Element x;
      F::sqr(x, slopes_[i].rise);
      F::sub(x, x, points_[additions[i].first].x);
      F::sub(points_[additions[i].result].x, x, points_[additions[i].second].x);
    }
    for (std::size_t i = 0; i < additions.size(); ++i) {
      const Affine<F>& p = points_[additions[i].first];
      Affine<F>& sum = points_[additions[i].result];
      F::sub(sum.y, p.x, sum.x);
      F::mul(sum.y, sum.y, slopes_[i].rise);
      F::sub(sum.y, sum.y, p.y);
    }
  }

 private:
  using S = Setting<Chains, Curve>;
  using F = typename S::F;
  using Element = typename F::Element;

  /// Returns the product of the runs. Each rise is multiplied by the runs before its own.
  template <bool Careful>
  Element find_slopes(std::span<Addition> additions) {
    Element product = F::one;
    for (std::size_t i = 0; i < additions.size(); ++i) {
      const Addition& soon = additions[std::min(i + 4, additions.size() - 1)];
      for (const std::uint32_t slot : {soon.first, soon.second, soon.result}) prefetch(points_[slot]);
      const Affine<F>&p = points_[additions[i].first], &q = points_[additions[i].second];
      auto& [rise, run] = slopes_[i];
      Element y = copy_of(q.y);
      F::negate_if(mask_of_low_bit(additions[i].subtracts), y);
      F::sub(run, q.x, p.x);
      F::sub(rise, y, p.y);
      if (Careful && F::is_zero(run) != 0) additions[i].is_neutral = !take_tangent(rise, run, p, y);
      F::mul(rise, rise, product);
      F::mul(product, product, run);
    }
    return product;
  }

  /// For two points with one x. Tells whether they have a tangent, and are not opposite.
  [[gnu::noinline]] static bool take_tangent(Element& rise, Element& run, const Affine<F>& p,
                                             const Element& y) {
    F::template add_times<3>(rise, Weierstrass<F, Curve>::a, F::squared(p.x, 1));
    F::add(run, y, p.y);
    const bool has_tangent = F::is_zero(run) == 0;
    if (!has_tangent) run = F::one;
    return has_tangent;
  }

  struct Slope {
    Element rise, run;
  };
  std::vector<Affine<F>> points_;
  std::array<Slope, max_additions> slopes_;
};

template <class Chains, CurveId Curve>
Point horner(std::span<const Point> terms) {
  using S = Setting<Chains, Curve>;
  using Group = Weierstrass<typename S::F, Curve>;
  typename Group::Sum sum = Group::neutral;
  for (std::size_t i = terms.size(); i-- > 0;) {
    Group::twice(sum);
    if (!terms[i].neutral) Group::add_vartime(sum, Group::enter(S::affine(terms[i])));
  }
  return Group::is_neutral(sum) != 0 ? Point::infinity() : S::point(Group::to_affine(sum));
}

template <class Chains, CurveId Curve>
constexpr SumSteps sum_steps() {
  SumSteps steps{
      .is_on_curve = [](const Point& point) { return Setting<Chains, Curve>::on_curve(point).has_value(); },
      .horner = horner<Chains, Curve>};
  if constexpr (design_of<Curve>.glv.has_value()) {
    steps.split = [](const Natural& k, Word* first, Word* second) {
      const Halves<Curve, Rounding::nearest> halves(k);
      std::ranges::copy(halves.magnitude[0], first);
      std::ranges::copy(halves.magnitude[1], second);
      return static_cast<unsigned>((halves.negative[0] & 1) | (halves.negative[1] & 2));
    };
  }
  return steps;
}

}  // namespace ecbench::tuned::single
