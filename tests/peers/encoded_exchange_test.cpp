// Shared secrets, and signatures of messages, pass both ways between our Calculator and each installed peer.
#include <gtest/gtest.h>

#include "core/calculator.hpp"
#include "experiments/catalogue/curve_book.hpp"
#include "experiments/catalogue/operations.hpp"
#include "experiments/modules/loader.hpp"

namespace ecbench {
namespace {

struct Meeting {
  std::string peer;
  Scheme scheme;
  std::string curve;
};

void PrintTo(const Meeting& meeting, std::ostream* out) {
  *out << meeting.peer << " " << scheme_info(meeting.scheme).name << " " << meeting.curve;
}

class EncodedParties : public testing::TestWithParam<Meeting> {
 protected:
  void SetUp() override {
    if (const auto absence = module_absence(GetParam().peer)) GTEST_SKIP() << *absence;
    const auto refusal = load_module(GetParam().peer)
                             .refusal(task(scheme_info(scheme).kind == SchemeKind::agrees ? Operation::agree
                                                                                          : Operation::sign));
    if (refusal && refusal->find("needs a CPU") != std::string::npos) GTEST_SKIP() << *refusal;
    ASSERT_EQ(refusal, std::nullopt);
    ours.prepare(curve.generator());
  }

  Task task(Operation operation) const { return {curve, operation, operation_info(operation), scheme}; }

  Answer theirs(Operation operation, Items items) const {
    items.count = 1;
    const std::unique_ptr<Engine> engine = load_module(GetParam().peer).engine(task(operation));
    engine->feed(items);
    engine->run();
    return engine->answers().at(0);
  }

  static const Curve& named(const std::string& name) {
    static CurveBook book;
    return book.complete(name);
  }

  Scheme scheme = GetParam().scheme;
  const Curve& curve = named(GetParam().curve);
  Calculator ours{curve, find_backend("montgomery"), {}, Products::both};
  Natural our_secret = to_natural(curve.n * 5 / 7), their_secret = to_natural(curve.n * 2 / 11);
};

class Agreement : public EncodedParties {};
class MessageSignatures : public EncodedParties {};

TEST_P(Agreement, BothSidesReachOneSecretFromEachOthersKeys) {
  if (scheme == Scheme::xdh) {
    const Natural base(curve.bits() == 255 ? 9 : 5), our_key = ours.xdh(our_secret, base);
    const auto their_xdh = [&](const Natural& key) {
      return theirs(Operation::agree, {.scalars = {&their_secret, 1}, .keys = {&key, 1}}).first;
    };
    EXPECT_EQ(ours.xdh(our_secret, their_xdh(base)), their_xdh(our_key));
    EXPECT_FALSE(their_xdh(our_key).is_zero());
    return;
  }
  const Answer their_key = theirs(Operation::base_mul, {.scalars = {&their_secret, 1}});
  const Point our_key = ours.base_mul(our_secret);
  const Answer shared = theirs(Operation::agree, {.scalars = {&their_secret, 1}, .points = {&our_key, 1}});
  ASSERT_TRUE(ours.prepare_x(their_key.first));
  EXPECT_EQ(ours.scalar_mul_x(our_secret), shared.first);
}

TEST_P(MessageSignatures, EachSideAcceptsTheOthersAndNoSpoiltOne) {
  const std::vector<std::uint8_t> text{'o', 'n', 'e', ' ', 't', 'e', 'x', 't'};
  const Message message = text;
  const Natural aux(7);
  const auto spoilt = [](Signature signature) {
    signature.s.words[0] ^= 1;
    return signature;
  };

  const KeyPair pair = ours.key_pair(scheme, our_secret).value();
  const Signature our_signature = ours.sign_message(scheme, pair, message, aux).value();
  const auto they_accept = [&](const Signature& signature) {
    const Items items{.digests = {&message, 1}, .signatures = {&signature, 1}, .keys = {&pair.public_key, 1}};
    return theirs(Operation::verify, items).ok;
  };
  EXPECT_TRUE(they_accept(our_signature));
  EXPECT_FALSE(they_accept(spoilt(our_signature)));

  const Natural their_key = theirs(Operation::public_keygen, {.scalars = {&their_secret, 1}}).first;
  const Answer made =
      theirs(Operation::sign,
             {.scalars = {&their_secret, 1}, .second_scalars = {&aux, 1}, .digests = {&message, 1}});
  EXPECT_TRUE(ours.verify_message(scheme, their_key, message, {made.first, made.second}));
  EXPECT_FALSE(ours.verify_message(scheme, their_key, message, spoilt({made.first, made.second})));
}

std::vector<Meeting> meetings(Scheme scheme, const std::string& curve, const std::vector<std::string>& peers,
                              std::vector<Meeting> more = {}) {
  for (const std::string& peer : peers) more.push_back({peer, scheme, curve});
  return more;
}

std::vector<std::string> with_25519() {
  return {"openssl", "aws-lc", "nettle", "libgcrypt", "crypto-mb", "libsodium"};
}

std::vector<Meeting> agreements() {
  auto all = meetings(Scheme::xdh, "curve25519", with_25519(), {{"libsecp256k1", Scheme::ecdh, "secp256k1"}});
  all = meetings(Scheme::xdh, "curve448", {"openssl", "nettle", "libgcrypt"}, all);
  return meetings(Scheme::ecdh, "P-256", {"openssl", "aws-lc", "nettle", "libgcrypt", "crypto-mb"}, all);
}

INSTANTIATE_TEST_SUITE_P(Peers, Agreement, testing::ValuesIn(agreements()));
INSTANTIATE_TEST_SUITE_P(Peers, MessageSignatures,
                         testing::ValuesIn(meetings(Scheme::eddsa, "curve25519", with_25519(),
                                                    {{"libsecp256k1", Scheme::bip340, "secp256k1"}})));

}  // namespace
}  // namespace ecbench
