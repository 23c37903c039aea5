#pragma once

#include <algorithm>
#include <optional>

#include "core/tuned/single/group.hpp"
#include "core/tuned/single/modulo_n.hpp"
#include "core/tuned/single/open.hpp"
#include "core/tuned/single/public_products.hpp"
#include "core/tuned/single/secret_products.hpp"

namespace ecbench::tuned::single {

/// For spans of one length, and points that the design reaches or that are off the curve.
template <class Chains, CurveId Curve>
class CurveOperations final : public Operations {
 public:
  CurveOperations(Isa isa, lanes::SplitMultiplier split) : isa_(isa), split_(split) {}

  void base_mul(std::span<const Natural> k, std::span<Point> products, std::span<Status> status) override {
    for (std::size_t i = 0; i < status.size(); ++i) {
      const Secret scalar(k[i], curve.n);
      status[i] = deliver(products[i], times_generator(scalar.value, true), scalar.valid);
    }
  }

  void scalar_mul(std::span<const Natural> k, std::span<const Point> points, std::span<Point> products,
                  std::span<Status> status) override {
    for (std::size_t i = 0; i < status.size(); ++i) {
      const Secret scalar(k[i], curve.n);
      if (const auto point = S::on_curve(points[i])) {
        const Sum product = Secrets::of_point(scalar.value, Group::enter(*point), isa_);
        status[i] = deliver(products[i], to_point(product), scalar.valid);
      } else {
        products[i] = {};
        status[i] = Status::bad_point;
      }
    }
  }

  void sign(Scheme scheme, std::span<const Natural> private_keys, std::span<const Digest> digests,
            std::span<const Natural> nonces, std::span<Signature> signatures,
            std::span<Status> status) override {
    for (std::size_t i = 0; i < status.size(); ++i) {
      status[i] =
          sign_one(signatures[i], scheme, {private_keys[i], curve.n}, digests[i], {nonces[i], curve.n});
    }
  }

  void verify(Scheme scheme, std::span<const Point> public_keys, std::span<const Digest> digests,
              std::span<const Signature> signatures, std::span<Status> status) override {
    for (std::size_t i = 0; i < status.size(); ++i) {
      const Scalar e = digest_scalar(scheme, digests[i]);
      if (const auto key = S::on_curve(public_keys[i])) {
        status[i] = holds(scheme, *key, e, signatures[i]) ? Status::ok : Status::bad_signature;
      } else {
        status[i] = Status::bad_point;
      }
    }
  }

  void validate(std::span<const Point> points, std::span<Status> status) override {
    for (std::size_t i = 0; i < status.size(); ++i) {
      const auto point = S::on_curve(points[i]);
      bool valid = point.has_value();
      if constexpr (S::design.reach != Reach::prime_order)
        valid = point && Publics::has_order_n(Group::enter(*point));
      status[i] = valid ? Status::ok : Status::bad_point;
    }
  }

 private:
  using S = Setting<Chains, Curve>;
  static constexpr const Parameters& curve = S::curve;
  using F = typename S::F;
  using Element = typename F::Element;
  using Group = typename S::Group;
  using Sum = typename Group::Sum;
  using Secrets = SecretProducts<Group, F, Curve>;
  using Publics = PublicProducts<Group, F, Curve>;
  static constexpr ModuloN<Chains, Curve> n{};
  using Scalar = typename ModuloN<Chains, Curve>::Scalar;
  static constexpr std::size_t scalar_size = Order<Curve>::size;
  using Secret = SecretOf<scalar_size>;

  static void keep_if(Mask keep, Point& point) {
    clear_unless<F::size>(keep, point.x);
    clear_unless<F::size>(keep, point.y);
    point.neutral = (Word{point.neutral} & keep) != 0;
  }

  static Point to_point(const Sum& sum) {
    const Mask neutral = Group::is_neutral(sum);  // a multiple of a point of small order
    Point point = S::point(Group::to_affine(sum));
    keep_if(~neutral, point);
    point.neutral = (neutral & 1) != 0;
    return point;
  }

