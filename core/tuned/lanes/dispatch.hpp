#pragma once

#include <type_traits>

#include "core/field/isa.hpp"

namespace ecbench::tuned::lanes {

struct Model;
struct Avx2;
struct Ifma;

/// Calls `use` with the std::type_identity of the lane type for `isa`. Throws std::invalid_argument for a set
/// above `best_isa()`.
template <class Use>
auto with_lane_type(Isa isa, Use use) {
  require_isa(isa);
#if defined(__x86_64__)
  if (isa == Isa::ifma) return use(std::type_identity<Ifma>());
  if (isa == Isa::avx2) return use(std::type_identity<Avx2>());
#endif
  return use(std::type_identity<Model>());
}

}  // namespace ecbench::tuned::lanes
