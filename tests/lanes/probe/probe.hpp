#pragma once

#include "core/tuned/lanes/bounds.hpp"
#include "core/tuned/tuned.hpp"

/// The lane fields' operations on bare limbs, so that tests for any CPU can feed them the extremes.
namespace ecbench::tuned::lanes {

inline constexpr int max_lanes = 8;
using LaneLimbs = std::uint64_t[max_lanes][max_limbs];

struct Operation {
  Bound a{}, b{}, result{};
  void (*run)(LaneLimbs& result, const LaneLimbs& a, const LaneLimbs& b) = nullptr;
};

struct Probe {
  const Layout* layout;
  int lanes;
  Operation product, canonical;
  Operation square, difference;  // only modulo p
};

template <class L>
Probe probe_prime(CurveId curve);
template <class L>
Probe probe_order(CurveId curve);

}  // namespace ecbench::tuned::lanes
