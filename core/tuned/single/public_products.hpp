#pragma once

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <memory>

#include "core/tuned/glv.hpp"
#include "core/tuned/single/field.hpp"

namespace ecbench::tuned::single {

/// Variable-time products, for verification.
template <class Group, class F, CurveId Curve>
class PublicProducts {
 public:
  using Sum = typename Group::Sum;

  /// u G + v Q for u, v < n, by interleaved wNAFs that share their doublings. Q is any that the design reaches.
  static Sum combine_vartime(const Natural& u, const Natural& v, const typename Group::Base& q) {
    static const std::unique_ptr<GeneratorTable> generator_table = make_generator_table();
    Terms terms{*generator_table};
    recode(terms.of_generator, u, generator_width);
    // The generator's table is seldom in the caches, so its entries travel while the key's table is built.
    for (const Digits& digits : terms.of_generator) {
      for (int i = 0; i < digits.count; ++i) prefetch(terms.generator_table[digits.list[i].index]);
    }
    recode(terms.of_key, v, key_width);
    terms.frame = Group::odd_multiples(terms.key_tables[0], q);
    if constexpr (has_glv) std::ranges::transform(terms.key_tables[0], terms.key_tables[1].begin(), Group::image);

    // An exceptional addition leaves the neutral element for good. Only then are the cases tested for.
    Sum sum = evaluate(terms, false);
    if (Group::is_neutral(sum) != 0) sum = evaluate(terms, true);
    Group::leave(sum, terms.frame);
    return sum;
  }

  /// For every point of the curve but the neutral one.
  static bool has_order_n(const typename Group::Base& q) {
    const typename Group::Multiple addend = Group::to_multiple(q);
    Sum sum = Group::start(addend);
    for (int i = Order<Curve>::bits - 2; i >= 0; --i) {
      Group::twice(sum);
      if (Order<Curve>::value.bit(i)) Group::add_vartime(sum, addend);
    }
    return Group::is_neutral(sum) != 0;
  }

 private:
  static constexpr bool has_glv = design_of<Curve>.glv.has_value();
  static constexpr int parts = has_glv ? 2 : 1;
  static constexpr int bits = has_glv ? design_of<Curve>.glv->bits : Order<Curve>::bits;
  static constexpr int key_width = Order<Curve>::bits > 256 ? 6 : 5;
  static constexpr int generator_width = 12;
  using GeneratorTable = std::array<typename Group::Entry, 1 << (generator_width - 2)>;

  /// The digits that are not 0, lowest first.
  struct Digits {
    struct Digit {
      std::int16_t position, index;  // of +-(2 index + 1) 2^position
      std::int32_t sign;             // 0 or -1
    };
    std::array<Digit, bits / key_width + 1> list;
    int count;
  };

  struct Terms {
    explicit Terms(const GeneratorTable& table) : generator_table(table) {}

    const GeneratorTable& generator_table;
    std::array<Digits, parts> of_generator, of_key;
    std::array<std::array<typename Group::Multiple, 1 << (key_width - 2)>, parts> key_tables;
    typename Group::Frame frame;
  };

  static void recode(std::array<Digits, parts>& all, const Natural& k, int width) {
    if constexpr (has_glv) {
      const Halves<Curve, Rounding::nearest> halves(k);
      for (int i = 0; i < 2; ++i) recode(all[i], halves.natural(i), halves.negative[i], width);
    } else {
      recode(all[0], k, 0, width);
    }
  }

  /// Odd digits below 2^(width - 1) in magnitude, at least `width` places apart. A negative digit leaves a
  /// carry, and needs a set bit at the top of its window, so that the carry lands no higher than place `bits`.
  static void recode(Digits& digits, const Natural& k, Mask negate, int width) {
    int count = 0;
    std::uint32_t carry = 0;
    for (int position = 0; position <= bits;) {
      const int zeros = std::countr_zero(k.bits(position, 32) ^ -carry);
      position += zeros;
      if (zeros == 32 || position > bits) continue;
      const std::uint32_t window = k.bits(position, width) + carry;
      carry = window >> (width - 1);
      const std::uint32_t index = ((window ^ -carry) & ((1U << (width - 1)) - 1)) / 2;
      digits.list[count++] = {static_cast<std::int16_t>(position), static_cast<std::int16_t>(index),
                              static_cast<std::int32_t>(-carry ^ negate)};
      position += width;
    }
    digits.count = count;
  }

  [[gnu::noinline]] static Sum evaluate(const Terms& terms, bool careful) {
    std::array<int, parts> of_key, of_generator;  // the digits that are left
    for (int i = 0; i < parts; ++i) {
      of_key[i] = terms.of_key[i].count;
      of_generator[i] = terms.of_generator[i].count;
    }
    const auto top = [](const Digits& digits, int left) { return left > 0 ? digits.list[left - 1].position : -1; };

    Sum sum = Group::neutral;
    int position = -1;  // until the sum has a term
    const auto add = [&](auto entry, const typename Digits::Digit& digit, const auto& frame) {
      Group::negate_if(digit.sign, entry);  // cheaper than a branch that is wrong half the time
      if (position > digit.position) Group::twice(sum, position - digit.position);
      if (position < 0) {
        sum = Group::start(Group::in_frame(entry, frame));
      } else if (careful) {
        Group::add_vartime(sum, Group::in_frame(entry, frame));
      } else {
        Group::add(sum, entry, frame);
      }
      position = digit.position;
    };
    while (true) {
      const int k = parts > 1 && top(terms.of_key.back(), of_key.back()) > top(terms.of_key[0], of_key[0]);
      const int g = parts > 1 && top(terms.of_generator.back(), of_generator.back()) >
                                     top(terms.of_generator[0], of_generator[0]);
      if (top(terms.of_generator[g], of_generator[g]) > top(terms.of_key[k], of_key[k])) {
        const auto& digit = terms.of_generator[g].list[--of_generator[g]];
        typename Group::Entry entry = terms.generator_table[digit.index];
        if constexpr (has_glv) {
          if (g == 1) entry = Group::image(entry);
        }
        add(entry, digit, terms.frame);
      } else if (of_key[k] > 0) {
        const auto& digit = terms.of_key[k].list[--of_key[k]];
        add(terms.key_tables[k][digit.index], digit, SameCurve{});
      } else {
        break;
      }
    }
    if (position > 0) Group::twice(sum, position);
    return sum;
  }

  ECBENCH_INLINE static void prefetch(const typename Group::Entry& entry) {
    constexpr std::size_t cache_line = 64;
    const auto* bytes = reinterpret_cast<const char*>(&entry);
    for (std::size_t offset = 0; offset < sizeof entry; offset += cache_line)
      __builtin_prefetch(bytes + offset);
    __builtin_prefetch(bytes + sizeof entry - 1);
  }

  static std::unique_ptr<GeneratorTable> make_generator_table() {
    auto table = std::make_unique<GeneratorTable>();
    constexpr const Parameters& curve = design_of<Curve>.curve;
    Group::affine_multiples(*table, Group::enter({F::from_natural(curve.gx), F::from_natural(curve.gy)}));
    return table;
  }
};

}  // namespace ecbench::tuned::single
