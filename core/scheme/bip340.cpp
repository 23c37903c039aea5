// Schnorr signatures of BIP-340 (Wuille, Nick and Ruffing). A point is its x, and stands for the one with an
// even y.
#include "core/scheme/hash.hpp"
#include "core/scheme/schnorr.hpp"

namespace ecbench {
namespace {

class Bip340 final : public Schnorr {
 public:
  Bip340(const Curve& curve, RootField& field, Multiplier& products)
      : f_(field), lifter_(curve, field), products_(products), n_(to_natural(curve.n)) {}

  std::optional<KeyPair> key_pair(Signer& n, const Natural& secret) override {
    if (secret.is_zero() || secret >= n_) return std::nullopt;
    const Point point = products_.base_mul(secret);
    return KeyPair{point.y.bit(0) ? n.negated(secret) : secret, encode(point)};
  }

  /// It leaves out the closing verification, which the BIP recommends and libsecp256k1 leaves out too.
  std::optional<Signature> sign(Signer& n, const KeyPair& key, Message message, const Natural& aux) override {
    Natural masked = decoded(aux_({bytes(aux)}), ByteOrder::big);
    for (std::size_t i = 0; i < masked.words.size(); ++i) masked.words[i] ^= key.secret.words[i];
    const Natural nonce = reduced(n, nonce_({bytes(masked), bytes(key.public_key), message}));
    // The logarithm of R is negated where y is odd, just as that of a key.
    const std::optional<KeyPair> r = key_pair(n, nonce);
    if (!r) return std::nullopt;
    const Natural e = reduced(n, challenge_({bytes(r->public_key), bytes(key.public_key), message}));
    return Signature{r->public_key, n.multiply_add(e, key.secret, r->secret)};
  }

  /// An r that is not below p is the x of no sum.
  bool verify(Signer& n, const Natural& key, Message message, const Signature& signature) override {
    if (signature.s >= n_) return false;
    const std::optional<Point> minus_p = decode_negated(key);
    if (!minus_p) return false;
    products_.set_key(*minus_p);
    const Natural e = reduced(n, challenge_({bytes(signature.r), bytes(key), message}));
    const Point r = products_.double_mul(signature.s, e);
    return !r.neutral && !r.y.bit(0) && encode(r) == signature.r;
  }

  Natural encode(const Point& point) override { return point.x; }

  std::optional<Point> decode_negated(const Natural& key) override {
    const Residues::Scope scope(f_);
    std::optional<Point> point = lifter_.lift(key);
    if (point) point->y = f_.integer(f_.neg(point->y));
    return point;
  }

 private:
  static Encoded bytes(const Natural& value) { return {value, 32, ByteOrder::big}; }
  static Natural reduced(Signer& n, Message hash) { return n.reduced(decoded(hash, ByteOrder::big)); }

  RootField& f_;
  Lifter lifter_;
  Multiplier& products_;
  Natural n_;
  Hash aux_ = Hash::tagged("BIP0340/aux"), nonce_ = Hash::tagged("BIP0340/nonce"),
       challenge_ = Hash::tagged("BIP0340/challenge");
};

}  // namespace

std::unique_ptr<Schnorr> make_bip340(const Curve& curve, RootField& field, Multiplier& products) {
  return std::make_unique<Bip340>(curve, field, products);
}

}  // namespace ecbench
