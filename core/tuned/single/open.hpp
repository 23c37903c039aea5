#pragma once

#include <memory>

#include "core/tuned/tuned.hpp"

namespace ecbench::tuned::single {

struct PortableChains;
struct AdxChains;

/// Defined in operations.hpp, and instantiated in a source file of its own for each pair of arguments.
template <class Chains, CurveId Curve>
std::unique_ptr<Operations> open(Isa isa);

}  // namespace ecbench::tuned::single
