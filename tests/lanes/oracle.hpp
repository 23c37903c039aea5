#pragma once

#include <vector>

#include "core/curve/reference.hpp"
#include "core/tuned/curves.hpp"

namespace ecbench::tuned::lanes {

using Bytes = std::vector<std::uint8_t>;

/// The inputs of every operation and the answers of the GMP reference.
struct Item {
  Natural k, d;
  Point key;           // d G
  Point base_product;  // k G
  Point product;       // k d G
  Bytes digest;
  Signature signature;
};

/// Right answers on one curve, from code that shares nothing with the lanes.
class Oracle {
 public:
  static const Oracle& of(CurveId id);
  explicit Oracle(CurveId id);

  Point multiply(const mpz_class& k, const Point& p) const { return reference::multiply(curve, k, p); }
  Point negated(const Point& p) const { return {p.x, to_natural(mod(-to_mpz(p.y), curve.p))}; }

  /// A point of the curve with the least x.
  Point least_point() const;

  /// Sound items. They repeat with a period that shares no factor with a lane count.
  std::vector<Item> items(Scheme scheme, std::size_t count) const;

  /// `item` with the digest that stands for e, and the signature of that.
  Item signed_with(Scheme scheme, Item item, const mpz_class& e) const;

  Curve curve;

 private:
  std::vector<Item> pool_;
};

}  // namespace ecbench::tuned::lanes
