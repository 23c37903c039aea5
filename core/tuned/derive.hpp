#pragma once

#include <optional>
#include <string>

#include "core/curve/curve.hpp"
#include "core/tuned/design.hpp"

namespace ecbench::tuned {

/// The widest rows of the assembly fill the registers at nine words.
inline constexpr int least_bits = 160, most_bits = 576;
/// The tables of a point assume that none of its small multiples is neutral, and signing that r is all but
/// never 0.
inline constexpr int least_order_bits = 64;

/// Why there is no design for a prime, worded to follow "tuned".
std::optional<std::string> size_refusal(const Curve& curve);

/// For a valid curve with its models, an n that is long enough, and no `size_refusal`.
Design derive(const Curve& curve);

/// The design as a C++ initialiser. It holds numbers and our own words, and no text from a curve file.
std::string initialiser(const Design& design);

}  // namespace ecbench::tuned
