#include <functional>

#include "core/tuned/lanes/engine.hpp"
#include "tests/lanes/fixture.hpp"
#include "tests/lanes/oracle.hpp"

namespace ecbench::tuned::lanes {
namespace {

enum class Call : std::uint8_t { base_mul, scalar_mul, sign, verify, validate };
using enum Call;

template <class Value, class Member>
std::vector<Value> column(const std::vector<Item>& items, Member Item::*member) {
  std::vector<Value> values;
  values.reserve(items.size());
  for (const Item& item : items) values.emplace_back(item.*member);
  return values;
}

/// Makes one call, and expects of each item its status and, if that is ok, its answer; otherwise zeros.
void expect(Operations& lanes, Call call, Scheme scheme, const std::vector<Item>& items,
            const std::vector<Status>& expected) {
  const auto k = column<Natural>(items, &Item::k);
  const auto keys = column<Point>(items, &Item::key);
  const auto digests = column<Digest>(items, &Item::digest);
  std::vector<Status> status(items.size(), Status::retry);
  std::vector<Point> points(items.size(), {Natural(7), Natural(7), true});
  std::vector<Signature> signatures(items.size(), {Natural(7), Natural(7)});

  if (call == base_mul) lanes.base_mul(k, points, status);
  if (call == scalar_mul) lanes.scalar_mul(k, keys, points, status);
  if (call == sign) lanes.sign(scheme, column<Natural>(items, &Item::d), digests, k, signatures, status);
  if (call == verify) lanes.verify(scheme, keys, digests, column<Signature>(items, &Item::signature), status);
  if (call == validate) lanes.validate(keys, status);

  for (std::size_t i = 0; i < items.size(); ++i) {
    const Item answer = expected[i] == Status::ok ? items[i] : Item{};
    const bool right = (call != base_mul || points[i] == answer.base_product) &&
                       (call != scalar_mul || points[i] == answer.product) &&
                       (call != sign || signatures[i] == answer.signature);
    ASSERT_EQ(status[i], expected[i]) << "call " << static_cast<int>(call) << ", item " << i;
    ASSERT_TRUE(right) << "call " << static_cast<int>(call) << ", item " << i;
  }
}

void expect_ok(Operations& lanes, Call call, Scheme scheme, const std::vector<Item>& items) {
  expect(lanes, call, scheme, items, std::vector<Status>(items.size(), Status::ok));
}

class LaneOperations : public EveryLaneType {
 protected:
  void SetUp() override {
    EveryLaneType::SetUp();
    if (!IsSkipped()) lanes = open_lanes(id(), isa());
  }

  /// Changes the even lanes of one row and the odd lanes of the next, so that every lane position holds a
  /// changed item beside sound ones, and a sound one beside changed ones.
  void in_every_lane(std::initializer_list<Call> calls, Status status,
                     const std::function<void(Item&)>& change) {
    std::vector<Item> items = oracle.items(scheme, 2 * lane_count);
    std::vector<Status> expected(items.size(), Status::ok);
    for (std::size_t i = 0; i < items.size(); ++i) {
      if (i % 2 != i / lane_count) continue;
      change(items[i]);
      expected[i] = status;
    }
    for (const Call call : calls) expect(*lanes, call, scheme, items, expected);
  }

  /// 0, n, n + 1, and a sound value plus n or with a bit set in a word that the lanes do not hold.
  std::vector<std::function<void(Natural&)>> ways_out_of_range() const {
    return {[](Natural& value) { value = Natural(); }, [this](Natural& value) { value = to_natural(n); },
            [this](Natural& value) { value = to_natural(n + 1); },
            [this](Natural& value) { value = to_natural(to_mpz(value) + n); },
            [](Natural& value) { value.words.back() = 1; }};
  }

  /// If it exists, the k whose signed digits below bit `h` sum to the same point as those above.
  std::optional<mpz_class> meeting_scalar(int h) const {
    const mpz_class power = mpz_class(1) << h;
    const mpz_class low = mod(-n, 2 * power) - power;  // (k mod 2^(h + 1)) - 2^h, with k = n + 2 low
    const mpz_class k = n + 2 * low;
    return k > 0 && k < n ? std::optional(k) : std::nullopt;
  }

