#include "tests/tuned/cases.hpp"

#include <utility>

#include "core/curve/endomorphism.hpp"

namespace ecbench::tuned::test {
namespace {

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
  const mpz_class &n = bench.curve.n, e = bench.read_digest(scheme, digest);
  const bool is_sm2 = scheme == Scheme::sm2;
  const mpz_class r = mod(to_mpz(bench.times(k).x) + (is_sm2 ? e : 0), n);
  const mpz_class s = scheme == Scheme::ecdsa ? bench.over(e + r * d, k)
                      : is_sm2                ? bench.over(k - r * d, 1 + d)
                                              : mod(r * d + k * e, n);
  SignCase result{std::move(name), to_natural(d), std::move(digest), to_natural(k), {}, Status::retry};
  if (is_sm2 && d == n - 1) {
    result.status = Status::bad_scalar;
  } else if (r != 0 && s != 0 && !(is_sm2 && r + k == n)) {
    result.signature = {to_natural(r), to_natural(s)};
    result.status = Status::ok;
  }
  return result;
}

/// The digest and signature, for which the verifier computes u G + v Q, and expects its x to be r modulo n.
VerifyCase steered_case(const Workbench& bench, Scheme scheme, std::string name, const Point& key,
                        const mpz_class& u, const mpz_class& v, const mpz_class& r, Status status) {
  const mpz_class& n = bench.curve.n;
  if (scheme == Scheme::sm2) {
    return {std::move(name),
            key,
            bench.digest_of(scheme, mod(v - u - r, n)),
            {to_natural(mod(v - u, n)), to_natural(u)},
            u == v ? Status::bad_signature : status};
  }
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
  if (curve.h > 8) return;  // too few x belong to the subgroup, and every other signature wraps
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

/// A key of another order than n, whose part outside the subgroup the verifier's factor of 8 h removes.
void add_keys_of_other_orders(Workbench& bench, Scheme scheme, std::vector<VerifyCase>& cases) {
  const mpz_class v = mod(8 * bench.curve.h, bench.curve.n);
  for (const Point& small : bench.small_points()) {
    for (const int d : {0, 3}) {
      const Point key = bench.plus(bench.times(d), small);
      const mpz_class r = mod(to_mpz(bench.times(mod(5 + d * v, bench.curve.n)).x), bench.curve.n);
      const bool taken = bench.takes(key);
      cases.push_back(
          steered_case(bench, scheme, "another order", key, 5, v, r, taken ? Status::ok : Status::bad_point));
      cases.push_back(steered_case(bench, scheme, "another order, which stays", key, 5, v + 1, r,
                                   taken ? Status::bad_signature : Status::bad_point));
    }
  }
}

/// Scalars a + b lambda with small a and b, and those just beside them. Their halves lie a vector of the
/// lattice away if a and b are not both odd, and so the last additions meet equal and opposite points.
void add_lattice_scalars(Workbench& bench, const Point& point, std::vector<ProductCase>& cases) {
  const mpz_class lambda = eigenvalue(bench.curve);
  const Point image = bench.times(lambda, point);
  for (const bool along_image : {false, true}) {
    for (int step = 1; step < 64; ++step) {
      for (const int other : {0, 1}) {
        const int a = along_image ? other : step, b = along_image ? step : other;
        const Point product = bench.plus(bench.times(a, point), bench.times(b, image));
        const mpz_class k = mod(a + b * lambda, bench.curve.n);
        cases.push_back(
            {std::to_string(a) + " + " + std::to_string(b) + " lambda", to_natural(k), point, product});
        if (other == 0)
          cases.push_back({"its negative", to_natural(bench.curve.n - k), point, bench.minus(product)});
      }
    }
  }
}

}  // namespace

std::vector<ProductCase> generator_cases(const Specimen& given) {
  Workbench bench(given);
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

std::vector<ProductCase> point_cases(const Specimen& given) {
  Workbench bench(given);
  const Point point = bench.times(bench.scalar());
  std::vector<ProductCase> cases = products_of(bench, point, 4);
  // The last digit d of width w meets its equal if k = n + 2 d.
  for (int width = 1; width <= 6; ++width) {
    const long k = 2 * mod(bench.curve.n, power_of_two(width)).get_si();
    cases.push_back({"n - " + std::to_string(k), to_natural(bench.curve.n - k), point,
                     bench.minus(bench.times(k, point))});
  }
  if (given.subject.design.glv) add_lattice_scalars(bench, point, cases);
  const auto add = [&](const char* name, const mpz_class& k, const Point& any) {
    const bool taken = bench.takes(any);
    cases.push_back({name, to_natural(k), any, taken ? bench.times(k, any) : Point{},
                     taken ? Status::ok : Status::bad_point});
  };
  add("the least x", 77, bench.point_from(0));
  for (const Point& bad : bench.bad_points())
    cases.push_back({"a bad point", Natural(3), bad, {}, Status::bad_point});
  for (const Point& small : bench.small_points()) {
    for (const int k : {1, 2, 3, 4, 8}) add("small order", k, small);
    add("mixed order", bench.scalar() / 4 * 4 + 2, bench.plus(point, small));
  }
  return cases;
}

std::vector<SignCase> sign_cases(const Specimen& given, Scheme scheme) {
  Workbench bench(given);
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
  const mpz_class x = to_mpz(bench.times(7).x);
  const auto add_fatal = [&](const char* name, const mpz_class& e) {
    cases.push_back({name, to_natural(d), bench.digest_of(scheme, mod(e, n)), Natural(7), {}, Status::retry});
  };
  if (scheme == Scheme::sm2) {
    add_fatal("s = 0", bench.over(7, d) - x);
    add_fatal("r = 0", -x);
    add_fatal("r + k = n", -7 - x);
  } else {
    add_fatal("s = 0", bench.over(-x * d, scheme == Scheme::ecdsa ? 1 : 7));
  }
  for (const mpz_class& bad : bench.bad_scalars()) {
    cases.push_back(
        {"d = " + bad.get_str(16), to_natural(bad), digest, to_natural(k), {}, Status::bad_scalar});
    cases.push_back(
        {"k = " + bad.get_str(16), to_natural(d), digest, to_natural(bad), {}, Status::bad_scalar});
  }
  return cases;
}

std::vector<VerifyCase> verify_cases(const Specimen& given, Scheme scheme) {
  Workbench bench(given);
  const mpz_class& n = bench.curve.n;
  std::vector<VerifyCase> cases;
  Natural last_key;
  Point key;
  for (const SignCase& made : sign_cases(given, scheme)) {
    if (made.status != Status::ok) continue;
    if (std::exchange(last_key, made.key) != made.key) key = bench.times(to_mpz(made.key));
    cases.push_back({made.name, key, made.digest, made.signature});
  }

  const VerifyCase good = cases.back();
  const mpz_class r = to_mpz(good.signature.r), s = to_mpz(good.signature.s), beyond = power_of_two(640);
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
  add_keys_of_other_orders(bench, scheme, cases);
  // With r + s = n, SM2's equation would hold for every key.
  if (scheme == Scheme::sm2)
    cases.push_back(
        steered_case(bench, scheme, "v = 0", key, 5, 0, to_mpz(bench.times(5).x), Status::bad_signature));
  return cases;
}

std::vector<KeyCase> key_cases(const Specimen& given) {
  Workbench bench(given);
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
