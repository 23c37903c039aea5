#pragma once

#include <string>
#include <vector>

#include "core/tuned/open.hpp"

/// The curves that the tests of `tuned` run on, and the paths that they take.
namespace ecbench::tuned::test {

struct Path {
  Pace pace;
  Isa isa;

  std::string name() const;
};

struct Specimen {
  Curve curve;
  Subject subject;
  /// A listed curve takes every path of this CPU. Another is compiled for each, so it takes one on words, and
  /// one for each size of limbs.
  std::vector<Path> paths;
};

/// The listed curves, curve448, brainpoolP256r1 and those of awkward.yaml. If the variable
/// ECBENCH_TEST_CURVES names a curve file, its curves alone.
std::vector<std::string> specimen_names();

/// The first call for one that is not listed compiles the pieces of all such.
const Specimen& specimen(const std::string& name);

}  // namespace ecbench::tuned::test
