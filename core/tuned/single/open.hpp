#pragma once

#include <memory>

#include "core/tuned/lanes/split.hpp"
#include "core/tuned/tuned.hpp"

namespace ecbench::chains {
struct PortableChains;
struct AdxChains;
}  // namespace ecbench::chains

namespace ecbench::tuned::single {

/// One curve on one kind of chains. What the curve has no scheme for is null. A `split`, unless it is null,
/// takes over the products of the generator.
struct Maker {
  std::unique_ptr<Operations> (*operations)(Isa isa, lanes::SplitMultiplier split);
  std::unique_ptr<SchnorrSteps> (*schnorr_steps)(Isa isa, lanes::SplitCompressor split);
  Ladder ladder;
  std::unique_ptr<PointStore> (*point_store)();
  SumSteps sum_steps;
};

/// Defined in maker.hpp, and instantiated in a source file of its own for each pair of arguments.
template <class Chains, CurveId Curve>
const Maker& maker();

}  // namespace ecbench::tuned::single
