#pragma once

#include "experiments/input/names.hpp"
#include "experiments/model/plan.hpp"

namespace ecbench {

/// For each curve with a `tuned` cell, what its formulas, its reduction and its lanes' limbs are.
Names tuned_choices(const Plan& plan);

}  // namespace ecbench
