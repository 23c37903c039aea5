// docs/schemes.md states both schemes. The hashes and the arithmetic modulo n run here, one item after the
// other, and the products in `SchnorrSteps`, for all items of a call at once.
#include "core/tuned/schemes/signers.hpp"

#include <array>

#include "core/scheme/hash.hpp"
#include "core/tuned/single/modulo_n.hpp"

namespace ecbench::tuned {
namespace {

using Claim = SchnorrSteps::Claim;
constexpr std::size_t size = 32, words = size / 8;

/// What the two share. `Derived` gives the work on one item, before and after its product.
template <class Derived, CurveId Curve>
class Schnorr : public MessageSigner {
 public:
  void key_pairs(std::span<const Natural> secrets, std::span<KeyPair> keys, std::span<Status> status) final {
    in_parts([this](auto... parts) { derive_keys(parts...); }, status, secrets, keys);
  }

  void sign(std::span<const KeyPair> keys, std::span<const Digest> messages, std::span<const Natural> aux,
            std::span<Signature> signatures, std::span<Status> status) final {
    if constexpr (Derived::reads_aux) {
      in_parts([this](auto... parts) { sign_part(parts...); }, status, keys, messages, signatures, aux);
    } else {
      in_parts([this](auto... parts) { sign_part(parts..., {}); }, status, keys, messages, signatures);
    }
  }

  void verify(std::span<const Natural> public_keys, std::span<const Digest> messages,
              std::span<const Signature> signatures, std::span<Status> status) final {
    in_parts([this](auto... parts) { verify_part(parts...); }, status, public_keys, messages, signatures);
  }

 protected:
  static constexpr single::ModuloN<chains::PortableChains, Curve> n{};
  using Scalar = typename decltype(n)::Scalar;
  static constexpr const Natural& order = design_of<Curve>.curve.n;

  /// The logarithm of a point, which is 1 where what it came from was not `valid`.
  struct Secret {
    Natural value;
    Mask valid = ~Mask{0};
  };

 private:
  friend Derived;
  explicit Schnorr(std::unique_ptr<SchnorrSteps> steps) : steps_(std::move(steps)) {}

  Derived& scheme() { return static_cast<Derived&>(*this); }

  void multiply(std::size_t count) {
    steps_->base_mul(std::span(logarithms_).first(count), std::span(points_).first(count));
  }

  void derive_keys(std::span<Status> status, std::span<const Natural> secrets, std::span<KeyPair> keys) {
    for (std::size_t i = 0; i < status.size(); ++i) {
      const Secret secret = scheme().logarithm(secrets[i]);
      logarithms_[i] = secret.value;
      valid_[i] = secret.valid;
    }
    multiply(status.size());
    for (std::size_t i = 0; i < status.size(); ++i) {
      keys[i] = {Derived::kept_secret(secrets[i], points_[i]), Derived::encode(points_[i])};
      keep_if(valid_[i], keys[i].secret, keys[i].public_key);
      status[i] = single::status_unless(valid_[i], Status::bad_scalar);
    }
  }

  void sign_part(std::span<Status> status, std::span<const KeyPair> keys, std::span<const Digest> messages,
                 std::span<Signature> signatures, std::span<const Natural> aux) {
    for (std::size_t i = 0; i < status.size(); ++i) {
      const auto [key, nonce] =
          scheme().key_and_nonce(keys[i], messages[i], aux.empty() ? Natural() : aux[i]);
      keys_[i] = n.element(key.value);
      logarithms_[i] = nonce.value;
      valid_[i] = key.valid & nonce.valid;
      status[i] = single::status_unless(key.valid, Status::bad_scalar,
                                        single::status_unless(nonce.valid, Status::retry));
    }
    multiply(status.size());
    for (std::size_t i = 0; i < status.size(); ++i) {
      const Natural r = Derived::encode(points_[i]);
      const Scalar e = scheme().challenge(r, keys[i].public_key, messages[i]);
      signatures[i] = {
          r, n.integer(n.add(n.mul(e, keys_[i]), Derived::kept_secret(logarithms_[i], points_[i])))};
      keep_if(valid_[i], signatures[i].r, signatures[i].s);
    }
  }

  void verify_part(std::span<Status> status, std::span<const Natural> keys, std::span<const Digest> messages,
                   std::span<const Signature> signatures) {
    const auto in_range = [](const Signature& signature) {
      return signature.s < order && signature.r.bit_length() <= int{8 * size};
    };
    for (std::size_t i = 0; i < status.size(); ++i) {
      const auto& [r, s] = signatures[i];
      claims_[i] = {in_range(signatures[i]) ? s : Natural(),
                    n.integer(scheme().challenge(r, keys[i], messages[i])), Derived::decode(keys[i]),
                    Derived::decode(r)};
    }
    steps_->judge(std::span(claims_).first(status.size()), status);
    for (std::size_t i = 0; i < status.size(); ++i) {
      if (status[i] == Status::ok && !in_range(signatures[i])) status[i] = Status::bad_signature;
    }
  }

