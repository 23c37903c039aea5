#pragma once

#include <memory>

#include "core/tuned/lanes/engine.hpp"
#include "core/tuned/lanes/group.hpp"

/// Scalar multiplication with one item in each lane. `G` is a Group.
namespace ecbench::tuned::lanes {

/// k G from one table for each digit, so with no doubling.
template <class G>
class FixedBase {
 public:
  static const FixedBase& instance() {
    static const FixedBase tables;
    return tables;
  }

  /// For k in [0, n - 1]; overwrites k.
  void multiply(typename G::Number* k, typename G::Point* products, int count) const {
    Vector<L> negated[max_items / L::count];
    for (int i = 0; i < count; ++i) negated[i] = G::make_odd(k[i]);
    // Digit by digit, so that each table is fetched into the first-level cache once.
    for (int position = 0; position < digits; ++position) {
      for (int i = 0; i < count; ++i) {
        const Digit<L> digit(k[i], shared_window, position, digits);
        G::add_digit(products[i], tables_[position].look_up(digit.index), digit.negative ^ negated[i],
                     position == 0, position == digits - 1);
      }
    }
  }

 private:
  using L = typename G::Lane;
  static constexpr int digits = G::digit_count(shared_window);

  FixedBase() {
    struct Scratch {
      TableBuilder<typename G::Shape, pick_count> builder;
      typename G::Entry entries[pick_count];
    };
    const auto scratch = std::make_unique<Scratch>();
    typename G::Point next = G::generator();
    for (int position = 0; position < digits; ++position) {
      if (position % L::count == 0) {
        const typename G::Point bases = G::spread(next, shared_window);
        scratch->builder.build(G::shape(), &bases, 1, pick_count, scratch->entries);
      }
      tables_[position].fill(scratch->entries, position % L::count);
    }
  }

  SharedTable<typename G::F, G::Entry::count> tables_[digits];
};

/// k P by signed windows over an affine table of each P.
template <class G>
class VariableBase {
 public:
  /// Replaces each P, which is on the curve and not neutral, by k P, for k in [1, n]; overwrites k.
  void multiply(typename G::Number* k, typename G::Point* points, int count) {
    for (int first = 0; first < count; first += capacity) {
      const int size = count - first < capacity ? count - first : capacity;
      builder_.build(G::shape(), points + first, size, lane_entries, tables_);
      for (int i = 0; i < size; ++i) points[first + i] = product(k[first + i], tables_ + lane_entries * i);
    }
  }

 private:
  using L = typename G::Lane;
  static constexpr int digits = G::digit_count(lane_window);
  /// The tables of 64 items share an inversion; more would not stay in the second-level cache.
  static constexpr int capacity = 64 / L::count;

  static typename G::Point product(typename G::Number& k, const typename G::Entry* table) {
    // n - k will not do where P may have another order than n. The digits never read k's lowest bit, so they
    // give (k + 1) P for an even k, and P is subtracted at the end.
    const Vector<L> negated = G::Shape::prime_order ? G::make_odd(k) : Vector<L>{};
    typename G::Point sum;
    for (int step = 0; step < digits; ++step) {
      const Digit<L> digit(k, lane_window, digits - 1 - step, digits);
      if (step > 0) G::Shape::shift(sum, lane_window);
      G::add_digit(sum, look_up(table, digit.index), digit.negative ^ negated, step == 0, step == digits - 1);
    }
    if constexpr (!G::Shape::prime_order) {
      typename G::Point less = sum;
      G::Shape::add(less, table[0], ~Vector<L>{});
      sum.replace(k.is_even(), less);
    }
    return sum;
  }

  TableBuilder<typename G::Shape, capacity * lane_entries> builder_;
  typename G::Entry tables_[capacity * lane_entries];
};

/// One k G, of which each lane sums a run of consecutive digits. Two neighbouring runs are multiples, by
/// integers of different size, of the lower one's first point; so they can be equal only if together they
/// span all of n.
template <class G>
class SplitBase {
 public:
  static SplitMultiplier multiplier() {
    static const SplitBase tables;
    return [](const Natural& k, bool with_y) { return tables.multiply(k, with_y); };
  }

  Point multiply(const Natural& k, bool with_y) const {
    const typename G::Point sum = sum_digits(k);
    const auto inverse = invert_first_lane<F>(G::Shape::denominator(sum));
    Point product;
    to_integer<G::bits, F>(G::shape().abscissa(sum, inverse)).store(product.x, 0, ~Vector<L>{});
    if (with_y) to_integer<G::bits, F>(G::shape().ordinate(sum, inverse)).store(product.y, 0, ~Vector<L>{});
    return product;
  }

 private:
  using L = typename G::Lane;
  using F = typename G::F;
  static constexpr int steps = (G::digit_count(lane_window) + L::count - 1) / L::count;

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