  Point times_generator(const Natural& k, bool with_y) const {
    return split_ != nullptr ? split_(k, with_y) : to_point(Secrets::of_generator(k, isa_));
  }

  static Status deliver(Point& destination, const Point& product, Mask valid) {
    destination = product;
    keep_if(valid, destination);
    return status_unless(valid, Status::bad_scalar);
  }

  /// Digests are public.
  static Scalar digest_scalar(Scheme scheme, Digest digest) {
    const Natural value = digest_integer(scheme, digest, Order<Curve>::bits);
    const Scalar e = n.reduced(value, value.bit_length());
    return scheme_info(scheme).zero_digest_is_one && n.is_zero(e) != 0 ? n.one() : e;
  }

  Status sign_one(Signature& signature, Scheme scheme, const Secret& key, Digest digest,
                  const Secret& nonce) const {
    const Scalar e = digest_scalar(scheme, digest);
    const Scalar x = n.reduced(times_generator(nonce.value, false).x, Prime<Curve>::bits);
    Scalar r, s;
    Mask valid = key.valid & nonce.valid, fatal = 0;
    with_equations(scheme, [&]<class E>(E) {
      r = E::r_from(n, x, e);
      const auto denominator = E::s_denominator(n, key.value, nonce.value);
      s = n.quotient(E::s_numerator(n, key.value, nonce.value, r, e), n.inverse(denominator));
      valid &= ~n.is_zero(denominator);
      fatal = n.is_zero(r) | n.is_zero(s) | n.is_zero(E::q_numerator(n, r, s));
    });
    signature = {n.integer(r), n.integer(s)};
    clear_unless<scalar_size>(valid & ~fatal, signature.r);
    clear_unless<scalar_size>(valid & ~fatal, signature.s);
    return status_unless(valid, Status::bad_scalar, status_unless(~fatal, Status::retry));
  }

  static bool holds(Scheme scheme, const Affine<F>& key, const Scalar& e, const Signature& signature) {
    const Natural &r = signature.r, &s = signature.s;
    if (r.is_zero() || s.is_zero() || r >= curve.n || s >= curve.n) return false;
    Natural u, v, x;
    with_equations(scheme, [&]<class E>(E) {
      const auto inverse = n.inverse_vartime(E::denominator(n, s, e));
      u = n.integer(n.quotient(E::g_numerator(n, s, e), inverse));
      v = n.integer(n.quotient(E::q_numerator(n, r, s), inverse));
      x = n.integer(E::x_from(n, r, e));
    });
    return !v.is_zero() && has_abscissa(Publics::combine_vartime(u, v, Group::enter(key)), x);
  }

  /// Whether x = r modulo n. With a small cofactor that takes no inversion: x is one of r, r + n, ... below
  /// p.
  static bool has_abscissa(const Sum& sum, Natural r) {
    if (Group::is_neutral(sum) != 0) return false;
    Element numerator, denominator, product;
    Group::abscissa(numerator, denominator, sum);
    if constexpr (Prime<Curve>::bits > Order<Curve>::bits + 4) {
      F::mul(product, numerator, F::inverse_vartime(denominator));
      return n.integer(n.reduced(F::to_natural(product), Prime<Curve>::bits)) == r;
    }
    for (; r < curve.p; PortableChains::add<F::size + 1>(r.words.data(), curve.n.words.data())) {
      F::mul(product, F::from_natural(r), denominator);
      if (F::equal(product, numerator) != 0) return true;
    }
    return false;
  }

  Isa isa_;
  lanes::SplitMultiplier split_;
};

template <class Chains, CurveId Curve>
std::unique_ptr<Operations> open(Isa isa, lanes::SplitMultiplier split) {
  return std::make_unique<CurveOperations<Chains, Curve>>(isa, split);
}

}  // namespace ecbench::tuned::single
