#include "core/scalar/joints/pair.hpp"
#include "core/scalar/method.hpp"

namespace ecbench {
namespace {

/// The table is Q, G - Q, G, G + Q: a pair (e, f) with 3 e + f > 0 is the entry 3 e + f - 1.
void build(Workspace& space, const Parameters&, Slot generator) {
  space.group.subtract(space.entry(1), generator, space.table);
  space.group.copy(space.entry(2), generator);
  space.group.add(space.entry(3), generator, space.table);
}

int digit(const Remainder& own, const Remainder& other) {
  if (!own.is_odd()) return 0;
  const bool flipped = std::abs(own.signed_residue(3)) == 3 && other.signed_residue(2) == -2;
  return flipped ? -own.signed_residue(2) : own.signed_residue(2);
}

/// The joint sparse form of Solinas (2001).
void recode(const Natural& base_scalar, const Natural& key_scalar, const Parameters&, Recoding& out) {
  recode_pair<false>(base_scalar, key_scalar, out, [&](Remainder& u, Remainder& v) {
    const int e = digit(u, v), f = digit(v, u);
    u.subtract(e);
    v.subtract(f);
    out.add(std::abs(3 * e + f) - 1, 3 * e + f < 0);
  });
}

constexpr Table jsf_table{[](const Parameters&) { return std::size_t{4}; }, build};

}  // namespace

extern constinit const Joint jsf_joint{
    .info = {"jsf", "the joint sparse form; a table of G, Q, G + Q and G - Q"},
    .key_table = &jsf_table,
    .recode = recode};

}  // namespace ecbench
