#pragma once

#include <algorithm>

#include "core/scalar/recoding.hpp"
#include "core/scalar/remainder.hpp"

namespace ecbench {

/// Recodes two scalars from the low end. Common factors 2, and 3 if asked for, become doublings and
/// triplings. Otherwise `take_digits(u, v)` must record sums and subtract their digits, which leaves both
/// even.
template <bool WithBaseThree, class TakeDigits>
void recode_pair(const Natural& base_scalar, const Natural& key_scalar, Recoding& out,
                 TakeDigits take_digits) {
  for (Remainder u(base_scalar), v(key_scalar); !u.is_zero() || !v.is_zero();) {
    if (const int zeros = std::min(u.trailing_zeros(), v.trailing_zeros()); zeros > 0) {
      u.shift_right(zeros);
      v.shift_right(zeros);
      out.twice(zeros);
    } else if (WithBaseThree && u.is_multiple_of_three() && v.is_multiple_of_three()) {
      u.divide_by_three();
      v.divide_by_three();
      out.thrice();
    } else {
      take_digits(u, v);
    }
  }
  out.reverse();
}

}  // namespace ecbench
