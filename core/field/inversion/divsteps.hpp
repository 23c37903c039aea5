#pragma once

#include "core/field/natural.hpp"

namespace ecbench::limbs {

/// 1/value modulo an odd prime, for 0 < value < p, on words of this type.
template <class Word>
Natural divsteps_inverse_vartime(const Natural& value, const Natural& p);

}  // namespace ecbench::limbs
