#pragma once

#include <filesystem>
#include <optional>
#include <ostream>

#include "experiments/plan/plan.hpp"

/// The commands that read a spec and time nothing. They throw InputError.
namespace ecbench {

void print_plan(std::ostream& out, const std::filesystem::path& spec, Effort effort, bool as_json);

void print_schema(std::ostream& out);

/// The build targets of the loadable back ends that the spec's grid names; of all, without a spec.
void print_modules(std::ostream& out, const std::optional<std::filesystem::path>& spec);

}  // namespace ecbench
