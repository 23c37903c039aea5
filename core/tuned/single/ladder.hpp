#pragma once

#include "core/tuned/single/field.hpp"
#include "core/tuned/steps.hpp"

namespace ecbench::tuned::single {

/// Montgomery's ladder of RFC 7748, at 5M + 4S and one small product a step. The sum of the two points does
/// not depend on their order, so they are never swapped: a mask picks the one to double.
template <class F, CurveId Curve>
Natural ladder_product(const Natural& k, const Natural& u) {
  using Element = typename F::Element;
  const Element x1 = F::from_natural(u);
  Element x2 = F::one, z2 = F::zero, x3 = x1, z3 = F::one;  // the last double, and the last sum
  for (int i = Prime<Curve>::bits - 1; i >= 0; --i) {
    const Word bits = k.bits(i, 2);
    const Mask doubles_the_sum = mask_of_low_bit(bits ^ bits >> 1);
    Element a, b, c, d, da, cb;
    F::add_as_factor(a, x2, z2);
    F::sub(b, x2, z2);
    F::add_as_factor(c, x3, z3);
    F::sub(d, x3, z3);
    F::hot_mul(cb, c, b);
    F::hot_mul(da, d, a);
    F::select(b, doubles_the_sum, d, b);
    F::select(a, doubles_the_sum, c, a);
    F::hot_sqr(b, b);
    F::hot_sqr(a, a);
    F::sub(d, da, cb);
    F::add_as_factor(c, da, cb);
    F::hot_sqr(d, d);
    F::sub(da, a, b);
    F::hot_sqr(x3, c);
    F::template add_times<design_of<Curve>.a24>(cb, b, da);
    F::hot_mul(x2, a, b);
    F::hot_mul(z2, da, cb);
    F::hot_mul(z3, d, x1);
  }
  F::mul(x2, x2, F::inverse(z2));
  return F::to_natural(x2);
}

template <class F, CurveId Curve>
void ladder(std::span<const Natural> k, std::span<const Natural> u, std::span<Natural> products) {
  for (std::size_t i = 0; i < k.size(); ++i) products[i] = ladder_product<F, Curve>(k[i], u[i]);
}

}  // namespace ecbench::tuned::single
