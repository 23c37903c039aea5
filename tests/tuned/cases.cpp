#include "tests/tuned/cases.hpp"

#include <tuple>
#include <utility>

#include "core/curve/reference.hpp"
#include "core/tuned/curves.hpp"

namespace ecbench::tuned::test {
namespace {

mpz_class power_of_two(int exponent) { return mpz_class(1) << exponent; }

/// A curve, with seeded random numbers and ways to find special points on it.
class Workbench {
 public:
  explicit Workbench(CurveId id) : known_(parameters(id)) {
    curve = {"",
             to_mpz(known_.p),
             to_mpz(known_.a),
             to_mpz(known_.b),
             to_mpz(known_.gx),
             to_mpz(known_.gy),
             to_mpz(known_.n),
             known_.edwards ? 4 : 1};
  }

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

  /// The points of order 2 and 4, if there are any.
  std::vector<Point> small_points() const {
    if (!known_.edwards) return {};
    const Point quarter = point_from(mod(to_mpz(known_.edwards->t) + to_mpz(known_.edwards->s), curve.p));
    return {{known_.edwards->t, Natural()}, quarter, minus(quarter)};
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
            power_of_two(576) + 1,
            power_of_two(640) - 1};
  }

  /// A digest that both schemes read as e.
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
    return e % curve.n == 0 ? 1 : mod(e, curve.n);
  }

  Curve curve;

 private:
  static Bytes to_bytes(mpz_class value, int count) {
    Bytes bytes(count);
    for (int i = count - 1; i >= 0; --i, value >>= 8) bytes[i] = static_cast<std::uint8_t>(value.get_ui());
    return bytes;
  }

  /// Cipolla's method, as P-224 has p = 1 modulo 4: (t + sqrt(t^2 - square))^((p + 1) / 2).
  mpz_class root(const mpz_class& square) const {
    const mpz_class& p = curve.p;
    mpz_class t = 0, w = mod(-square, p), x = 1, y = 0;
    while (mpz_legendre(w.get_mpz_t(), p.get_mpz_t()) != -1) ++t, w = mod(t * t - square, p);
    const mpz_class exponent = (p + 1) / 2;
    for (int bit = bit_length(exponent) - 1; bit >= 0; --bit) {
      std::tie(x, y) = std::pair(mod(x * x + y * y * w, p), mod(2 * x * y, p));
      if (mpz_tstbit(exponent.get_mpz_t(), bit) != 0)
        std::tie(x, y) = std::pair(mod(x * t + y * w, p), mod(x + y * t, p));
    }
    return x;
  }

  const Parameters& known_;
  gmp_randclass random_{gmp_randinit_default};
};

/// Scalars at both ends of the range, where the last addition of a left-to-right method can be a doubling.
std::vector<ProductCase> products_of(Workbench& bench, const Point& point, int reach) {
  const mpz_class& n = bench.curve.n;
  std::vector<ProductCase> cases;
  Point multiple = point;
  for (int k = 1; k <= reach; ++k, multiple = bench.plus(multiple, point)) {
    cases.push_back({std::to_string(k), Natural(k), point, multiple});
    cases.push_back({"n - " + std::to_string(k), to_natural(n - k), point, bench.minus(multiple)});
  }
  const mpz_class top = power_of_two(bit_length(n) - 1);
  for (const mpz_class& k :
       std::vector<mpz_class>{top, top - 1, n / 2, n / 2 + 1, bench.scalar(), bench.scalar()}) {
    cases.push_back({k.get_str(16), to_natural(k), point, bench.times(k, point)});
  }
  for (const mpz_class& k : bench.bad_scalars())
    cases.push_back({k.get_str(16), to_natural(k), point, {}, Status::bad_scalar});
  return cases;
}

SignCase signed_case(const Workbench& bench, Scheme scheme, std::string name, const mpz_class& d,
                     Bytes digest, const mpz_class& k) {
  const mpz_class &n = bench.curve.n, e = bench.read_digest(scheme, digest),
                  r = mod(to_mpz(bench.times(k).x), n);
  const mpz_class s = scheme == Scheme::ecdsa ? bench.over(e + r * d, k) : mod(r * d + k * e, n);
  SignCase result{std::move(name), to_natural(d), std::move(digest), to_natural(k), {}, Status::retry};
  if (r != 0 && s != 0) result.signature = {to_natural(r), to_natural(s)}, result.status = Status::ok;
  return result;
}

