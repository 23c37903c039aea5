#pragma once

#include "core/curve/curve.hpp"

/// The chord-and-tangent law on GMP integers. It shares no code with what is timed, which it checks.
namespace ecbench::reference {

Point add(const Curve& curve, const Point& p, const Point& q);

/// k P for any k >= 0, which is not reduced modulo n.
Point multiply(const Curve& curve, const mpz_class& k, const Point& p);

}  // namespace ecbench::reference
