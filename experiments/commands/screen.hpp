#pragma once

#include <string>

#include "experiments/input/names.hpp"

/// Text that must fit a terminal's screen.
namespace ecbench {

enum class OutputForm { summary, in_full, json };

/// A row of a table of axes: the name, then `lead` and as many of the values as the line has room for.
std::string axis_line(const std::string& axis, const std::string& lead, const Names& values);

}  // namespace ecbench
