#pragma once

#include "experiments/plan/plan.hpp"
#include "experiments/spec/spec.hpp"

namespace ecbench {

/// Throws InputError for a grid with no cell left, and past the limits.
Plan make_plan(Spec& spec, Effort effort);

}  // namespace ecbench
