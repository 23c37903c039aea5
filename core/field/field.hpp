#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <string_view>

#include "core/field/natural.hpp"

namespace ecbench {

enum class Inversion { gcd, fermat, euclid };
inline constexpr std::array<std::string_view, 3> inversion_names{"gcd", "fermat", "euclid"};

/// Arithmetic modulo an odd prime that is chosen at run time. A field is copyable and serves one thread.
/// Every operation writes to its first argument, which may be one of the others, and allocates nothing.
/// Operations should be `noinline`: formulas are instantiated for each field, and are then only calls.
template <class F>
concept PrimeField = std::copyable<typename F::Element> &&
    requires(const F field, typename F::Element r, const typename F::Element a, const Natural value) {
  { field.element() } -> std::same_as<typename F::Element>;  // a zero with all its storage
  field.activate();                                          // restores a library's global modulus
  field.load(r, value);                                      // the value is below the modulus
  { field.store(a) } -> std::same_as<Natural>;               // fully reduced
  field.copy(r, a);
  field.add(r, a, a);
  field.sub(r, a, a);
  field.neg(r, a);
  field.mul(r, a, a);
  field.sqr(r, a);
  field.inv(r, a);  // by the Inversion that the field was built with; 0 gives 0
  { field.is_zero(a) } -> std::same_as<bool>;
  { field.limbs() } -> std::same_as<int>;
  { field.element_bytes() } -> std::same_as<std::size_t>;  // heap storage included
};

/// Division by one modulus, which may be even or tiny, on a back end's own integers.
class Reducer {
 public:
  virtual ~Reducer() = default;
  virtual Natural remainder(const Natural& value) = 0;
};

}  // namespace ecbench
