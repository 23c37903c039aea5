#include "core/scalar/methods/recoders.hpp"

namespace ecbench {
namespace {

/// Montgomery's ladder on whole points: `upper` stays one P ahead of `lower`. It branches on the scalar.
void climb(Workspace& space, const Recoding& recoding, Next) {
  const std::span<const Move> moves = recoding.moves();
  Accumulator& lower = space.result;
  Accumulator& upper = space.helper;
  if (moves.empty()) return lower.clear();
  lower.set(space.table);
  upper.set(space.table);
  upper.twice(Next::addition);
  for (std::size_t i = 0; i < moves.size(); ++i) {
    if (moves[i].is_sum()) continue;
    const bool bit = i + 1 < moves.size() && moves[i + 1].is_sum();
    Accumulator& doubled = bit ? upper : lower;
    (bit ? lower : upper).add(doubled.slot(), Next::addition);
    doubled.twice(Next::addition);
  }
}

}  // namespace

extern constinit const Method ladder_method{
    .info = {"ladder", "Montgomery's ladder: a sum and a doubling for every bit"},
    .recode = recode_binary,
    .evaluate = climb};

}  // namespace ecbench
