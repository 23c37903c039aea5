#pragma once

#include <optional>
#include <ostream>
#include <string>

#include "experiments/commands/screen.hpp"

namespace ecbench {

/// Describes the values of one axis, or of all. Throws InputError for an unknown axis.
void list_axes(std::ostream& out, const std::optional<std::string>& axis, OutputForm form);

}  // namespace ecbench
