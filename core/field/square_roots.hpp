#pragma once

#include <optional>
#include <vector>

#include "core/field/mpz.hpp"
#include "core/field/power_chain.hpp"
#include "core/field/residues.hpp"

namespace ecbench {

/// `Residues` modulo an odd prime, with square roots.
class RootField : public Residues {
 public:
  RootField(std::unique_ptr<Registers> field, const mpz_class& p);

  /// A w with w^2 a = 1, so that a w is a root of a and w^2 its inverse; 0 for 0, and empty for a non-square.
  std::optional<Value> inverse_root(Value a);

 private:
  Value power(Value a);

  int twos_;          // p - 1 = 2^twos q, with q odd
  Natural exponent_;  // (q - 1)/2
  PowerChain chain_;
  Value one_;
  std::vector<Value> roots_of_unity_;  // of the orders 2, 4, ... 2^twos, each the square of the next
};

}  // namespace ecbench
