#pragma once

#include "core/tuned/steps.hpp"

namespace ecbench::tuned::lanes {

/// One k G whose digits are spread over the lanes, for callers that have no batch: constant-time, for k in
/// [1, n - 1]. Without `with_y`, y is 0. Threads may share it.
using SplitMultiplier = Point (*)(const Natural& k, bool with_y);
/// The same for `SchnorrSteps::base_mul`.
using SplitCompressor = Compressed (*)(const Natural& k);

/// The first call for a curve builds its tables. Throws std::invalid_argument for a set above `best_isa()`.
SplitMultiplier split_multiplier(CurveId curve, Isa isa);

}  // namespace ecbench::tuned::lanes
