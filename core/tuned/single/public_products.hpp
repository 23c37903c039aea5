#pragma once

#include <algorithm>
#include <bit>
#include <memory>

#include "core/tuned/glv.hpp"
#include "core/tuned/single/field.hpp"

namespace ecbench::tuned::single {

/// Variable-time products, for verification. They are interleaved wNAFs that share their doublings.
template <class Group, class F, CurveId Curve>
class PublicProducts {
 public:
  using Sum = typename Group::Sum;
  using Base = typename Group::Base;

  /// u G + v Q for u, v < n. Q is any point that the design reaches.
  static Sum combine_vartime(const Natural& u, const Natural& v, const Base& q) {
    constexpr bool has_glv = design_of<Curve>.glv.has_value();
    Terms<has_glv ? 2 : 1> terms(u);
    terms.frame = Group::odd_multiples(terms.key_tables[0], q);
    if constexpr (has_glv) {
      std::ranges::transform(terms.key_tables[0], terms.key_tables[1].begin(), Group::image);
      const Halves<Curve, Rounding::nearest> halves(v);
      for (int i = 0; i < 2; ++i) terms.of_key[i].recode(halves.natural(i), halves.negative[i], key_width);
    } else {
      terms.of_key[0].recode(v, 0, key_width);
    }
    // An exceptional addition leaves the neutral element for good. Only then are the cases tested for.
    Sum sum = terms.evaluate(false);
    if (Group::is_neutral(sum) != 0) sum = terms.evaluate(true);
    Group::leave(sum, terms.frame);
    return sum;
  }

  /// u G +- v Q + w R on a complete model, with as few doublings as v and w need.
  static Sum combine_vartime(const Natural& u, Mask negative, const Natural& v, const Base& q,
                             const Natural& w, const Base& r) {
    static_assert(design_of<Curve>.reach == Reach::complete);
    Terms<2> terms(u);
    Group::odd_multiples(terms.key_tables[0], q);
    Group::odd_multiples(terms.key_tables[1], r);
    terms.of_key[0].recode(v, negative, key_width);
    terms.of_key[1].recode(w, 0, key_width);
    return terms.evaluate(false);
  }

  /// For every point of the curve but the neutral one.
  static bool has_order_n(const Base& q) {
    const typename Group::Multiple addend = Group::to_multiple(q);
    Sum sum = Group::start(addend);
    for (int i = bits - 2; i >= 0; --i) {
      Group::twice(sum);
      if (Order<Curve>::value.bit(i)) Group::add_vartime(sum, addend);
    }
    return Group::is_neutral(sum) != 0;
  }

 private:
  static constexpr int bits = Order<Curve>::bits;
  static constexpr int key_width = bits > 256 ? 6 : 5;
  static constexpr int generator_width = 12;
  using GeneratorTable = std::array<typename Group::Entry, 1 << (generator_width - 2)>;

  struct Digit {
    std::int16_t position, index;  // of +-(2 index + 1) 2^position
    std::int32_t sign;             // 0 or -1
  };

  /// The digits that are not 0, lowest first, after one that stands for none.
  struct Digits {
    std::array<Digit, bits / key_width + 4> list;
    int count;

    /// Odd digits below 2^(width - 1) in magnitude, at least `width` places apart, for a k of at most 4 bits
    /// more than n has. A negative digit leaves a carry, and needs a set bit at the top of its window, so
    /// that the carry lands just above k at the highest.
    void recode(const Natural& k, Mask negate, int width) {
      list[count = 0] = {.position = -1};
      std::uint32_t carry = 0;
      for (int position = 0, length = k.bit_length(); position <= length;) {
        const int zeros = std::countr_zero(k.bits(position, 32) ^ -carry);
        position += zeros;
        if (zeros == 32 || position > length) continue;
        const std::uint32_t window = k.bits(position, width) + carry;
        carry = window >> (width - 1);
        const std::uint32_t index = ((window ^ -carry) & ((1U << (width - 1)) - 1)) / 2;
        list[++count] = {static_cast<std::int16_t>(position), static_cast<std::int16_t>(index),
                         static_cast<std::int32_t>(-carry ^ negate)};
        position += width;
      }
    }
  };

  /// The generator's scalar is cut into as many parts as there are other points, each with its own table.
  template <int Parts>
  struct Terms {
    static constexpr int part_bits = (bits + Parts - 1) / Parts;
    std::array<const GeneratorTable*, Parts> generator_tables{&generator_table<0>()};
    std::array<Digits, Parts> of_generator, of_key;
    std::array<std::array<typename Group::Multiple, 1 << (key_width - 2)>, Parts> key_tables;
    typename Group::Frame frame;

    explicit Terms(const Natural& u) {
      if constexpr (Parts == 2) generator_tables[1] = &generator_table<part_bits>();
      for (int part = 0; part < Parts; ++part) {
        Natural piece;
        for (int i = 0; 64 * i < part_bits; ++i) {
          piece.words[i] = limbs::word_at(u, part * part_bits + 64 * i) &
                           limbs::low_mask(std::min(64, part_bits - 64 * i));
        }
        Digits& digits = of_generator[part];
        digits.recode(piece, 0, generator_width);
        // The generator's table is seldom in the caches, so its entries travel while the key's table is
        // built.
        for (int i = 1; i <= digits.count; ++i) prefetch((*generator_tables[part])[digits.list[i].index]);
      }
    }

    [[gnu::noinline]] Sum evaluate(bool careful) const {
      std::array<const Digit*, Parts> key, generator;  // the highest digits that are left
      for (int i = 0; i < Parts; ++i) {
        key[i] = &of_key[i].list[of_key[i].count];
        generator[i] = &of_generator[i].list[of_generator[i].count];
      }
      const auto highest = [](const auto& digits) {
        return digits.back()->position > digits[0]->position ? 1 : 0;
      };

      Sum sum = Group::neutral;
      int position = -1;  // until the sum has a term
      const auto add = [&](const auto& table, const Digit& digit, const auto& where) {
        auto entry = table[digit.index];
        Group::negate_if(digit.sign, entry);  // cheaper than a branch that is wrong half the time
        if (position > digit.position) Group::twice(sum, position - digit.position);
        if (position < 0) {
          sum = Group::start(Group::in_frame(entry, where));
        } else if (careful) {
          Group::add_vartime(sum, Group::in_frame(entry, where));
        } else {
          Group::add(sum, entry, where);
        }
        position = digit.position;
      };
      while (true) {
        const int k = highest(key), g = highest(generator);
        if (generator[g]->position > key[k]->position) {
          add(*generator_tables[g], *generator[g]--, frame);
        } else if (key[k]->position >= 0) {
          add(key_tables[k], *key[k]--, SameCurve{});
        } else {
          break;
        }
      }
      if (position > 0) Group::twice(sum, position);
      return sum;
    }
  };

  /// Of 2^Shift G.
  template <int Shift>
  static const GeneratorTable& generator_table() {
    static const std::unique_ptr<GeneratorTable> table = make_table(Shift);
    return *table;
  }

  static std::unique_ptr<GeneratorTable> make_table(int shift) {
    constexpr const Parameters& curve = design_of<Curve>.curve;
    Sum base = Group::start(
        Group::to_multiple(Group::enter({F::from_natural(curve.gx), F::from_natural(curve.gy)})));
    Group::twice(base, shift);
    auto table = std::make_unique<GeneratorTable>();
    Group::affine_multiples(*table, Group::enter(Group::to_affine(base)));
    return table;
  }
};

}  // namespace ecbench::tuned::single
