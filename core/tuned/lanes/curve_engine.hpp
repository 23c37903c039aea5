#pragma once

#include "core/tuned/lanes/engine.hpp"
#include "core/tuned/lanes/modulo_n.hpp"
#include "core/tuned/lanes/multiply.hpp"

namespace ecbench::tuned::lanes {

/// The operations of one curve, on rows of L::count items.
///
/// A bad item is replaced on the way in by a harmless one, the scalar 1 or the generator. It would otherwise
/// spoil the inversion that it shares with its neighbours. Verdicts travel as masks, so that not even a bad
/// secret causes a branch.
template <class L, CurveId Curve>
class CurveEngine final : public Engine {
 public:
  CurveEngine() : Engine(G::curve) {}

  void base_mul(std::span<const Natural> k, std::span<Point> products, std::span<Status> status) override {
    const int rows = start(status);
    for (int row = 0; row < rows; ++row) work_.k[row] = load_scalars(k, row, Status::bad_scalar);
    work_.of_generator(rows);
    store_points(products, rows);
    finish(status);
  }

  void scalar_mul(std::span<const Natural> k, std::span<const Point> points, std::span<Point> products,
                  std::span<Status> status) override {
    const int rows = start(status);
    for (int row = 0; row < rows; ++row) {
      work_.points[row] = load_points(points, row);
      work_.k[row] = load_scalars(k, row, Status::bad_scalar);
    }
    work_.of_points(rows);
    store_points(products, rows);
    finish(status);
  }

  void sign(Scheme scheme, std::span<const Natural> private_keys, std::span<const Digest> digests,
            std::span<const Natural> nonces, std::span<Signature> signatures,
            std::span<Status> status) override {
    const std::span<const Natural> values = integers(scheme, digests);
    const int rows = start(status);
    for (int row = 0; row < rows; ++row) {
      work_.k[row] = load_scalars(nonces, row, Status::bad_scalar);
      nonces_[row] = to_element<Q>(work_.k[row]);
      keys_[row] = to_element<Q>(load_scalars(private_keys, row, Status::bad_scalar));
    }
    work_.of_generator(rows);
    invert_denominators(rows);
    with_equations(scheme, [&]<class E>(E) {
      const auto divide = denominators_.invert(
          rows, [&](int row) { return E::s_denominator(n, keys_[row], nonces_[row]); },
          [&](int row, const V& zero) { reject(row, zero, Status::bad_scalar); });
      for (int row = 0; row < rows; ++row) {
        const Scalar e = load_digests(scheme, values, row);
        const Scalar r = n.element(E::r_from(n, to_element<Q>(abscissa(row)), e));
        const Scalar s = divide(E::s_numerator(n, keys_[row], nonces_[row], r, e), row);
        reject(row, is_zero<Q>(E::q_numerator(n, r, s)), Status::retry);
        store_signatures(signatures, row, number(r), number(s));
      }
    });
    finish(status);
  }

  void verify(Scheme scheme, std::span<const Point> public_keys, std::span<const Digest> digests,
              std::span<const Signature> signatures, std::span<Status> status) override {
    const int rows = start(status);
    for (int row = 0; row < rows; ++row) work_.points[row] = load_points(public_keys, row);
    derive_scalars(scheme, integers(scheme, digests), signatures, rows);
    work_.of_both(rows);

    invert_denominators(rows);
    for (int row = 0; row < rows; ++row) {
      const Scalar x = to_element<Q>(abscissa(row));
      const Scalar r =
          with_equations(scheme, [&]<class E>(E) { return n.element(E::r_from(n, x, e_[row])); });
      const V matches = number(r).equals(r_[row]);
      reject(row, ~matches | Shape::is_neutral(work_.points[row]), Status::bad_signature);
    }
    finish(status);
  }

  void validate(std::span<const Point> points, std::span<Status> status) override {
    const int rows = start(status);
    for (int row = 0; row < rows; ++row) {
      [[maybe_unused]] const typename G::Point p = load_points(points, row);
      if constexpr (G::design.reach != Reach::prime_order) reject(row, ~G::has_order_n(p), Status::bad_point);
    }
    finish(status);
  }

 private:
  using G = Group<L, Curve>;
  using F = typename G::F;
  using Q = OrderField<L, Curve>;
  using Shape = typename G::Shape;
  using Number = typename G::Number;
  using Coordinate = typename G::Coordinate;
  using Scalar = Element<Q>;
  using V = Vector<L>;
  static constexpr int max_rows = max_items / L::count;
  static constexpr ModuloN<Q> n{};

  static Number number(const Scalar& a) { return to_integer<G::order_bits, Q>(a); }

  /// Returns the number of rows.
  int start(std::span<Status> status) {
    const int rows = row_count<L>(status.size());
    static_assert(static_cast<int>(Status::ok) == 0);
    for (int row = 0; row < rows; ++row) verdicts_[row] = V{};
    return rows;
  }

  LANES_LOOP V sound(int row) const { return zero_mask<L>(verdicts_[row]); }

  /// An item keeps its first fault.
  [[gnu::noinline]] void reject(int row, const V& mask, Status fault) {
    verdicts_[row] |= mask & sound(row) & static_cast<std::uint64_t>(fault);
  }

