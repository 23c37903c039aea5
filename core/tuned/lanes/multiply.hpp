#pragma once

#include <memory>

#include "core/tuned/glv.hpp"
#include "core/tuned/lanes/engine.hpp"
#include "core/tuned/lanes/group.hpp"

/// Scalar multiplication with one item in each lane. `G` is a Group.
namespace ecbench::tuned::lanes {

enum class Secrecy : std::uint8_t { secret, open };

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
  /// Replaces each P, which the design reaches, by k P, for k in [0, n - 1]; overwrites k.
  void multiply(typename G::Number* k, typename G::Point* points, int count, Secrecy secrecy) {
    secrecy_ = secrecy;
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

  static constexpr bool has_glv = G::design.glv.has_value();

  typename G::Entry fetch(const typename G::Entry* table, const Vector<L>& index) const {
    return secrecy_ == Secrecy::secret ? look_up(table, index) : look_up_vartime(table, index);
  }

  /// Only the additions of the last window can be exceptional; single/secret_products.hpp says why.
  typename G::Point product(typename G::Number& k, const typename G::Entry* table) const requires has_glv {
    using Split = Halves<G::id, Rounding::odd>;
    constexpr int steps = (Split::bits + lane_window - 1) / lane_window;
    Integer<L, 64 * Split::size> magnitudes[2];
    Vector<L> negated[2];
    for (int lane = 0; lane < L::count; ++lane) {
      Natural whole;
      k.store(whole, lane, ~Vector<L>{});
      const Split halves(whole);
      for (int half = 0; half < 2; ++half) {
        for (std::size_t i = 0; i < Split::size; ++i)
          magnitudes[half].word[i][lane] = halves.magnitude[half][i];
        negated[half][lane] = halves.negative[half];
      }
    }

    typename G::Point sum;
    for (int step = 0; step < steps; ++step) {
      if (step > 0) G::Shape::shift(sum, lane_window);
      for (int half = 0; half < 2; ++half) {
        const Digit<L> digit(magnitudes[half], lane_window, steps - 1 - step, steps);
        typename G::Entry entry = fetch(table, digit.index);
        if (half == 1) G::Shape::map(entry);
        if (step < steps - 1) {
          G::add_digit(sum, entry, digit.negative ^ negated[half], step + half == 0, false);
        } else {
          G::Shape::add_any(sum, entry, digit.negative ^ negated[half]);
        }
      }
    }
    return sum;
  }

  typename G::Point product(typename G::Number& k, const typename G::Entry* table) const requires(!has_glv) {
    // n - k will not do where P may have another order than n. The digits never read k's lowest bit, so they
    // give (k + 1) P for an even k, and P is subtracted at the end.
    constexpr bool any_order = G::design.reach == Reach::complete;
    const Vector<L> negated = any_order ? Vector<L>{} : G::make_odd(k);
    typename G::Point sum;
    for (int step = 0; step < digits; ++step) {
      const Digit<L> digit(k, lane_window, digits - 1 - step, digits);
      if (step > 0) G::Shape::shift(sum, lane_window);
      G::add_digit(sum, fetch(table, digit.index), digit.negative ^ negated, step == 0, step == digits - 1);
    }
    if constexpr (any_order) {
      typename G::Point less = sum;
      G::Shape::add(less, table[0], ~Vector<L>{});
      sum.replace(k.is_even(), less);
    }
    return sum;
  }

  Secrecy secrecy_ = Secrecy::secret;
  TableBuilder<typename G::Shape, capacity * lane_entries> builder_;
  typename G::Entry tables_[capacity * lane_entries];
};

/// The products of one call, in rows of lanes.
template <class G>
struct Products {
  static constexpr int max_rows = max_items / G::Lane::count;

  void of_generator(int rows) { fixed_.multiply(k, points, rows); }
  void of_points(int rows) { variable_.multiply(k, points, rows, Secrecy::secret); }

  /// points = k points + base_k G, for public scalars.
  void of_both(int rows) {
    variable_.multiply(k, points, rows, Secrecy::open);
    fixed_.multiply(base_k, base_points_, rows);
    for (int row = 0; row < rows; ++row) G::shape().add(points[row], base_points_[row], Summands::any);
  }

  typename G::Number k[max_rows], base_k[max_rows];
  typename G::Point points[max_rows];
  Inverses<typename G::F, max_rows> inverses;  // for the affine forms

 private:
  typename G::Point base_points_[max_rows];
  VariableBase<G> variable_;
  const FixedBase<G>& fixed_ = FixedBase<G>::instance();
};

}  // namespace ecbench::tuned::lanes
