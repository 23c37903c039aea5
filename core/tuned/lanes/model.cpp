#include "core/tuned/lanes/model.hpp"

#include "core/tuned/lanes/curve_engine.hpp"

namespace ecbench::tuned::lanes {

Maker model_maker(CurveId curve) { return maker_of<Model>(curve); }

}  // namespace ecbench::tuned::lanes
