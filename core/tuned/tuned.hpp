#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "core/curve/point.hpp"
#include "core/field/isa.hpp"
#include "core/scheme/signature.hpp"

/// Arithmetic compiled for one curve at a time. Research code: see docs/tuned.md for what is constant-time.
namespace ecbench::tuned {

/// The curves that the library has compiled ahead. One that is compiled on demand takes a hash as its value.
enum class CurveId : std::uint64_t {
  p192,
  p224,
  p256,
  p384,
  p521,
  gost256a,
  gost256b,
  gost512a,
  gost512c,
  secp256k1,
  curve25519,
  sm2,
  bls12381
};
inline constexpr std::array<std::string_view, 13> curve_names{
    "P-192",      "P-224",      "P-256",     "P-384",      "P-521", "gost-256-a", "gost-256-b",
    "gost-512-a", "gost-512-c", "secp256k1", "curve25519", "SM2",   "BLS12-381"};

/// The curve of that list with these parameters, whatever its user calls it.
std::optional<CurveId> recognise(const Natural& p, const Natural& a, const Natural& b,
                                 const Point& generator);

enum class Status : std::uint8_t {
  ok,             // for `verify`: the signature is valid
  bad_scalar,     // a scalar, key or nonce outside [1, n - 1]; in SM2 also the key n - 1
  bad_point,      // neutral, out of range or off the curve; see also `Points`
  bad_signature,  // r or s out of range, or the equation fails
  retry,          // r or s came out as 0, or in SM2 their sum: sign again with another nonce
};

/// What a caller knows of its points. It matters only on a curve with a cofactor and no complete Edwards
/// model, such as BLS12-381, whose formulas hold only in the subgroup.
enum class Points : std::uint8_t {
  any,         // on such a curve each point is tested, and one of another order is a `bad_point`
  of_order_n,  // the test is left out. A point of another order may then spoil all answers of its call
};

/// Operations on any number of independent items; all spans of a call have one length. Each item gets its own
/// status, and a bad item gives zeros and leaves the others alone. An object serves one thread.
/// A digest that the scheme does not take (see `takes_digest`) throws std::length_error.
///
/// Points are checked to be on the curve. On a complete Edwards model every such point is computed with, and
/// that a key has order n is the caller's duty: see `validate`. ECDH is `scalar_mul`.
class Operations {
 public:
  virtual ~Operations() = default;
  virtual void base_mul(std::span<const Natural> k, std::span<Point> products, std::span<Status> status) = 0;
  virtual void scalar_mul(std::span<const Natural> k, std::span<const Point> points,
                          std::span<Point> products, std::span<Status> status) = 0;
  virtual void sign(Scheme scheme, std::span<const Natural> private_keys, std::span<const Digest> digests,
                    std::span<const Natural> nonces, std::span<Signature> signatures,
                    std::span<Status> status) = 0;
  virtual void verify(Scheme scheme, std::span<const Point> public_keys, std::span<const Digest> digests,
                      std::span<const Signature> signatures, std::span<Status> status) = 0;
  /// Whether each point is a public key: on the curve and of order n.
  virtual void validate(std::span<const Point> points, std::span<Status> status) = 0;
};

/// Ed25519 or BIP-340, with statuses and spans as in `Operations`. Secrets, keys and the halves of a
/// signature are the integers that their bytes spell; see core/scheme/encoding.hpp.
class MessageSigner {
 public:
  virtual ~MessageSigner() = default;
  virtual void key_pairs(std::span<const Natural> secrets, std::span<KeyPair> keys,
                         std::span<Status> status) = 0;
  /// `aux` holds BIP-340's auxiliary bytes. Ed25519 does not read it, so there it may be empty.
  virtual void sign(std::span<const KeyPair> keys, std::span<const Digest> messages,
                    std::span<const Natural> aux, std::span<Signature> signatures,
                    std::span<Status> status) = 0;
  virtual void verify(std::span<const Natural> public_keys, std::span<const Digest> messages,
                      std::span<const Signature> signatures, std::span<Status> status) = 0;
};

/// X25519 or X448, on such integers. Every pair has an answer, which is 0 for a key of small order.
class KeyExchange {
 public:
  virtual ~KeyExchange() = default;
  virtual void agree(std::span<const Natural> secrets, std::span<const Natural> public_keys,
                     std::span<Natural> shared) = 0;
};

/// Sums of many products, in variable time.
class Sums {
 public:
  virtual ~Sums() = default;
  /// A point may be neutral. After a `bad_point`, every sum is one too.
  virtual Status set_points(std::span<const Point> points) = 0;
  /// Takes one scalar in [0, n - 1] for each point.
  virtual Status sum(std::span<const Natural> k, Point& result) = 0;
};

enum class Pace : std::uint8_t {
  singly,    // one item after the other
  in_lanes,  // an item in each SIMD lane, with inversions shared across a call
};

// These throw std::invalid_argument for a set above `best_isa()`, and for a scheme that is not theirs.
std::unique_ptr<Operations> open_single(CurveId curve, Isa isa = best_isa(), Points points = Points::any);
std::unique_ptr<Operations> open_lanes(CurveId curve, Isa isa = best_isa(), Points points = Points::any);
std::unique_ptr<MessageSigner> open_signer(Scheme scheme, Pace pace, Isa isa = best_isa());
std::unique_ptr<KeyExchange> open_x25519(Pace pace, Isa isa = best_isa());
std::unique_ptr<Sums> open_sums(CurveId curve, Isa isa = best_isa(), Points points = Points::any);

}  // namespace ecbench::tuned
