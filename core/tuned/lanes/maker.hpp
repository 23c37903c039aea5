#pragma once

#include "core/tuned/lanes/curve_engine.hpp"
#include "core/tuned/lanes/ladder.hpp"
#include "core/tuned/lanes/point_store.hpp"
#include "core/tuned/lanes/schnorr_steps.hpp"
#include "core/tuned/lanes/selected.hpp"
#include "core/tuned/lanes/split_base.hpp"

namespace ecbench::tuned::lanes {

template <class Base, class Made>
Base* new_one() {
  return new Made;
}

template <class L, CurveId Curve>
constexpr Maker curve_maker = [] {
  using G = Group<L, Curve>;
  Maker made{new_one<Engine, CurveEngine<L, Curve>>, SplitBase<G>::multiplier};
  if constexpr (G::design.signs_messages()) {
    made.new_schnorr_steps = new_one<SchnorrSteps, LaneSchnorrSteps<G>>;
    made.split_compressor = SplitBase<G>::compressor;
  }
  if constexpr (G::design.takes(Scheme::xdh)) made.ladder = Ladders<G>::side_by_side;
  if constexpr (G::design.takes(Scheme::xdh) && L::count == 8) made.split_ladder = Ladders<G>::split;
  if constexpr (L::count == 8) made.new_point_store = new_one<PointStore, LaneStore<G>>;
  return made;
}();

}  // namespace ecbench::tuned::lanes
