#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "core/curve/formula.hpp"
#include "core/curve/store.hpp"

namespace ecbench {

inline constexpr std::size_t role_count = static_cast<std::size_t>(Role::test_z) + 1;

/// The formulas that one curve, system and value of the `formula` axis come to.
struct Selection {
  std::optional<std::string> refusal;  // if set, nothing else is
  const System* system = nullptr;
  GroupPlan plan;
  bool takes_any_point = false;
  /// By role, positions in `all_formulas`; empty where the system has no such formula.
  std::array<std::optional<std::size_t>, role_count> formulas;

  /// A role's cost in multiplications, with S = 0.8 M and inversions left out; 0 if it has no formula.
  double multiplications(Role role) const;
};

Selection select_formulas(const Curve& curve, std::string_view system, std::string_view formula);

}  // namespace ecbench
