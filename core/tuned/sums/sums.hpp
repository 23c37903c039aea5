#pragma once

#include <memory>

#include "core/tuned/design.hpp"
#include "core/tuned/steps.hpp"

namespace ecbench::tuned {

/// Pippenger's method on a curve's store and steps. Points are tested by `validator`, unless that is null.
std::unique_ptr<Sums> make_sums(const Design& design, std::unique_ptr<PointStore> store, SumSteps steps,
                                std::unique_ptr<Operations> validator);

}  // namespace ecbench::tuned