  const Oracle& oracle = Oracle::of(id());
  const mpz_class& n = oracle.curve.n;
  const Point generator = oracle.curve.generator();
  const std::size_t lane_count = isa() == Isa::avx2 ? 4 : 8;
  Scheme scheme = id() >= CurveId::gost256a && id() <= CurveId::gost512c ? Scheme::gost : Scheme::ecdsa;
  std::unique_ptr<Operations> lanes;
};

TEST_P(LaneOperations, AgreeWithTheReferenceOnPartRows) {
  for (const std::size_t size : {std::size_t{0}, std::size_t{1}, lane_count + 3}) {
    for (const Call call : {base_mul, scalar_mul, sign, verify, validate}) {
      expect_ok(*lanes, call, scheme, oracle.items(scheme, size));
    }
  }
}

TEST_P(LaneOperations, MultiplyByScalarsAtBothEnds) {
  const SplitMultiplier split = split_multiplier(id(), isa());
  std::vector<Item> items;
  Point multiple = generator;
  for (int k = 1; k <= 64; ++k, multiple = reference::add(oracle.curve, multiple, generator)) {
    items.push_back({Natural(k), Natural(1), generator, multiple, multiple});
    if (k > 2 && k % 2 != 0) continue;  // an odd k and its n - k have the same digits
    const Point negated = oracle.negated(multiple);
    items.push_back({to_natural(n - k), Natural(1), generator, negated, negated});
  }
  expect_ok(*lanes, base_mul, scheme, items);
  expect_ok(*lanes, scalar_mul, scheme, items);
  for (std::size_t i = 0; i < 4; ++i) EXPECT_TRUE(split(items[i].k, true) == items[i].product) << i;
}

TEST_P(LaneOperations, AddEqualPointsInTheLastStep) {
  const int bits = bit_length(n);
  const int row_bits = 5 * lane_count;
  const int last_digit_of_k_p = 5;
  const int last_digit_of_k_g = (bits - 1) / 7 * 7;
  const int last_join_of_split = (bits + row_bits - 1) / row_bits * row_bits / 2;
  for (const int h : {last_digit_of_k_p, last_digit_of_k_g, last_join_of_split}) {
    const std::optional<mpz_class> k = meeting_scalar(h);
    if (!k) continue;
    // Its negative is even, and takes the same digits with the other sign.
    for (const mpz_class& scalar : {*k, mpz_class(n - *k)}) {
      const Point product = oracle.multiply(scalar, generator);
      in_every_lane({h == last_digit_of_k_p ? scalar_mul : base_mul}, Status::ok, [&](Item& item) {
        item = {to_natural(scalar), Natural(1), generator, product, product};
      });
      EXPECT_TRUE(split_multiplier(id(), isa())(to_natural(scalar), true) == product) << h;
    }
  }
}

TEST_P(LaneOperations, SplitOneProductOverTheLanes) {
  const SplitMultiplier split = split_multiplier(id(), isa());
  for (const Item& item : oracle.items(scheme, 7)) {
    EXPECT_TRUE(split(item.k, true) == item.base_product);
    EXPECT_TRUE(split(item.k, false) == Point{item.base_product.x});
  }
}

TEST_P(LaneOperations, KeepBadScalarsToThemselves) {
  for (const auto& spoil : ways_out_of_range()) {
    in_every_lane({base_mul, scalar_mul, sign}, Status::bad_scalar, [&](Item& item) { spoil(item.k); });
    in_every_lane({sign}, Status::bad_scalar, [&](Item& item) { spoil(item.d); });
  }
}

TEST_P(LaneOperations, KeepBadPointsToThemselves) {
  const std::function<void(Point&)> spoilers[]{
      [](Point& p) { p.neutral = true; },
      [](Point& p) { p = Point(); },
      [](Point& p) { p.y.words[0] ^= 1; },
      [&](Point& p) { p.x = to_natural(to_mpz(p.x) + oracle.curve.p); },
      [&](Point& p) { p.y = to_natural(to_mpz(p.y) + oracle.curve.p); },
  };
  for (const auto& spoil : spoilers) {
    in_every_lane({scalar_mul, verify, validate}, Status::bad_point, [&](Item& item) { spoil(item.key); });
  }
}

// For most points x + p needs a word that the lanes do not hold; for this one only the comparison with p is
// left.
TEST_P(LaneOperations, RefuseTheLeastAbscissaPlusP) {
  const Point least = oracle.least_point();
  // On BLS12-381 it has order 3.
  in_every_lane({scalar_mul}, id() == CurveId::bls12381 ? Status::bad_point : Status::ok, [&](Item& item) {
    item = {Natural(1), Natural(1), least, {}, least};
  });
  in_every_lane({scalar_mul, verify, validate}, Status::bad_point, [&](Item& item) {
    item.key = {to_natural(to_mpz(least.x) + oracle.curve.p), least.y};
  });
}

// A small s comes from choosing the digest to fit it. Then s + n fits the lanes' words, and solves the
// equation.
TEST_P(LaneOperations, RefuseASmallSPlusN) {
  const auto sign_with_s_of_5 = [&](Item& item) {
    const mpz_class k = to_mpz(item.k), rd = to_mpz(item.signature.r) * to_mpz(item.d);
    const mpz_class for_ecdsa = 5 * k - rd, for_gost = (5 - rd) * inverse(k, n);
    item = oracle.signed_with(scheme, item, scheme == Scheme::ecdsa ? for_ecdsa : for_gost);
    ASSERT_TRUE(item.signature.s == Natural(5));
  };
  in_every_lane({verify}, Status::ok, sign_with_s_of_5);
  in_every_lane({verify}, Status::bad_signature, [&](Item& item) {
    sign_with_s_of_5(item);
    item.signature.s = to_natural(n + 5);
  });
}

TEST_P(LaneOperations, KeepBadSignaturesToThemselves) {
  for (const auto& spoil : ways_out_of_range()) {
    in_every_lane({verify}, Status::bad_signature, [&](Item& item) { spoil(item.signature.r); });
    in_every_lane({verify}, Status::bad_signature, [&](Item& item) { spoil(item.signature.s); });
  }
  in_every_lane({verify}, Status::bad_signature, [](Item& item) { item.digest[3] ^= 1; });
}

TEST_P(LaneOperations, MeetEveryExceptionOfBothSchemes) {
  for (const Scheme each : {Scheme::ecdsa, Scheme::gost}) {
    scheme = each;
    const bool ecdsa = scheme == Scheme::ecdsa;
    // Signs e = factor r d, or factor r d / k for GOST.
    const auto sign_multiple = [&](Item& item, int factor) {
      const mpz_class e = factor * to_mpz(item.signature.r) * to_mpz(item.d);
      item = oracle.signed_with(scheme, item, ecdsa ? e : e * inverse(to_mpz(item.k), n));
    };
    // The digest is 0; s is 0; the verifier's two products are equal; they are opposite.
    in_every_lane({sign, verify}, Status::ok, [&](Item& item) { sign_multiple(item, 0); });
    in_every_lane({sign}, Status::retry, [&](Item& item) { sign_multiple(item, -1); });
    in_every_lane({verify}, Status::ok, [&](Item& item) { sign_multiple(item, ecdsa ? 1 : -2); });
    in_every_lane({verify}, Status::bad_signature, [&](Item& item) {
      sign_multiple(item, -1);
      item.signature.s = to_natural(mod(to_mpz(item.signature.r) * to_mpz(item.d), n));
    });
  }
}

TEST_P(LaneOperations, ReduceTheLongestGostDigest) {
  scheme = Scheme::gost;
  const Bytes digest(max_digest_bytes, 0xff);
  in_every_lane({sign}, Status::ok, [&](Item& item) {
    item = oracle.signed_with(scheme, item, (mpz_class(1) << 8 * digest.size()) - 1);
    item.digest = digest;
  });
}

INSTANTIATE_TEST_SUITE_P(, LaneOperations, EveryLaneType::cases(), EveryLaneType::name);

class LaneCofactors : public LaneOperations {};

TEST_P(LaneCofactors, MultiplyButDoNotValidatePointsOfEvenOrder) {
  const EdwardsParameters edwards = parameters(id()).edwards.value_or(EdwardsParameters());
  const Point order_2{edwards.t, Natural()};
  const Point order_4{to_natural(mod(to_mpz(edwards.t) + to_mpz(edwards.s), oracle.curve.p)), edwards.s};
  for (const Point& point : {order_2, order_4, reference::add(oracle.curve, generator, order_4)}) {
    in_every_lane({validate}, Status::bad_point, [&](Item& item) { item.key = point; });
    int k = 0;
    in_every_lane({scalar_mul}, Status::ok, [&](Item& item) {
      item.k = Natural(++k);
      item.key = point;
      item.product = oracle.multiply(k, point);
    });
  }
}

INSTANTIATE_TEST_SUITE_P(, LaneCofactors,
                         testing::Combine(testing::Values(CurveId::gost256a, CurveId::gost512c),
                                          testing::Values(Isa::portable, Isa::avx2, Isa::ifma)),
                         EveryLaneType::name);

TEST(LaneBatches, SpanSeveralSharedInversions) {
  const auto lanes = open_lanes(CurveId::p192);
  for (const std::size_t size : {63, 65, 257}) {
    const auto items = Oracle::of(CurveId::p192).items(Scheme::ecdsa, size);
    for (const Call call : {base_mul, scalar_mul, sign, verify})
      expect_ok(*lanes, call, Scheme::ecdsa, items);
  }
}

// Four pieces: the first and the third are sound, the second is bad at both ends and around a change of
// tables, and the last is a part row that ends in a bad item, which the spare lanes repeat.
TEST(LaneBatches, KeepFaultsInTheirPiece) {
  for (const auto& [id, scheme] :
       {std::pair{CurveId::p192, Scheme::ecdsa}, {CurveId::gost256a, Scheme::gost}}) {
    const auto lanes = open_lanes(id);
    std::vector<Item> items = Oracle::of(id).items(scheme, 3 * max_items + 3);
    std::vector<Status> of_scalars(items.size(), Status::ok), of_points = of_scalars;
    for (const int i : {max_items, max_items + 63, max_items + 64, 2 * max_items - 1, 3 * max_items + 2}) {
      items[i].k = Natural();
      items[i].key.y.words[0] ^= 1;
      of_scalars[i] = Status::bad_scalar;
      of_points[i] = Status::bad_point;
    }
    for (const Call call : {base_mul, sign}) expect(*lanes, call, scheme, items, of_scalars);
    for (const Call call : {scalar_mul, verify, validate}) expect(*lanes, call, scheme, items, of_points);
  }
}

TEST(LaneBatches, FindTheOneBadItemOf65536) {
  std::vector<Point> points(65536, Oracle::of(CurveId::p192).curve.generator());
  points[65533].x.words[0] ^= 1;
  std::vector<Status> status(points.size(), Status::retry);
  open_lanes(CurveId::p192)->validate(points, status);
  EXPECT_EQ(status[65533], Status::bad_point);
  EXPECT_EQ(std::count(status.begin(), status.end(), Status::ok), 65535);
}

TEST(LaneBatches, RefuseSpansOfUnequalLength) {
  std::vector<Natural> k(3, Natural(1));
  std::vector<Point> products(2);
  std::vector<Status> status(3);
  EXPECT_THROW(open_lanes(CurveId::p192)->base_mul(k, products, status), std::invalid_argument);
}

TEST(LaneBatches, RefuseAGostDigestThatNoIntegerHolds) {
  const Bytes bytes(max_digest_bytes + 1, 1);
  const std::vector<Digest> digests{bytes};
  const std::vector<Natural> k{Natural(1)};
  std::vector<Signature> signatures(1);
  std::vector<Status> status(1, Status::retry);
  const auto lanes = open_lanes(CurveId::gost256a);
  EXPECT_THROW(lanes->sign(Scheme::gost, k, digests, k, signatures, status), std::length_error);
  lanes->sign(Scheme::ecdsa, k, digests, k, signatures, status);
  EXPECT_EQ(status[0], Status::ok);
}

}  // namespace
}  // namespace ecbench::tuned::lanes
