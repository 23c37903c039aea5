#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "core/curve/reference.hpp"
#include "core/field/zz.hpp"
#include "tests/tuned/specimens/specimens.hpp"

namespace ecbench::tuned::test {

using Bytes = std::vector<std::uint8_t>;

inline mpz_class power_of_two(int exponent) { return mpz_class(1) << exponent; }

/// A curve, with seeded random numbers and ways to find special points on it.
class Workbench {
 public:
  explicit Workbench(const Specimen& given) : curve(given.curve), reach_(given.subject.design.reach) {}

  /// Whether a product of this point of the curve is computed, and not refused.
  bool takes(const Point& p) const { return reach_ != Reach::subgroup || times(curve.n, p).neutral; }

  mpz_class scalar() { return random_.get_z_range(curve.n - 1) + 1; }
  Point times(const mpz_class& k, const Point& p) const { return reference::multiply(curve, k, p); }
  Point times(const mpz_class& k) const { return times(k, curve.generator()); }
  Point plus(const Point& p, const Point& q) const { return reference::add(curve, p, q); }
  Point minus(const Point& p) const {
    return p.neutral ? p : Point{p.x, to_natural(mod(-to_mpz(p.y), curve.p))};
  }
  mpz_class over(const mpz_class& a, const mpz_class& b) const {
    return mod(a * inverse(b, curve.n), curve.n);
  }

  /// The first point with at least this x.
  Point point_from(mpz_class x) const {
    for (;; ++x) {
      const mpz_class square = mod(x * x * x + curve.a * x + curve.b, curve.p);
      if (mpz_legendre(square.get_mpz_t(), curve.p.get_mpz_t()) == 1)
        return {to_natural(x), to_natural(root(square))};
    }
  }

  /// Some points whose order divides the cofactor, those of the least orders among them.
  std::vector<Point> small_points() const {
    std::vector<Point> points;
    Point any;
    for (int turn = 0; turn < 4 && curve.h != 1; ++turn) {
      any = point_from(to_mpz(any.x) + 1);
      const Point torsion = times(curve.n, any);
      for (const mpz_class& order : std::vector<mpz_class>{2, 3, 4, 8, curve.h}) {
        const Point point = curve.h % order == 0 ? times(curve.h / order, torsion) : Point::infinity();
        if (!point.neutral && std::ranges::count(points, point) == 0) points.push_back(point);
      }
    }
    return points;
  }

  std::vector<Point> bad_points() const {
    const Point g = curve.generator();
    return {Point::infinity(),
            {g.x, g.y, true},
            Point{},
            {g.x, to_natural(curve.gy + 1)},
            {to_natural(curve.gx + curve.p), g.y},
            {g.x, to_natural(curve.gy + curve.p)},
            {to_natural(curve.gx + power_of_two(576)), g.y}};
  }

  std::vector<mpz_class> bad_scalars() const {
    return {0,
            curve.n,
            curve.n + 1,
            power_of_two(bit_length(curve.n)) - 1,
            power_of_two(600) + 1,
            power_of_two(640) - 1};
  }

  /// A digest that the scheme reads as e.
  Bytes digest_of(Scheme scheme, const mpz_class& e) const {
    const int bits = bit_length(curve.n), bytes = (bits + 7) / 8;
    return to_bytes(scheme == Scheme::ecdsa ? mpz_class(e << (8 * bytes - bits)) : e, bytes);
  }

  Bytes random_digest(int bytes) { return to_bytes(random_.get_z_bits(8 * bytes), bytes); }

  mpz_class read_digest(Scheme scheme, const Bytes& digest) const {
    mpz_class e;
    mpz_import(e.get_mpz_t(), digest.size(), 1, 1, 0, 0, digest.data());
    const int excess = 8 * static_cast<int>(digest.size()) - bit_length(curve.n);
    if (scheme == Scheme::ecdsa) return mod(e >> std::max(excess, 0), curve.n);
    return scheme == Scheme::gost && e % curve.n == 0 ? 1 : mod(e, curve.n);
  }

  const Curve& curve;

 private:
  static Bytes to_bytes(mpz_class value, int count) {
    Bytes bytes(count);
    for (int i = count - 1; i >= 0; --i, value >>= 8) bytes[i] = static_cast<std::uint8_t>(value.get_ui());
    return bytes;
  }

  mpz_class root(const mpz_class& square) const {
    return to_mpz(to_natural(NTL::SqrRootMod(to_zz(to_natural(square)), to_zz(to_natural(curve.p)))));
  }

  Reach reach_;
  gmp_randclass random_{gmp_randinit_default};
};

}  // namespace ecbench::tuned::test
