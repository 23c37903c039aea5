#pragma once

#include "core/tuned/design.hpp"
#include "core/tuned/lanes/split.hpp"
#include "core/tuned/steps.hpp"

/// The border between the code for any CPU and that compiled for one instruction set.
namespace ecbench::tuned::lanes {

using tuned::max_items;

/// `Operations` for 1 to `max_items` items, and for points that the design reaches or that are off the curve.
/// Its functions are out of line, so that no object compiled for a SIMD set holds a copy.
class Engine : public Operations {
 public:
  ~Engine() override;

 protected:
  explicit Engine(const Parameters& curve);

  /// The digests as integers with no more bits than the longer of p and n, until the next call.
  std::span<const Natural> integers(Scheme scheme, std::span<const Digest> digests);

 private:
  const Parameters& curve_;
  Natural integers_[max_items];
};

/// One curve in one lane type. What the curve has no scheme for is null, and so is what needs more lanes.
struct Maker {
  Engine* (*new_engine)();
  SplitMultiplier (*split_multiplier)();
  SchnorrSteps* (*new_schnorr_steps)();
  SplitCompressor (*split_compressor)();
  Ladder ladder;
  Ladder split_ladder;  // works through the items one at a time, with the products of a step side by side
  PointStore* (*new_point_store)();
};

/// Only for a CPU that has the instruction set.
template <class L>
Maker maker(CurveId curve);

}  // namespace ecbench::tuned::lanes
