#pragma once

#include <filesystem>
#include <optional>
#include <vector>

namespace ecbench {

/// Runs known-answer lines, prints the failures and the totals, and tells whether no line failed.
/// Throws InputError.
bool check_command(const std::vector<std::filesystem::path>& files,
                   const std::optional<std::filesystem::path>& spec);

}  // namespace ecbench
