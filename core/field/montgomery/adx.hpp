#pragma once

#include "core/field/montgomery/portable.hpp"

namespace ecbench::montgomery {

/// The operations of `Portable` by rows of mulx, adcx and adox: first the whole product, then its reduction.
/// They are in a source file of their own, as the assembly needs its own compiler flags.
template <std::size_t N>
struct Assembly {
  using Element = limbs::Limbs<std::uint64_t, N>;
  using Prime = Modulus<std::uint64_t, N>;

  static void add(const Prime& m, Element& r, const Element& a, const Element& b);
  static void sub(const Prime& m, Element& r, const Element& a, const Element& b);
  static void mul(const Prime& m, Element& r, const Element& a, const Element& b);
  static void sqr(const Prime& m, Element& r, const Element& a);
};

}  // namespace ecbench::montgomery
