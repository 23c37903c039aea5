// tests/peers holds these schemes to their standards' answers. Here are the inputs that no hash would give.
#include <gtest/gtest.h>

#include "core/scheme/reference.hpp"
#include "tests/tuned/workbench.hpp"

namespace ecbench::tuned::test {
namespace {

constexpr std::pair<Scheme, const char*> signers[]{{Scheme::eddsa, "curve25519"},
                                                   {Scheme::bip340, "secp256k1"}};

Compressed compressed(Scheme scheme, const Curve& curve, const Point& point) {
  if (scheme == Scheme::bip340) return {point.x, point.y.words[0] & 1};
  const mpz_class encoding = to_mpz(reference::encode(scheme, curve, point));
  return {to_natural(encoding % power_of_two(255)), encoding >= power_of_two(255) ? 1U : 0U};
}

TEST(TunedSchnorr, EveryPathJudgesByThePlainEquation) {
  for (const auto& [scheme, name] : signers) {
    const Specimen& given = specimen(name);
    Workbench bench(given);
    const mpz_class &n = bench.curve.n, &p = bench.curve.p;
    std::vector<Point> torsion = bench.small_points();
    torsion.push_back(Point::infinity());
    std::vector<SchnorrSteps::Claim> claims;
    std::vector<Status> expected;
    const auto claim = [&, scheme = scheme](const mpz_class& s, const mpz_class& e, const Point& key,
                                            const Point& offset) {
      const Point r = bench.plus(bench.plus(bench.times(s), bench.minus(bench.times(e, key))), offset);
      claims.push_back({to_natural(s), to_natural(e), compressed(scheme, bench.curve, key),
                        compressed(scheme, bench.curve, r)});
      expected.push_back(offset.neutral && (scheme == Scheme::eddsa || !r.neutral) ? Status::ok
                                                                                   : Status::bad_signature);
    };
    // Challenges whose fraction is short, long, or has an even denominator.
    const Point g = bench.curve.generator(), key = bench.times(bench.scalar());
    for (const mpz_class& e : std::vector<mpz_class>{0, 1, n - 1, power_of_two(128), power_of_two(200) + 1,
                                                     n / 2, n / 3, 8 * n / 11, bench.scalar()}) {
      for (const mpz_class& s : {mpz_class(0), e, bench.scalar()}) claim(s, e, g, Point::infinity());
      claim(n - 1, e, key, g);
      for (const Point& small : torsion) claim(7, e, bench.plus(key, small), Point::infinity());
    }
    for (const Point& small : bench.small_points()) {
      for (const Point& offset : torsion) claim(3, bench.scalar(), small, offset);
    }
    const SchnorrSteps::Claim good = claims[2];
    const Compressed no_points[]{
        {Natural(scheme == Scheme::eddsa ? 2 : 5)}, {to_natural(p + 1)}, {to_natural(power_of_two(300) + 1)}};
    for (const Compressed& none : no_points) {
      claims.insert(claims.end(), {{good.s, good.e, none, good.r}, {good.s, good.e, good.key, none}});
      expected.insert(expected.end(), {Status::bad_point, Status::bad_signature});
    }
    claims.push_back({good.s, good.e, good.key, {good.r.coordinate, good.r.odd ^ 1}});
    expected.push_back(Status::bad_signature);

    for (const Path& path : given.paths) {
      const auto steps = open_schnorr_steps(given.subject, path.pace, path.isa);
      std::vector<Status> found(claims.size(), Status::retry);
      in_parts([&](auto... part) { steps->judge(part...); }, std::span(std::as_const(claims)),
               std::span(found));
      EXPECT_EQ(found, expected) << name << ", " << path.name();
    }
  }
}

TEST(TunedSchnorr, EveryPathSignsAlikeAndKeepsFaultsApart) {
  for (const auto& [scheme, name] : signers) {
    const Specimen& given = specimen(name);
    Workbench bench(given);
    std::vector<Natural> secrets(11), aux(secrets.size(), Natural(9));
    for (Natural& secret : secrets) secret = to_natural(bench.scalar());
    secrets[3] = {};
    secrets[4] = to_natural(bench.curve.n);
    std::vector<Status> of_secrets(secrets.size(), Status::ok);
    if (scheme == Scheme::bip340) of_secrets[3] = of_secrets[4] = Status::bad_scalar;
    const Bytes text(100, 7);
    std::vector<Digest> messages(secrets.size());
    for (std::size_t i = 0; i < secrets.size(); ++i) messages[i] = Digest(text).first(10 * i);

    std::vector<Signature> first;
    for (const Path& path : given.paths) {
      SCOPED_TRACE(name + (", " + path.name()));
      const auto signer = open_signer(scheme, path.pace, path.isa);
      std::vector<KeyPair> keys(secrets.size());
      std::vector<Signature> signatures(secrets.size());
      std::vector<Status> status(secrets.size(), Status::retry);
      signer->key_pairs(secrets, keys, status);
      EXPECT_EQ(status, of_secrets);
      signer->sign(keys, messages, aux, signatures, status);
      EXPECT_EQ(status, of_secrets);
      EXPECT_EQ(signatures[3] == Signature{}, scheme == Scheme::bip340);
      if (first.empty()) first = signatures;
      EXPECT_TRUE(signatures == first);

      std::vector<Natural> public_keys(keys.size());
      std::ranges::transform(keys, public_keys.begin(), &KeyPair::public_key);
      std::vector<Status> expected = of_secrets;
      std::ranges::replace(expected, Status::bad_scalar, Status::bad_point);
      signatures[0].s = to_natural(to_mpz(signatures[0].s) + bench.curve.n);
      signatures[6].r.words[5] = 1;
      signatures[10].s.words[0] ^= 1;
      expected[0] = expected[6] = expected[10] = Status::bad_signature;
      signer->verify(public_keys, messages, signatures, status);
      EXPECT_EQ(status, expected);
    }
  }
  EXPECT_THROW(open_signer(Scheme::ecdsa, Pace::singly), std::invalid_argument);
}

/// By the affine law, on the curve B v^2 = u^3 + A u^2 + u whose B makes (u, 1) a point.
mpz_class shared_secret(const Specimen& given, const Natural& secret, const mpz_class& key) {
  const mpz_class &p = given.curve.p, u = key % power_of_two(given.curve.bits()) % p,
                  a = 4 * given.subject.design.a24 - 2;
  const mpz_class b = ((u + a) * u + 1) * u % p, third = inverse(3, p);
  if (b == 0) return 0;
  const Curve twist{.p = p, .a = mod(b * b * (1 - a * a * third), p)};
  const mpz_class k = to_mpz(clamped(secret, given.curve.bits(), bit_length(given.curve.h) - 1));
  const Point product =
      reference::multiply(twist, k, {to_natural(b * (u + a * third) % p), to_natural(b * b % p)});
  return product.neutral ? mpz_class(0) : mod(to_mpz(product.x) * inverse(b, p) - a * third, p);
}

TEST(TunedXdh, EveryPathIsRightOnTheTwistForSmallOrdersAndPastP) {
  for (const char* name : {"curve25519", "curve448"}) {
    const Specimen& given = specimen(name);
    Workbench bench(given);
    const mpz_class &p = bench.curve.p, ones = power_of_two(8 * encoded_bytes(bench.curve.bits())) - 1;
    std::vector<mpz_class> keys{0, 1, 2, 3, 9, p - 1, p, p + 1, ones, bench.scalar(), bench.scalar()};
    for (const Point& small : bench.small_points())
      keys.push_back(to_mpz(reference::encode(Scheme::xdh, bench.curve, small)));
    std::vector<Natural> secrets, abscissas, expected;
    for (const mpz_class& key : keys) {
      secrets.push_back(to_natural(key == 9 ? mpz_class(0) : key == 3 ? ones : bench.scalar()));
      abscissas.push_back(to_natural(key));
      expected.push_back(to_natural(shared_secret(given, secrets.back(), key)));
    }
    for (const Path& path : given.paths) {
      std::vector<Natural> found(keys.size(), Natural(1));
      open_xdh(given.subject, path.pace, path.isa)->agree(secrets, abscissas, found);
      EXPECT_TRUE(found == expected) << name << ", " << path.name();
      if (path.pace != Pace::in_lanes || path.isa != Isa::portable) continue;
      // The model stands in for IFMA's ladder of one item.
      const Natural k = clamped(secrets[4], bench.curve.bits(), bit_length(bench.curve.h) - 1);
      lanes_maker(given.subject, path.isa).split_ladder({&k, 1}, {&abscissas[4], 1}, {found.data(), 1});
      EXPECT_TRUE(found[0] == expected[4]) << name;
    }
  }
}

}  // namespace
}  // namespace ecbench::tuned::test
