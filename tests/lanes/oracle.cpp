#include "tests/lanes/oracle.hpp"

#include <map>

#include "core/field/zz.hpp"

namespace ecbench::tuned::lanes {

const Oracle& Oracle::of(CurveId id) {
  static std::map<CurveId, Oracle> oracles;
  return oracles.try_emplace(id, id).first->second;
}

Oracle::Oracle(CurveId id) {
  const Parameters& given = parameters(id);
  curve = {"",
           to_mpz(given.p),
           to_mpz(given.a),
           to_mpz(given.b),
           to_mpz(given.gx),
           to_mpz(given.gy),
           to_mpz(given.n)};
  gmp_randclass random(gmp_randinit_default);
  for (int i = 0; i < 7; ++i) {
    const mpz_class k = random.get_z_range(curve.n - 1) + 1;
    const mpz_class d = random.get_z_range(curve.n - 1) + 1;
    const Point key = multiply(d, curve.generator());
    pool_.push_back({to_natural(k), to_natural(d), key, multiply(k, curve.generator()), multiply(k, key)});
  }
}

Point Oracle::least_point() const {
  for (int x = 0;; ++x) {
    const mpz_class square = mod(x * x * x + curve.a * x + curve.b, curve.p);
    if (mpz_jacobi(square.get_mpz_t(), curve.p.get_mpz_t()) <= 0) continue;
    return {Natural(x), to_natural(NTL::SqrRootMod(to_zz(to_natural(square)), to_zz(to_natural(curve.p))))};
  }
}

std::vector<Item> Oracle::items(Scheme scheme, std::size_t count) const {
  std::vector<Item> result;
  for (std::size_t i = 0; i < count; ++i) {
    const Item& item = pool_[i % pool_.size()];
    result.push_back(signed_with(scheme, item, to_mpz(item.product.y) + i));
  }
  return result;
}

Item Oracle::signed_with(Scheme scheme, Item item, const mpz_class& e) const {
  const mpz_class& n = curve.n;
  const mpz_class residue = mod(e, n);
  const int size = (bit_length(n) + 7) / 8;
  const mpz_class aligned = residue << (scheme == Scheme::ecdsa ? 8 * size - bit_length(n) : 0);
  item.digest.clear();
  for (int i = size - 1; i >= 0; --i) item.digest.push_back(mpz_class(aligned >> 8 * i).get_ui());

  const mpz_class k = to_mpz(item.k);
  const mpz_class r = mod(to_mpz(item.base_product.x), n);
  const mpz_class rd = r * to_mpz(item.d);
  const mpz_class s = scheme == Scheme::ecdsa ? mod((residue + rd) * inverse(k, n), n)
                                              : mod(rd + k * (residue == 0 ? 1 : residue), n);
  item.signature = {to_natural(r), to_natural(s)};
  return item;
}

}  // namespace ecbench::tuned::lanes
