#pragma once

#include "core/backend/backend.hpp"

namespace ecbench {

/// GMP with a planted fault: about one product, square or sum in 256 comes out wrong, as from a lost carry.
const Backend& sloppy_field_backend();

/// GMP with a right field, whose point formulas are given wrong curve constants.
const Backend& wrong_formula_backend();

}  // namespace ecbench
