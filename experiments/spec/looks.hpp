#pragma once

#include "experiments/spec/shape.hpp"

/// The values that say how a table or figure looks, whatever it shows.
namespace ecbench::looks {

/// `venue`, `font` and `rc`.
ValueShape style();
/// `one-column`, `two-column`, or a length, which is read as a number of inches.
ValueShape width();
/// A number of significant digits.
ValueShape digits();
ValueShape markup();

}  // namespace ecbench::looks
