#pragma once

#include "core/tuned/lanes/split.hpp"
#include "core/tuned/tuned.hpp"

/// The border between the code for any CPU and that compiled for one instruction set.
namespace ecbench::tuned::lanes {

/// How many items share an inversion. Past this its share is under 1%, while the memory would go on growing.
inline constexpr int max_items = 256;

/// `Operations` for 1 to `max_items` items. Its functions are out of line, so that no object compiled for a
/// SIMD set holds a copy.
class Engine : public Operations {
 public:
  ~Engine() override;

 protected:
  explicit Engine(CurveId curve);

  /// The digests as integers with no more bits than p, until the next call.
  std::span<const Natural> integers(Scheme scheme, std::span<const Digest> digests);

 private:
  CurveId curve_;
  Natural integers_[max_items];
};

/// One curve in one lane type.
struct Maker {
  Engine* (*new_engine)();
  SplitMultiplier (*split_multiplier)();
};

/// Only for a CPU that has the instruction set.
template <class L>
Maker maker(CurveId curve);

}  // namespace ecbench::tuned::lanes
