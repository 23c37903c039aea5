#pragma once

// The lane type of a source file that `ecbench_lane_source` compiles once for each.
#if defined(ECBENCH_LANES_IFMA)
#include "core/tuned/lanes/ifma.hpp"
#elif defined(ECBENCH_LANES_AVX2)
#include "core/tuned/lanes/avx2.hpp"
#else
#include "core/tuned/lanes/model.hpp"
#endif

namespace ecbench::tuned::lanes {

#if defined(ECBENCH_LANES_IFMA)
using Selected = Ifma;
#elif defined(ECBENCH_LANES_AVX2)
using Selected = Avx2;
#else
using Selected = Model;
#endif

}  // namespace ecbench::tuned::lanes
