#pragma once

#include <memory>
#include <vector>

#include "core/tuned/lanes/engine.hpp"
#include "core/tuned/pieces.hpp"

/// The entries of tuned.hpp for any curve. One that is not listed needs its `pieces` to be added first.
namespace ecbench::tuned {

enum class Work : std::uint8_t { operations, signer, xdh, sums };

/// Whether that work runs in the lanes: whole, or with one item's products or additions side by side.
bool uses_lanes(const Subject& curve, Work work, Pace pace, Isa isa);
bool uses_words(const Subject& curve, Work work, Pace pace, Isa isa);
std::vector<Piece> pieces(const Subject& curve, Work work, Pace pace, Isa isa);

std::unique_ptr<Operations> open_operations(const Subject& curve, Pace pace, Isa isa, Points points);
std::unique_ptr<KeyExchange> open_xdh(const Subject& curve, Pace pace, Isa isa);
std::unique_ptr<Sums> open_sums(const Subject& curve, Isa isa, Points points);

/// What lies under those. Tests reach through these the model of what only IFMA repays.
lanes::Maker lanes_maker(const Subject& curve, Isa isa);
std::unique_ptr<SchnorrSteps> open_schnorr_steps(const Subject& curve, Pace pace, Isa isa);
/// The additions run in the lanes of `lanes`, if that is given; it cannot be AVX2.
std::unique_ptr<Sums> open_sums(const Subject& curve, Isa isa, Points points, std::optional<Isa> lanes);

}  // namespace ecbench::tuned
