#pragma once

#include <vector>

#include "core/field/isa.hpp"
#include "core/field/natural.hpp"

namespace ecbench::tuned::test {

/// A field's operations on its raw words, so that a test chooses the very bits that meet in a carry chain.
struct RawField {
  using Ternary = Natural (*)(const Natural&, const Natural&, const Natural&);
  using Binary = Natural (*)(const Natural&, const Natural&);
  using Unary = Natural (*)(const Natural&);

  Isa isa;
  Natural modulus;
  int montgomery_bits;
  Binary add, add_as_factor, sub, mul;
  Unary sqr, half, to_natural;
  Ternary mul_less_sqr;  // null modulo n
  bool (*is_zero)(const Natural&);
};

/// Every reduction of a prime, and the general one at every length, on each kind of carry chain that was
/// built.
std::vector<RawField> raw_fields();

}  // namespace ecbench::tuned::test
