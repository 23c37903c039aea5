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

/// For tests, which run the model's lanes where a CPU's own would not pay.
lanes::Maker lanes_maker(const Subject& curve, Isa isa);
std::unique_ptr<Sums> open_sums(const Subject& curve, Isa isa, Points points, bool in_lanes);

}  // namespace ecbench::tuned
