#include "core/tuned/lanes/avx2.hpp"

#include "core/tuned/lanes/curve_engine.hpp"

namespace ecbench::tuned::lanes {

Maker avx2_maker(CurveId curve) { return maker_of<Avx2>(curve); }

}  // namespace ecbench::tuned::lanes
