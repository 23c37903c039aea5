#pragma once

#include "core/field/natural.hpp"

namespace ecbench::tuned {

/// 1/value modulo an odd prime of fewer than 600 bits, for a value below it; 0 gives 0. The time depends only
/// on the length of the modulus.
Natural invert(const Natural& value, const Natural& modulus);

}  // namespace ecbench::tuned
