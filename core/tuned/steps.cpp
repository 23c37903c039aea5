#include "core/tuned/steps.hpp"

namespace ecbench::tuned {

SchnorrSteps::~SchnorrSteps() = default;
PointStore::~PointStore() = default;

}  // namespace ecbench::tuned
