#pragma once

#include <ostream>
#include <string_view>
#include <vector>

#include "core/calculator.hpp"

namespace ecbench {

/// A curve small enough to list, with its whole group law as tables of positions in `points`.
struct ToyCurve {
  Curve curve;
  std::vector<Point> points;  // O first
  std::vector<std::vector<std::size_t>> sums;

  std::size_t position(const Point& point) const;
  std::size_t multiple(std::size_t k, std::size_t point) const;
  std::size_t order(std::size_t point) const;
  /// The points that a system takes: all, or the subgroup of order n.
  std::vector<std::size_t> domain(std::string_view system) const;
  std::vector<std::size_t> domain(bool all) const;
};

/// The curve with n the largest prime factor of its order, and its models derived.
ToyCurve toy_curve(int p, int a, int b);

/// Between them they have every model, every special a, and points of order 2, 3 and 4.
const std::vector<ToyCurve>& toy_curves();

const Curve& standard_curve(std::string_view name);

/// Every method with each of `widths` that it takes, and several comb counts.
std::vector<MethodOptions> method_spread(const std::vector<int>& widths);

/// For tests of what lies above the field.
inline const Backend& backend() { return find_backend("montgomery"); }

inline Natural from_hex(const char* digits) { return to_natural(mpz_class(digits, 16)); }

inline std::ostream& operator<<(std::ostream& out, const Natural& value) {
  return out << to_mpz(value).get_str(16);
}

inline std::ostream& operator<<(std::ostream& out, const Point& point) {
  return point.neutral ? out << "O" : out << "(" << point.x << ", " << point.y << ")";
}

inline std::ostream& operator<<(std::ostream& out, const MethodOptions& method) {
  return out << method.name << " w=" << method.window << " v=" << method.combs
             << " timed=" << method.table_timed;
}

}  // namespace ecbench
