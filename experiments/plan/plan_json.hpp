#pragma once

#include <filesystem>
#include <nlohmann/json_fwd.hpp>

#include "experiments/plan/plan.hpp"

namespace ecbench {

/// Every axis: a number, a string, or null where it is empty.
nlohmann::json cell_json(const Cell& cell);
/// Ignores keys that are no axes, such as a control's `kind`.
Cell cell_from_json(const nlohmann::json& json);

/// One axis's JSON value as a Cell holds it.
std::string axis_value_text(const nlohmann::json& value);

Inputs inputs_from_json(const nlohmann::json& json);

nlohmann::json curve_json(const Curve& curve);

/// Reads a spec, plans and schedules it, and gives the whole plan of docs/kernel.md. Throws InputError.
nlohmann::json plan_document(const std::filesystem::path& spec, Effort effort);

/// What a job needs of a stored plan: name, effort, inputs, cells and curves.
Plan plan_from_json(const nlohmann::json& document);

}  // namespace ecbench
