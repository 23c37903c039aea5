#include "core/scalar/methods/recoders.hpp"

namespace ecbench {
namespace {

/// Reads the moves backwards: the doublings go to the point, and the sums collect its powers of two.
void right_to_left(Workspace& space, const Recoding& recoding, Next) {
  const std::span<const Move> moves = recoding.moves();
  Accumulator& power = space.helper;
  space.result.clear();
  power.set(space.table);
  for (std::size_t i = moves.size(); i-- > 0;) {
    if (moves[i].kind == Move::add) {
      space.result.add(power.slot(), Next::addition);
    } else if (moves[i].kind == Move::subtract) {
      space.result.subtract(power.slot(), Next::addition);
    } else {
      power.twice(static_cast<Next>(moves[i - 1].is_sum()));  // the first move is always a sum
    }
  }
}

}  // namespace

extern constinit const Method binary_method{
    .info = {"binary", "double and add, from the least significant bit up"},
    .recode = recode_binary,
    .evaluate = right_to_left};

extern constinit const Method naf_method{
    .info = {"naf", "the non-adjacent form, from the least significant digit up"},
    .recode = recode_naf,
    .evaluate = right_to_left};

}  // namespace ecbench
