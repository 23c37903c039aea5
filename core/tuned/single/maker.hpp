#pragma once

#include "core/field/chains/adx.hpp"
#include "core/tuned/single/ladder.hpp"
#include "core/tuned/single/operations.hpp"
#include "core/tuned/single/schnorr_steps.hpp"
#include "core/tuned/single/sum_steps.hpp"

namespace ecbench::tuned::single {

template <class Chains, CurveId Curve>
constexpr Maker curve_maker = [] {
  Maker made{.operations = open<Chains, Curve>,
             .point_store = []() -> std::unique_ptr<PointStore> {
               return std::make_unique<WordStore<Chains, Curve>>();
             },
             .sum_steps = sum_steps<Chains, Curve>()};
  if constexpr (design_of<Curve>.signs_messages()) {
    made.schnorr_steps = [](Isa isa, lanes::SplitCompressor split) -> std::unique_ptr<SchnorrSteps> {
      return std::make_unique<CurveSchnorrSteps<Chains, Curve>>(isa, split);
    };
  }
  if constexpr (design_of<Curve>.takes(Scheme::xdh)) made.ladder = ladder<Field<Chains, Prime<Curve>>, Curve>;
  return made;
}();

template <class Chains, CurveId Curve>
const Maker& maker() {
  return curve_maker<Chains, Curve>;
}

}  // namespace ecbench::tuned::single
