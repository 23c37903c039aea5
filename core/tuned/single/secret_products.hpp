#pragma once

#include <vector>

#include "core/tuned/glv.hpp"
#include "core/tuned/single/field.hpp"
#include "core/tuned/single/lookup.hpp"

namespace ecbench::tuned::single {

/// An odd k < 2^bits in signed odd digits, none of them 0. With b = (k - 1 + 2^bits) / 2, k is the sum of
/// (2 b_i - 1) 2^i, so a window of any width w and value v in b stands for the digit 2 v - (2^w - 1).
class OddDigits {
 public:
  /// Of k with its lowest bit set; every digit is negated if `negate`.
  OddDigits(const Natural& k, int bits, Mask negate) : shifted_(k), negate_(negate) {
    shifted_.words[bits / 64] |= Word{1} << (bits % 64);
  }

  /// Fetches the digit's multiple from a table of P, 3P, 5P, ...
  template <class Group, class Entry, std::size_t Count>
  void fetch(Entry& entry, const std::array<Entry, Count>& table, int position, int width, Isa isa) const {
    const Word window = shifted_.bits(position + 1, width);
    const Mask negative = ~mask_of_low_bit(window >> (width - 1));
    look_up(entry, table, static_cast<std::uint32_t>((window ^ negative) & ((Word{1} << (width - 1)) - 1)),
            isa);
    Group::negate_if(negative ^ negate_, entry);
  }

 private:
  Natural shifted_;  // 2 b, but for bit 0
  Mask negate_;
};

/// Constant-time products, for k in [1, n - 1]; on an Edwards curve, k G also for 0.
template <class Group, class F, CurveId Curve>
class SecretProducts {
 public:
  using Sum = typename Group::Sum;

  /// No doublings: each digit has its own table. Until the last digit, the sum is smaller in magnitude than
  /// the term that is added to it and the two together are below n, so only the last addition can be a
  /// doubling.
  static Sum of_generator(const Natural& k, Isa isa) {
    static const std::vector<Row> rows = make_rows();
    const OddDigits digits = digits_modulo_order(k);
    typename Group::Entry entry;
    digits.fetch<Group>(entry, rows[0].multiples, 0, row_width, isa);
    Sum sum = Group::start(entry);
    for (int i = 1; i < row_count - 1; ++i) {
      digits.fetch<Group>(entry, rows[i].multiples, i * row_width, row_width, isa);
      Group::add(sum, entry);
    }
    constexpr int last = (row_count - 1) * row_width;
    digits.fetch<Group>(entry, rows.back().multiples, last, bits - last, isa);
    Group::add_any(sum, entry);
    return sum;
  }

  /// For a point that the design reaches.
  static Sum of_point(const Natural& k, const typename Group::Base& point, Isa isa) {
    alignas(64) Table table;
    const auto frame = Group::odd_multiples(table, point);
    Sum sum;
    if constexpr (design_of<Curve>.glv.has_value()) {
      sum = by_halves(k, table, isa);
    } else {
      sum = by_windows(k, table, isa);
    }
    Group::leave(sum, frame);
    return sum;
  }

 private:
  static constexpr int bits = Order<Curve>::bits;
  static constexpr int width = 5;
  static constexpr int row_width = 6;
  static constexpr int row_count = (bits + row_width - 1) / row_width;

  struct alignas(64) Row {
    std::array<typename Group::Entry, 1 << (row_width - 1)> multiples;
  };

  using Table = std::array<typename Group::Multiple, 1 << (width - 1)>;

  /// Left to right, with the short window last. Before that one, the sum's multiplier exceeds every digit and
  /// is at most n / 2 + 2^width, so again only the last addition can be a doubling.
  static Sum by_windows(const Natural& k, const Table& table, Isa isa) {
    // -(n - k) P is k P only if P has order n. Where it may not, an even k is taken as (k + 1) - 1.
    constexpr bool any_order = design_of<Curve>.reach == Reach::complete;
    const OddDigits digits = any_order ? OddDigits(k, bits, 0) : digits_modulo_order(k);
    typename Group::Multiple multiple;
    int position = bits - width;
    digits.fetch<Group>(multiple, table, position, width, isa);
    Sum sum = Group::start(multiple);
    while (position > 0) {
      const int step = std::min(width, position);
      position -= step;
      digits.fetch<Group>(multiple, table, position, step, isa);
      Group::twice(sum, step);
      if (position > 0) Group::add(sum, multiple);
    }
    Group::add_any(sum, multiple);
    if constexpr (any_order) Group::subtract_if(~mask_of_low_bit(k.words[0]), sum, table[0]);
    return sum;
  }

  /// The sum is a P + b lambda P. An addition fails only if it or its opposite leads to an (a, b) in the
  /// lattice, whose vectors all have an entry of sqrt(n / 3) or more. The halves are below five times that,
  /// and neither a nor b is ever 0 again. So only the additions of the last window can fail.
  static Sum by_halves(const Natural& k, const Table& table, Isa isa) {
    const Halves<Curve, Rounding::odd> halves(k);
    constexpr int length = (halves.bits + width - 1) / width * width;
    const OddDigits first(halves.natural(0), length, halves.negative[0]);
    const OddDigits second(halves.natural(1), length, halves.negative[1]);
    alignas(64) Table images;
    for (std::size_t i = 0; i < table.size(); ++i) images[i] = Group::image(table[i]);

    typename Group::Multiple multiple, image;
    Sum sum;
    for (int position = length - width;; position -= width) {
      first.fetch<Group>(multiple, table, position, width, isa);
      second.fetch<Group>(image, images, position, width, isa);
      if (position == length - width) {
        sum = Group::start(multiple);
      } else {
        Group::twice(sum, width);
        if (position == 0) break;
        Group::add(sum, multiple);
      }
      Group::add(sum, image);
    }
    Group::add_any(sum, multiple);
    Group::add_any(sum, image);
    return sum;
  }

  /// Of k, or if that is even of -(n - k).
  static OddDigits digits_modulo_order(Natural k) {
    const Mask even = ~mask_of_low_bit(k.words[0]);
    Natural opposite = Order<Curve>::value;
    PortableChains::subtract<Order<Curve>::size>(opposite.words.data(), k.words.data());
    assign_if(even, k.words, opposite.words);
    return {k, bits, even};
  }

  static std::vector<Row> make_rows() {
    std::vector<Row> rows(row_count);
    Affine<F> base{F::from_natural(design_of<Curve>.curve.gx), F::from_natural(design_of<Curve>.curve.gy)};
    for (Row& row : rows) {
      Group::affine_multiples(row.multiples, Group::enter(base));
      Sum next = Group::start(row.multiples.back());
      Group::add(next, row.multiples.front());
      base = Group::to_affine(next);
    }
    return rows;
  }
};

}  // namespace ecbench::tuned::single
