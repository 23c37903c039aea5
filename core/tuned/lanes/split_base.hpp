#pragma once

#include <memory>

#include "core/tuned/lanes/group.hpp"
#include "core/tuned/lanes/split.hpp"

namespace ecbench::tuned::lanes {

/// One k G, of which each lane sums a run of consecutive digits. Two neighbouring runs are multiples, by
/// integers of different size, of the lower one's first point; so they can be equal or opposite only if
/// together they have as many bits as n.
template <class G>
class SplitBase {
 public:
  static SplitMultiplier multiplier() {
    instance();
    return [](const Natural& k, bool with_y) {
      const typename G::Point sum = instance().sum_digits(k);
      const auto inverse = invert_first_lane<F>(G::Shape::denominator(sum));
      Point product;
      to_integer<G::bits, F>(G::shape().abscissa(sum, inverse)).store(product.x, 0, ~Vector<L>{});
      if (with_y) to_integer<G::bits, F>(G::shape().ordinate(sum, inverse)).store(product.y, 0, ~Vector<L>{});
      return product;
    };
  }

  static SplitCompressor compressor() {
    instance();
    return [](const Natural& k) {
      const typename G::Point sum = instance().sum_digits(k);
      const auto parts = G::shape().compressible(sum, invert_first_lane<F>(sum.at[2]));
      Vector<L> second{};
      second[1] = -1;
      const auto both = to_integer<G::bits, F>(select(second, parts.at[1], parts.at[0]));
      Compressed product;
      both.store(product.coordinate, 0, ~Vector<L>{});
      product.odd = both.word[0][1] & 1;
      return product;
    };
  }

 private:
  using L = typename G::Lane;
  using F = typename G::F;
  static constexpr int steps = (G::digit_count(lane_window) + L::count - 1) / L::count;
  static_assert(lane_window * steps * L::count / 2 < G::order_bits);  // so only the last join is exceptional

  static const SplitBase& instance() {
    static const SplitBase tables;
    return tables;
  }

  SplitBase() {
    const auto builder = std::make_unique<TableBuilder<typename G::Shape, lane_entries>>();
    typename G::Point generator = G::generator();
    typename G::Point bases = G::spread(generator, lane_window * steps);
    for (auto& table : tables_) {
      builder->build(G::shape(), &bases, 1, lane_entries, table);
      G::Shape::shift(bases, lane_window);
    }
  }

  typename G::Point sum_digits(Natural k) const {
    auto odd = G::Number::broadcast(k);
    const Vector<L> negated = G::make_odd(odd);
    odd.store(k, 0, ~Vector<L>{});

    typename G::Point sum;
    for (int step = 0; step < steps; ++step) {
      Vector<L> windows{}, last{};
      for (int lane = 0; lane < L::count; ++lane) {
        windows[lane] = k.bits(lane_window * (steps * lane + step) + 1, lane_window);
      }
      last[L::count - 1] = step == steps - 1 ? -1 : 0;
      const Digit<L> digit(windows, lane_window, last);
      G::add_digit(sum, look_up(tables_[step], digit.index), digit.negative ^ negated, step == 0, false);
    }
    for (int distance = 1; distance < L::count; distance *= 2) {
      G::shape().add(sum, sum.exchanged(distance),
                     2 * distance < L::count ? Summands::distinct : Summands::finite);
    }
    return sum;
  }

  typename G::Entry tables_[steps][lane_entries];
};

}  // namespace ecbench::tuned::lanes
