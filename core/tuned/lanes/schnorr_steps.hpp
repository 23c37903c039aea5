#pragma once

#include "core/tuned/lanes/multiply.hpp"

namespace ecbench::tuned::lanes {

/// `G` is a Group.
template <class G>
class LaneSchnorrSteps final : public SchnorrSteps {
 public:
  void base_mul(std::span<const Natural> k, std::span<Compressed> products) override {
    const int rows = row_count<L>(k.size());
    for (int row = 0; row < rows; ++row) work_.k[row].load(row_of<L>(k, row), G::curve.n);
    work_.of_generator(rows);
    invert_z(rows);
    for (int row = 0; row < rows; ++row) {
      const Row sum = compressed(row);
      int lane = 0;
      for (Compressed& product : row_of<L>(products, row)) {
        sum.coordinate.store(product.coordinate, lane, ~V{});
        product.odd = sum.odd[lane++] & 1;
      }
    }
  }

  void judge(std::span<const Claim> claims, std::span<Status> status) override {
    const int rows = row_count<L>(claims.size());
    for (int row = 0; row < rows; ++row) {
      const std::span<const Claim> part = row_of<L>(claims, row);
      work_.base_k[row].load(part, G::curve.n, &Claim::s);
      work_.k[row].load(part, G::curve.n, &Claim::e);
      Row key;
      is_key_[row] = key.load(part, &Claim::key);
      work_.points[row] = G::shape().decompress_negated(to_element<F>(key.coordinate), key.odd, is_key_[row]);
      work_.points[row].replace(~is_key_[row], generator_);
    }
    work_.of_both(rows);
    invert_z(rows);
    for (int row = 0; row < rows; ++row) {
      const Row sum = compressed(row);
      Row r;
      V holds = r.load(row_of<L>(claims, row), &Claim::r);
      holds &= sum.coordinate.equals(r.coordinate) & ~(sum.odd ^ r.odd) & ~work_.inverses.was_zero(row);
      int lane = 0;
      for (Status& verdict : row_of<L>(status, row)) {
        verdict = is_key_[row][lane] == 0 ? Status::bad_point
                  : holds[lane] == 0      ? Status::bad_signature
                                          : Status::ok;
        ++lane;
      }
    }
  }

 private:
  using L = typename G::Lane;
  using F = typename G::F;
  using V = Vector<L>;

  struct Row {
    typename G::Coordinate coordinate;
    V odd;  // a mask

    /// Returns a mask of the lanes whose coordinate is below p. The others get 0.
    V load(std::span<const Claim> claims, Compressed Claim::*member) {
      odd = V{};
      for (std::size_t lane = 0; lane < claims.size(); ++lane) odd[lane] = -(claims[lane].*member).odd;
      const V in_range = coordinate.load(claims, G::curve.p, member, &Compressed::coordinate);
      coordinate.replace(~in_range, {});
      return in_range;
    }
  };

  [[gnu::noinline]] void invert_z(int rows) {
    work_.inverses.invert(rows, [&](int row) { return work_.points[row].at[2]; });
  }

  [[gnu::noinline]] Row compressed(int row) const {
    const auto parts = G::shape().compressible(work_.points[row], work_.inverses[row]);
    return {to_integer<G::bits, F>(parts.at[0]), ~to_integer<G::bits, F>(parts.at[1]).is_even()};
  }

  const typename G::Point generator_ = G::generator();
  Products<G> work_;
  V is_key_[Products<G>::max_rows];
};

}  // namespace ecbench::tuned::lanes
