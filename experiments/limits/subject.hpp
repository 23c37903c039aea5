#pragma once

#include <utility>

#include "core/tuned/tuned.hpp"

namespace ecbench::limits {

/// A loop whose every turn does `operations` things of one kind, with enough of them independent of each
/// other that latency does not hold them up.
struct Loop {
  void (*run)(int turns);
  int operations;
};

/// The field multiplication of one path, and the multiplier instruction that it is made of.
struct Subject {
  Loop product, multiplier;
  int lanes, limbs;
  int instructions;  // of the multiplier in one integer product; those of the reduction count as overhead
};

/// One curve for each prime.
inline constexpr std::array primes{
    tuned::CurveId::p192,       tuned::CurveId::p224,     tuned::CurveId::p256,     tuned::CurveId::p384,
    tuned::CurveId::p521,       tuned::CurveId::gost256a, tuned::CurveId::gost512a, tuned::CurveId::secp256k1,
    tuned::CurveId::curve25519, tuned::CurveId::sm2,      tuned::CurveId::bls12381};
inline constexpr auto each_prime = std::make_index_sequence<primes.size()>();
using Subjects = std::array<Subject, primes.size()>;

Subjects scalar_subjects(Isa isa);
template <class L>
Subjects lane_subjects();

}  // namespace ecbench::limits
