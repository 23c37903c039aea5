#include "core/tuned/lanes/ifma.hpp"

#include "core/tuned/lanes/curve_engine.hpp"

namespace ecbench::tuned::lanes {

Maker ifma_maker(CurveId curve) { return maker_of<Ifma>(curve); }

}  // namespace ecbench::tuned::lanes