/// The digest and signature, with the given r, for which the verifier computes u G + v Q.
VerifyCase steered_case(const Workbench& bench, Scheme scheme, std::string name, const Point& key,
                        const mpz_class& u, const mpz_class& v, const mpz_class& r, Status status) {
  const mpz_class& n = bench.curve.n;
  const mpz_class s = scheme == Scheme::ecdsa ? bench.over(r, v) : bench.over(-r * u, v);
  const mpz_class e = scheme == Scheme::ecdsa ? mod(u * s, n) : bench.over(-r, v);
  return {std::move(name), key, bench.digest_of(scheme, e), {to_natural(r), to_natural(s)}, status};
}

/// With Q = +-G and u = +-v, the two halves of the sum meet as equal or opposite points.
void add_exceptional_sums(Workbench& bench, Scheme scheme, std::vector<VerifyCase>& cases) {
  const mpz_class& n = bench.curve.n;
  const mpz_class high = power_of_two(40), any = bench.scalar();
  const std::vector<std::array<mpz_class, 3>> sums{{1, 1, 1},
                                                   {1, 3, 3},
                                                   {1, high, high},
                                                   {1, high + 1, high + 3},
                                                   {2, 2, 1},
                                                   {1, any, any},
                                                   {1, any, n - any},
                                                   {-1, 1, 1},
                                                   {-1, any, any},
                                                   {-1, high + 5, high},
                                                   {-1, high, high + 5},
                                                   {1, n - 1, n - 1},
                                                   {1, n - 2, 1},
                                                   {3, 3 * high, high}};
  for (const auto& [d, u, v] : sums) {
    const Point sum = bench.times(mod(u + d * v, n));
    const mpz_class r = sum.neutral ? mpz_class(1) : mod(to_mpz(sum.x), n);
    if (r == 0) continue;
    cases.push_back(
        steered_case(bench, scheme, "d, u, v = " + d.get_str() + ", " + u.get_str() + ", " + v.get_str(),
                     bench.times(mod(d, n)), u, v, r, sum.neutral ? Status::bad_signature : Status::ok));
  }
}

/// Sums whose x is r + j n for each j that the field holds, and one whose x is r + n - p, which must not
/// pass.
void add_wrapped_abscissas(Workbench& bench, Scheme scheme, std::vector<VerifyCase>& cases) {
  const Curve& curve = bench.curve;
  const auto add = [&](const std::string& name, const Point& sum, const mpz_class& r, Status status) {
    const Point key = bench.plus(sum, bench.minus(bench.times(5)));
    cases.push_back(steered_case(bench, scheme, name, key, 5, 1, r, status));
  };
  const auto in_subgroup_from = [&](const mpz_class& x) {
    Point point = bench.point_from(x);
    while (curve.h != 1 && !bench.times(curve.n, point).neutral)
      point = bench.point_from(to_mpz(point.x) + 1);
    return point;
  };
  for (mpz_class start = 0; start < curve.p; start += curve.n) {
    const Point sum = in_subgroup_from(start + 2);
    add("x = r + " + start.get_str(16), sum, to_mpz(sum.x) - start, Status::ok);
    if (start == 0)
      add("x = r - p modulo n", sum, mod(to_mpz(sum.x) + curve.p, curve.n), Status::bad_signature);
  }
}

}  // namespace

std::vector<ProductCase> generator_cases(CurveId id) {
  Workbench bench(id);
  const mpz_class& n = bench.curve.n;
  std::vector<ProductCase> cases = products_of(bench, bench.curve.generator(), 70);
  // With one table per digit, the top digit's term t equals the sum of the others if k = 2 t - n.
  const int bits = bit_length(n);
  for (int top_width = 1; top_width <= 8; ++top_width) {
    const int position = bits - top_width;
    const mpz_class k = mod(2 * (((n >> position) | 1) << position), n);
    const Point product = bench.times(k);
    cases.push_back({k.get_str(16), to_natural(k), {}, product});
    cases.push_back({"n - " + k.get_str(16), to_natural(n - k), {}, bench.minus(product)});
  }
  return cases;
}

std::vector<ProductCase> point_cases(CurveId id) {
  Workbench bench(id);
  const Point point = bench.times(bench.scalar());
  std::vector<ProductCase> cases = products_of(bench, point, 4);
  // The last digit d of width w meets its equal if k = n + 2 d.
  for (int width = 1; width <= 6; ++width) {
    const long k = 2 * mod(bench.curve.n, power_of_two(width)).get_si();
    cases.push_back({"n - " + std::to_string(k), to_natural(bench.curve.n - k), point,
                     bench.minus(bench.times(k, point))});
  }
  const Point leftmost = bench.point_from(0);
  cases.push_back({"the least x", Natural(77), leftmost, bench.times(77, leftmost)});
  for (const Point& bad : bench.bad_points())
    cases.push_back({"a bad point", Natural(3), bad, {}, Status::bad_point});
  for (const Point& small : bench.small_points()) {
    for (int k = 1; k <= 4; ++k) cases.push_back({"small order", Natural(k), small, bench.times(k, small)});
    const Point mixed = bench.plus(point, small);
    const mpz_class even = bench.scalar() / 4 * 4 + 2;
    cases.push_back({"mixed order", to_natural(even), mixed, bench.times(even, mixed)});
  }
  return cases;
}

