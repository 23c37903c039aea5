#pragma once

#include "core/tuned/lanes/residue.hpp"

namespace ecbench::tuned::lanes {

/// What the caller of an addition can rule out; each case that it cannot costs time.
enum class Summands : std::uint8_t {
  distinct,  // neither is neutral, and they are not equal
  finite,    // neither is neutral
  any,
};

/// A point in each lane; the curve model says what the coordinates mean.
template <class F, int Count>
struct Coordinates {
  static constexpr int count = Count;
  Element<F> at[Count];

  [[gnu::noinline]] void replace(const Mask<F>& mask, const Coordinates& other) {
    for (int i = 0; i < Count; ++i) at[i] = select(mask, other.at[i], at[i]);
  }

  Coordinates exchanged(int distance) const {
    Coordinates result;
    for (int i = 0; i < Count; ++i) result.at[i] = exchange_lanes<F>(at[i], distance);
    return result;
  }
};

}  // namespace ecbench::tuned::lanes
