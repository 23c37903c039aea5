#include "core/curve/reference.hpp"

namespace ecbench::reference {
namespace {

struct Affine {
  mpz_class x, y;
  bool neutral = true;
};

Affine from_point(const Point& point) { return {to_mpz(point.x), to_mpz(point.y), point.neutral}; }

Point to_point(const Affine& point) {
  return point.neutral ? Point::infinity() : Point{to_natural(point.x), to_natural(point.y)};
}

Affine sum(const Curve& curve, const Affine& p, const Affine& q) {
  if (p.neutral) return q;
  if (q.neutral) return p;
  mpz_class slope;
  if (p.x != q.x) {
    slope = (q.y - p.y) * inverse(q.x - p.x, curve.p) % curve.p;
  } else if (p.y == q.y && p.y != 0) {
    slope = (3 * p.x * p.x + curve.a) * inverse(2 * p.y, curve.p) % curve.p;
  } else {
    return {};
  }
  const mpz_class x = mod(slope * slope - p.x - q.x, curve.p);
  return {x, mod(slope * (p.x - x) - p.y, curve.p), false};
}

}  // namespace

Point add(const Curve& curve, const Point& p, const Point& q) {
  return to_point(sum(curve, from_point(p), from_point(q)));
}

Point multiply(const Curve& curve, const mpz_class& k, const Point& p) {
  const Affine base = from_point(p);
  Affine product;
  for (int bit = bit_length(k) - 1; bit >= 0; --bit) {
    product = sum(curve, product, product);
    if (mpz_tstbit(k.get_mpz_t(), bit) != 0) product = sum(curve, product, base);
  }
  return to_point(product);
}

}  // namespace ecbench::reference
