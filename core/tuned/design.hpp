#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "core/field/natural.hpp"
#include "core/scheme/schemes.hpp"

/// All that the templates know of a curve. derive.hpp works it out.
namespace ecbench::tuned {

/// The Edwards curve a x^2 + y^2 = 1 + d x^2 y^2. The maps are x = lambda (u - t) / v,
/// y = (u - t - s) / (u - t + s) and u = s (1 + y) / (1 - y) + t, v = lambda (u - t) / x.
struct EdwardsParameters {
  Natural d, s, t, a{1}, lambda{1};

  friend bool operator==(const EdwardsParameters&, const EdwardsParameters&) = default;
};

/// v^2 = u^3 + a u + b over GF(p), with (gx, gy) of prime order n. Products run on the Edwards model if there
/// is one.
struct Parameters {
  Natural p, a, b, gx, gy, n;
  std::optional<EdwardsParameters> edwards;

  friend bool operator==(const Parameters&, const Parameters&) = default;
};

/// The endomorphism, and the lattice by which glv.hpp splits a scalar.
struct Glv {
  /// A vector of the reduced basis. The point (k, 0) lies k slope / 2^(64 point) such vectors from the
  /// origin.
  struct Direction {
    Natural slope;
    std::array<Natural, 2> step;  // the vector's negative, in two's complement on `words`

    friend bool operator==(const Direction&, const Direction&) = default;
  };

  Natural root;  // the image of (u, v) is (root u, v) if a = 0, and else (-u, root v)
  int bits = 0;  // of a half that is made odd; the nearest halves have one less
  int point = 0;
  std::array<Direction, 2> directions;

  constexpr int words() const { return bits / 64 + 1; }
  friend bool operator==(const Glv&, const Glv&) = default;
};

/// The points for which the products are right.
enum class Reach : std::uint8_t {
  prime_order,  // all, as the curve has no others
  complete,     // all, as the Edwards model has a square a and a d that is no square
  subgroup,     // those of order n
};

struct Design {
  Parameters curve;
  Reach reach = Reach::prime_order;
  std::optional<Glv> glv;
  /// The Jacobian formulas run on the points (s^2 u, s^3 v), whose curve has a = -3.
  std::optional<Natural> scale;
  StandardCurve standard = StandardCurve::none;
  std::uint32_t a24 = 0;  // (A + 2) / 4, on a curve of RFC 7748

  constexpr bool takes(Scheme scheme) const {
    const auto& [first, second] = scheme_info(scheme).only_on;
    return first == StandardCurve::none || standard == first ||
           (second != StandardCurve::none && standard == second);
  }
  constexpr bool signs_messages() const { return takes(Scheme::eddsa) || takes(Scheme::bip340); }
  friend bool operator==(const Design&, const Design&) = default;
};

/// The values of a coefficient that have formulas of their own.
enum class Coefficient : std::uint8_t { zero, one, minus_one, minus_three, other };

constexpr Coefficient coefficient(Natural value, const Natural& p) {
  if (value.bit_length() <= 1) return value.is_zero() ? Coefficient::zero : Coefficient::one;
  for (int added = 1; added <= 3; ++added) {
    for (int i = 0; ++value.words[i] == 0;) ++i;
    if (value == p && added != 2) return added == 1 ? Coefficient::minus_one : Coefficient::minus_three;
  }
  return Coefficient::other;
}

/// The a of the curve on which the Jacobian formulas run.
constexpr Coefficient jacobian_a(const Design& design) {
  if (design.scale) return Coefficient::minus_three;
  const Coefficient kind = coefficient(design.curve.a, design.curve.p);
  return kind == Coefficient::zero || kind == Coefficient::minus_three ? kind : Coefficient::other;
}

/// Lower-case digits only.
constexpr Natural from_hex(std::string_view digits) {
  Natural value;
  for (std::size_t i = 0; i < digits.size(); ++i) {
    const char digit = digits[digits.size() - 1 - i];
    value.words[i / 16] |= static_cast<std::uint64_t>(digit <= '9' ? digit - '0' : digit - 'a' + 10)
                           << (4 * (i % 16));
  }
  return value;
}

}  // namespace ecbench::tuned