  void finish(std::span<Status> status) const {
    for (std::size_t i = 0; i < status.size(); ++i) {
      status[i] = static_cast<Status>(verdicts_[i / L::count][i % L::count]);
    }
  }

  template <class Item, class... Member>
  [[gnu::noinline]] Number load_scalars(std::span<const Item> items, int row, Status fault,
                                        Member... member) {
    Number k;
    const V in_range = k.load(row_of<L>(items, row), G::curve.n, member...);
    const V bad = ~in_range | k.is_zero();
    reject(row, bad, fault);
    k.replace(bad, Number::broadcast(Natural(1)));
    return k;
  }

  [[gnu::noinline]] Scalar load_digests(Scheme scheme, std::span<const Natural> digests, int row) const {
    Integer<L, std::max(G::bits, G::order_bits)> value;
    value.load(row_of<L>(digests, row), G::curve.n);
    const Scalar e = to_element<Q>(value);
    return scheme_info(scheme).zero_digest_is_one ? select(is_zero<Q>(e), one<Q>(), e) : e;
  }

  [[gnu::noinline]] typename G::Point load_points(std::span<const Point> points, int row) {
    points = row_of<L>(points, row);
    Coordinate x, y;
    V good = x.load(points, G::curve.p, &Point::x);
    good &= y.load(points, G::curve.p, &Point::y);
    // The spare lanes too: where b = 0, the neutral element's zeros are a point of order 2.
    for (std::size_t lane = 0; lane < L::count; ++lane)
      good[lane] &= points[lane < points.size() ? lane : points.size() - 1].neutral ? 0 : -1;
    x.replace(~good, Coordinate{});
    y.replace(~good, Coordinate{});

    const Element<F> u = to_element<F>(x);
    const Element<F> v = to_element<F>(y);
    good &= is_zero<F>(Jacobian<F, Curve>::cubic(u) - multiply<F>(v, v));
    reject(row, ~good, Status::bad_point);
    typename G::Point p = shape_.from_affine(u, v);
    p.replace(~good, generator_);
    return p;
  }

  /// The factors of the generator and the key.
  void derive_scalars(Scheme scheme, std::span<const Natural> digests, std::span<const Signature> signatures,
                      int rows) {
    for (int row = 0; row < rows; ++row) {
      r_[row] = load_scalars(signatures, row, Status::bad_signature, &Signature::r);
      s_[row] = to_element<Q>(load_scalars(signatures, row, Status::bad_signature, &Signature::s));
      e_[row] = load_digests(scheme, digests, row);
    }
    with_equations(scheme, [&]<class E>(E) {
      const auto divide = denominators_.invert(
          rows, [&](int row) { return E::denominator(n, s_[row], e_[row]); },
          [](int /*row*/, const V& /*zero*/) {});
      for (int row = 0; row < rows; ++row) {
        work_.base_k[row] = number(divide(E::g_numerator(n, s_[row], e_[row]), row));
        work_.k[row] = number(divide(E::q_numerator(n, to_element<Q>(r_[row]), s_[row]), row));
        reject(row, work_.k[row].is_zero(), Status::bad_signature);
      }
    });
  }

  [[gnu::noinline]] void invert_denominators(int rows) {
    work_.inverses.invert(rows, [&](int row) { return Shape::denominator(work_.points[row]); });
  }

  [[gnu::noinline]] Coordinate abscissa(int row) const {
    return to_integer<G::bits, F>(shape_.abscissa(work_.points[row], work_.inverses[row]));
  }

  [[gnu::noinline]] void store_points(std::span<Point> products, int rows) {
    invert_denominators(rows);
    for (int row = 0; row < rows; ++row) {
      const Coordinate x = abscissa(row);
      const Coordinate y = to_integer<G::bits, F>(shape_.ordinate(work_.points[row], work_.inverses[row]));
      // Only a point of small order has a neutral multiple by a k below n.
      const V neutral =
          G::design.reach != Reach::complete ? V{} : sound(row) & Shape::is_neutral(work_.points[row]);
      const V keep = sound(row) & ~neutral;
      int lane = 0;
      for (Point& product : row_of<L>(products, row)) {
        x.store(product.x, lane, keep);
        y.store(product.y, lane, keep);
        product.neutral = (neutral[lane++] & 1) != 0;
      }
    }
  }

  void store_signatures(std::span<Signature> signatures, int row, const Number& r, const Number& s) {
    reject(row, r.is_zero() | s.is_zero(), Status::retry);
    const V keep = sound(row);
    int lane = 0;
    for (Signature& signature : row_of<L>(signatures, row)) {
      r.store(signature.r, lane, keep);
      s.store(signature.s, lane++, keep);
    }
  }

  const typename G::Point generator_ = G::generator();
  const Shape& shape_ = G::shape();

  Products<G> work_;
  V verdicts_[max_rows];
  Number r_[max_rows];
  Scalar keys_[max_rows], nonces_[max_rows], s_[max_rows], e_[max_rows];
  Denominators<Q, max_rows> denominators_;
};

}  // namespace ecbench::tuned::lanes