std::vector<SignCase> sign_cases(CurveId id, Scheme scheme) {
  Workbench bench(id);
  const mpz_class &n = bench.curve.n, d = bench.scalar(), k = bench.scalar();
  const Bytes digest = bench.random_digest(32);
  std::vector<SignCase> cases{
      signed_case(bench, scheme, "d = 1", 1, digest, k),
      signed_case(bench, scheme, "d = n - 1", n - 1, digest, n - 1),
      signed_case(bench, scheme, "k = d", d, digest, d),
      signed_case(bench, scheme, "e = 0", d, bench.digest_of(scheme, 0), 1),
      signed_case(bench, scheme, "e = n", d, bench.digest_of(scheme, n), 2),
      signed_case(bench, scheme, "a digest of ones", d, Bytes(max_digest_bytes, 0xff), 3),
  };
  for (const int bytes : {0, 20, 48, 64, 66, 80}) {
    cases.push_back(signed_case(bench, scheme, std::to_string(bytes) + " bytes", d,
                                bench.random_digest(bytes), 1000 + bytes));
  }
  const mpz_class rd = to_mpz(bench.times(7).x) * d;
  const mpz_class fatal = bench.over(-rd, scheme == Scheme::ecdsa ? 1 : 7);
  cases.push_back({"s = 0", to_natural(d), bench.digest_of(scheme, fatal), Natural(7), {}, Status::retry});
  for (const mpz_class& bad : bench.bad_scalars()) {
    cases.push_back(
        {"d = " + bad.get_str(16), to_natural(bad), digest, to_natural(k), {}, Status::bad_scalar});
    cases.push_back(
        {"k = " + bad.get_str(16), to_natural(d), digest, to_natural(bad), {}, Status::bad_scalar});
  }
  return cases;
}

std::vector<VerifyCase> verify_cases(CurveId id, Scheme scheme) {
  Workbench bench(id);
  const mpz_class& n = bench.curve.n;
  std::vector<VerifyCase> cases;
  Natural last_key;
  Point key;
  for (const SignCase& made : sign_cases(id, scheme)) {
    if (made.status != Status::ok) continue;
    if (std::exchange(last_key, made.key) != made.key) key = bench.times(to_mpz(made.key));
    cases.push_back({made.name, key, made.digest, made.signature});
  }

  const VerifyCase good = cases.back();
  const mpz_class r = to_mpz(good.signature.r), s = to_mpz(good.signature.s), beyond = power_of_two(576);
  const std::vector<std::array<mpz_class, 2>> spoilt{{r + 1, s},      {r, s + 1},     {0, s},     {r, 0},
                                                     {n, s},          {r, n},         {r + n, s}, {r, s + n},
                                                     {r + beyond, s}, {r, s + beyond}};
  for (const auto& [bad_r, bad_s] : spoilt) {
    cases.push_back({"r, s = " + bad_r.get_str(16) + ", " + bad_s.get_str(16),
                     key,
                     good.digest,
                     {to_natural(bad_r), to_natural(bad_s)},
                     Status::bad_signature});
  }
  cases.push_back({"another digest", key, bench.random_digest(32), good.signature, Status::bad_signature});
  cases.push_back({"another key", bench.minus(key), good.digest, good.signature, Status::bad_signature});
  for (const Point& bad : bench.bad_points())
    cases.push_back({"a bad key", bad, good.digest, good.signature, Status::bad_point});
  add_exceptional_sums(bench, scheme, cases);
  add_wrapped_abscissas(bench, scheme, cases);
  return cases;
}

std::vector<KeyCase> key_cases(CurveId id) {
  Workbench bench(id);
  const Point key = bench.times(bench.scalar());
  std::vector<KeyCase> cases{
      {"G", bench.curve.generator()}, {"a key", key}, {"its opposite", bench.minus(key)}};
  for (const Point& bad : bench.bad_points()) cases.push_back({"a bad point", bad, Status::bad_point});
  for (const Point& small : bench.small_points()) {
    cases.push_back({"small order", small, Status::bad_point});
    cases.push_back({"mixed order", bench.plus(key, small), Status::bad_point});
  }
  return cases;
}

}  // namespace ecbench::tuned::test
