#pragma once

#include <optional>
#include <string>

#include "core/curve/curve.hpp"
#include "core/piece.hpp"
#include "core/tuned/design.hpp"
#include "core/tuned/tuned.hpp"

/// `tuned` comes in a piece for each curve and kind of chains, and one for each curve and lane type. The
/// schemes that sign messages are one more, and so are the sums.
namespace ecbench::tuned {

/// The listed curve that serves this one in a scheme. Ed25519 fixes its generator, whatever sign the curve's
/// own has.
std::optional<CurveId> listed_curve(const Curve& curve, Scheme scheme);

/// A curve of the list, or any other.
struct Subject {
  explicit Subject(CurveId listed);
  /// For a valid curve with its models, and no `size_refusal`.
  explicit Subject(const Curve& curve, Scheme scheme = default_scheme);

  CurveId id;
  Design design;
};

/// Offers a `single::Maker`.
Piece single_piece(const Subject& curve, Isa isa);
/// Offers a `lanes::Maker`.
Piece lanes_piece(const Subject& curve, Isa isa);
/// These offer pointers to `make_signer` and `make_sums`.
Piece signers_piece();
Piece sums_piece();

}  // namespace ecbench::tuned
