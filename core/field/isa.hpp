#pragma once

#include <array>
#include <string_view>

namespace ecbench {

/// Instruction sets, each including those before it.
enum class Isa { portable, adx, avx2, ifma };
inline constexpr std::array<std::string_view, 4> isa_names{"portable", "adx", "avx2", "ifma"};

/// The best set that this CPU has, capped by the environment variable ECBENCH_ISA.
/// Throws std::invalid_argument if that variable names no set.
Isa best_isa();

/// Throws std::invalid_argument for a set above `best_isa()`.
void require_isa(Isa isa);

}  // namespace ecbench
