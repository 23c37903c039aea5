#include "core/scalar/method.hpp"

namespace ecbench {
namespace {

/// Lim and Lee (1994) lay the scalar out in h rows of a bits, and cut each row into v blocks of b bits.
struct Comb {
  int h, a, b, v;
  std::uint32_t patterns;

  explicit Comb(const Parameters& parameters)
      : h(parameters.window),
        a((parameters.bits + h - 1) / h),
        b((a + parameters.combs - 1) / parameters.combs),
        v((a + b - 1) / b),  // without blocks that would be empty
        patterns((std::uint32_t{1} << h) - 1) {}

  /// The entry of the sum of 2^(row a + block b) P over the rows in `pattern`.
  std::uint32_t entry(int block, std::uint32_t pattern) const { return block * patterns + pattern - 1; }
};

void build(Workspace& space, const Parameters& parameters, Slot) {
  const Comb comb(parameters);
  Accumulator& power = space.helper;
  power.set(space.table);
  int exponent = 0;
  for (int row = 0; row < comb.h; ++row) {
    const std::uint32_t bit = std::uint32_t{1} << row;
    for (int block = row == 0 ? 1 : 0; block < comb.v; ++block) {
      const int wanted = row * comb.a + block * comb.b;
      while (exponent < wanted) power.twice(static_cast<Next>(++exponent == wanted));
      space.group.copy(space.entry(comb.entry(block, bit)), power.slot());
      for (std::uint32_t lower = 1; lower < bit; ++lower) {
        space.group.add(space.entry(comb.entry(block, bit | lower)), space.entry(comb.entry(block, lower)),
                        power.slot());
      }
    }
  }
}

void recode(const Natural& k, const Parameters& parameters, Recoding& out) {
  const Comb comb(parameters);
  const int top_row = (comb.h - 1) * comb.a;
  // Bits past the h a that the comb covers lengthen its top row, at the price of more doublings.
  const bool overlong = k.bit_length() > comb.h * comb.a;
  const int columns = overlong ? k.bit_length() - top_row : comb.b;
  for (int column = 0; column < columns; ++column) {
    if (column >= comb.a && k.bit(top_row + column)) out.add(comb.entry(0, std::uint32_t{1} << (comb.h - 1)));
    for (int block = 0; column < comb.b && block * comb.b + column < comb.a; ++block) {
      std::uint32_t pattern = 0;
      for (int row = 0; row < comb.h; ++row)
        pattern |= k.bits(row * comb.a + block * comb.b + column, 1) << row;
      if (pattern != 0) out.add(comb.entry(block, pattern));
    }
    out.twice();
  }
  out.reverse();
}

constexpr Table comb_table{[](const Parameters& parameters) {
                             const Comb comb(parameters);
                             return std::size_t{comb.patterns} * comb.v;
                           },
                           build};

}  // namespace

extern constinit const Method lim_lee_method{
    .info = {"lim-lee",
             "Lim and Lee's comb with h = `window`, v = `combs`; a table of v (2^h - 1) points",
             {1, 6, 23},
             {1, 2, 64}},
    .table = &comb_table,
    .recode = recode};

}  // namespace ecbench