  static void keep_if(Mask valid, Natural& first, Natural& second) {
    single::clear_unless<Natural::word_count>(valid, first);
    single::clear_unless<Natural::word_count>(valid, second);
  }

  std::unique_ptr<SchnorrSteps> steps_;
  std::array<Natural, max_items> logarithms_;
  std::array<Compressed, max_items> points_;
  std::array<Scalar, max_items> keys_;
  std::array<Mask, max_items> valid_;
  std::array<Claim, max_items> claims_;
};

class Ed25519 final : public Schnorr<Ed25519, CurveId::curve25519> {
 public:
  static constexpr bool reads_aux = false;
  explicit Ed25519(std::unique_ptr<SchnorrSteps> steps) : Schnorr(std::move(steps)) {}

  Secret logarithm(const Natural& seed) { return {n.integer(n.element(scalar(sha512_({bytes(seed)}))))}; }
  static Natural kept_secret(const Natural& secret, const Compressed& /*point*/) { return secret; }

  std::array<Secret, 2> key_and_nonce(const KeyPair& key, Message message, const Natural& /*aux*/) {
    const Encoded expanded = sha512_({bytes(key.secret)});
    return {{{scalar(expanded)}, {n.integer(hashed({Message(expanded).last(size), message}))}}};
  }

  Scalar challenge(const Natural& r, const Natural& key, Message message) {
    return hashed({bytes(r), bytes(key), message});
  }

  static Natural encode(const Compressed& point) {
    Natural encoding = point.coordinate;
    encoding.words[words - 1] |= point.odd << 63;
    return encoding;
  }

  static Compressed decode(Natural encoding) {
    const bool odd = encoding.bit(sign_bit);
    set_bit(encoding, sign_bit, false);
    return {encoding, odd ? 1U : 0U};
  }

 private:
  static constexpr int sign_bit = 255, cofactor_bits = 3;

  static Encoded bytes(const Natural& value) { return {value, size, ByteOrder::little}; }

  static Natural scalar(const Encoded& expanded) {
    return clamped(decoded(Message(expanded).first(size), ByteOrder::little), sign_bit, cofactor_bits);
  }

  Scalar hashed(std::initializer_list<Message> parts) {
    return n.reduced(decoded(sha512_(parts), ByteOrder::little), 16 * size);
  }

  Hash sha512_{"sha512"};
};

class Bip340 final : public Schnorr<Bip340, CurveId::secp256k1> {
 public:
  static constexpr bool reads_aux = true;
  explicit Bip340(std::unique_ptr<SchnorrSteps> steps) : Schnorr(std::move(steps)) {}

  static Secret logarithm(const Natural& secret) {
    const single::SecretOf<words> checked(secret, order);
    return {checked.value, checked.valid};
  }

  /// A point stands for the one with an even y.
  static Natural kept_secret(Natural secret, const Compressed& point) {
    Natural negated = order;
    chains::PortableChains::subtract<words>(negated.words.data(), secret.words.data());
    single::assign_if(mask_of_low_bit(point.odd), secret.words, negated.words);
    return secret;
  }

  std::array<Secret, 2> key_and_nonce(const KeyPair& key, Message message, const Natural& aux) {
    Natural masked = decoded(aux_({bytes(aux)}), ByteOrder::big);
    for (std::size_t i = 0; i < words; ++i) masked.words[i] ^= key.secret.words[i];
    const Natural nonce = n.integer(reduced(nonce_({bytes(masked), bytes(key.public_key), message})));
    return {logarithm(key.secret), logarithm(nonce)};
  }

  Scalar challenge(const Natural& r, const Natural& key, Message message) {
    return reduced(challenge_({bytes(r), bytes(key), message}));
  }

  static Natural encode(const Compressed& point) { return point.coordinate; }
  static Compressed decode(const Natural& encoding) { return {encoding}; }

 private:
  static Encoded bytes(const Natural& value) { return {value, size, ByteOrder::big}; }
  static Scalar reduced(Message hash) { return n.element(decoded(hash, ByteOrder::big)); }

  Hash aux_ = Hash::tagged("BIP0340/aux"), nonce_ = Hash::tagged("BIP0340/nonce"),
       challenge_ = Hash::tagged("BIP0340/challenge");
};

}  // namespace

std::unique_ptr<MessageSigner> make_signer(Scheme scheme, std::unique_ptr<SchnorrSteps> steps) {
  if (scheme == Scheme::eddsa) return std::make_unique<Ed25519>(std::move(steps));
  return std::make_unique<Bip340>(std::move(steps));
}

}  // namespace ecbench::tuned
