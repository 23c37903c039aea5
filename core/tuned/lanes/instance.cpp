#include <utility>

#include "core/tuned/lanes/maker.hpp"

namespace ecbench::tuned::lanes {

template <class L, std::size_t... I>
Maker listed_maker(CurveId curve, std::index_sequence<I...> /*curves*/) {
  static constexpr Maker makers[]{curve_maker<L, CurveId{I}>...};
  return makers[static_cast<std::size_t>(curve)];
}

template <class L>
Maker maker(CurveId curve) {
  return listed_maker<L>(curve, std::make_index_sequence<curve_names.size()>());
}

template Maker maker<Selected>(CurveId curve);

}  // namespace ecbench::tuned::lanes
