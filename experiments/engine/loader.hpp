#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "experiments/engine/module.hpp"

namespace ecbench {

/// What is known of a loadable back end without loading it.
struct ModuleInfo {
  std::string_view name, description;
  bool has_isa = false;  // whether the `isa` axis means something for it
  int usual_batch = 0;   // the default of the `batch` axis; 0 where that means nothing

  std::string target() const { return "ecbench-module-" + std::string(name); }
};

std::span<const ModuleInfo> modules();

/// Null for a back end that is part of the kernel.
const ModuleInfo* find_module(std::string_view name);

std::filesystem::path kernel_path();
std::filesystem::path module_path(std::string_view name);

/// Why the module cannot be loaded, with what to do about it.
std::optional<std::string> module_absence(std::string_view name);

/// Opens it on first use. Throws std::runtime_error with its `module_absence`.
const Module& load_module(std::string_view name);

}  // namespace ecbench
