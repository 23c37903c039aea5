// Multiplies the base point of Curve25519, given in Weierstrass form, on its derived twisted Edwards model.
#include <iostream>

#include "core/calculator.hpp"
#include "core/curve/reference.hpp"

int main() try {
  using namespace ecbench;
  // v^2 = u^3 + A u^2 + u (RFC 7748) moves to short form by u -> u + A/3.
  const mpz_class p = (mpz_class(1) << 255) - 19, shift = mod(486662 * inverse(3, p), p);
  Curve curve{.name = "Curve25519",
              .p = p,
              .a = mod(1 - 3 * shift * shift, p),
              .b = mod(2 * shift * shift * shift - shift, p),
              .gx = mod(9 + shift, p),
              .gy = mpz_class("20ae19a1b8a086b4e01edd2c7748d14c923d4d7e6d7c61b229e9c5a27eced3d9", 16),
              .n = (mpz_class(1) << 252) + mpz_class("14def9dea2f79cd65812631a5cf5d3ed", 16),
              .h = 8};
  if (const auto fault = curve_fault(curve)) throw std::invalid_argument(fault->condition);
  derive_models(curve);

  const Configuration configuration{
      .coordinates = "twisted-edwards",
      .base = {.name = "lim-lee", .window = 6, .combs = 2, .table_timed = false}};
  Calculator calculator(curve, find_backend("montgomery"), configuration, Products::base);
  calculator.prepare(curve.generator());

  const mpz_class k("123456789123456789123456789");
  const Point product = calculator.base_mul(to_natural(k));
  std::cout << std::hex << "x = " << to_mpz(product.x) << "\ny = " << to_mpz(product.y) << '\n';
  return product == reference::multiply(curve, k, curve.generator()) ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
