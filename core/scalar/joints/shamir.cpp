#include "core/scalar/method.hpp"

namespace ecbench {
namespace {

/// e G + f Q is the entry 2^w e + f - 1.
std::size_t size(const Parameters& parameters) { return (std::size_t{1} << 2 * parameters.window) - 1; }

void build(Workspace& space, const Parameters& parameters, Slot generator) {
  const std::size_t row = std::size_t{1} << parameters.window;
  build_all_multiples(space, row - 1);
  space.group.copy(space.entry(row - 1), generator);
  for (std::size_t entry = row; entry < size(parameters); ++entry) {
    space.group.add(space.entry(entry), space.entry(entry - row), generator);
  }
}

void recode(const Natural& u, const Natural& v, const Parameters& parameters, Recoding& out) {
  const int width = parameters.window;
  for (int position = 0; position < std::max(u.bit_length(), v.bit_length()); position += width) {
    const std::uint32_t pair = u.bits(position, width) << width | v.bits(position, width);
    if (pair != 0) out.add(pair - 1);
    out.twice(width);
  }
  out.reverse();
}

constexpr Table shamir_table{size, build};

}  // namespace

extern constinit const Joint shamir_joint{
    .info = {"shamir",
             "Straus and Shamir's joint digits of `window` bits; a table of 4^w - 1 points",
             {1, 2, 11}},
    .key_table = &shamir_table,
    .recode = recode};

}  // namespace ecbench
