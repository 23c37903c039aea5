#include "core/tuned/curves.hpp"
#include "core/tuned/tuned.hpp"

namespace ecbench::tuned {

std::optional<CurveId> recognise(const Natural& p, const Natural& a, const Natural& b,
                                 const Point& generator) {
  for (std::size_t i = 0; i < curve_parameters.size(); ++i) {
    const Parameters& known = curve_parameters[i];
    if (known.p == p && known.a == a && known.b == b && Point{known.gx, known.gy} == generator) {
      return static_cast<CurveId>(i);
    }
  }
  return std::nullopt;
}

}  // namespace ecbench::tuned
