#pragma once

#include "core/field/natural.hpp"

namespace ecbench {

/// An affine point of a short Weierstrass curve. The neutral element has x = y = 0 and its flag set: some
/// generators have x = 0, so no coordinate can stand for it.
struct Point {
  Natural x, y;
  bool neutral = false;

  static constexpr Point infinity() { return {Natural(), Natural(), true}; }
  friend constexpr bool operator==(const Point&, const Point&) = default;
};

}  // namespace ecbench
