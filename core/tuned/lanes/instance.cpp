#include "core/tuned/lanes/curve_engine.hpp"
#include "core/tuned/lanes/selected.hpp"

namespace ecbench::tuned::lanes {

template <class L>
Maker maker(CurveId curve) {
  return maker_from<L, 0>(curve);
}

template Maker maker<Selected>(CurveId curve);

}  // namespace ecbench::tuned::lanes
