#pragma once

#include <bit>
#include <cstdlib>
#include <memory>

#include "core/tuned/single/field.hpp"

namespace ecbench::tuned::single {

/// Variable-time products, for verification.
template <class Group, class F, CurveId Curve>
class PublicProducts {
 public:
  using Sum = typename Group::Sum;

  /// u G + v Q for u, v <= n, by interleaved wNAFs that share their doublings. Right for every Q on the
  /// curve.
  static Sum combine_vartime(const Natural& u, const Natural& v, const Affine<F>& q) {
    static const std::unique_ptr<GeneratorTable> generator_table = make_generator_table();
    // The generator's table is seldom in the caches, so its entries travel while the key's table is built.
    const Digits u_digits = recode(u, generator_width, [](int digit) ECBENCH_INLINE_LAMBDA {
      prefetch((*generator_table)[std::abs(digit) / 2]);
    });
    const Digits v_digits = recode(v, key_width, [](int /*digit*/) {});
    std::array<typename Group::Multiple, 1 << (key_width - 2)> key_table;
    Group::odd_multiples(key_table, q);

    int position = bits;
    while (position > 0 && u_digits[position] == 0 && v_digits[position] == 0) --position;
    Sum sum = Group::neutral;
    for (;; --position) {
      if (v_digits[position] != 0) add_digit(sum, key_table, v_digits[position]);
      if (u_digits[position] != 0) add_digit(sum, *generator_table, u_digits[position]);
      if (position == 0) return sum;
      Group::twice(sum);
    }
  }

 private:
  static constexpr int bits = Order<Curve>::bits;
  static constexpr int key_width = bits > 256 ? 6 : 5;
  static constexpr int generator_width = 12;
  using GeneratorTable = std::array<typename Group::Entry, 1 << (generator_width - 2)>;
  using Digits = std::array<std::int16_t, bits + 1>;

  /// Odd digits below 2^(width - 1) in magnitude, at least `width` places apart. A negative digit leaves a
  /// carry, and needs a set bit at the top of its window, so that the carry lands no higher than place
  /// `bits`. `announce` is called with each digit.
  template <class Announce>
  static Digits recode(const Natural& k, int width, Announce announce) {
    Digits digits{};
    std::uint32_t carry = 0;
    for (int position = 0; position <= bits;) {
      const int zeros = std::countr_zero(k.bits(position, 32) ^ -carry);
      position += zeros;
      if (zeros == 32 || position > bits) continue;
      const std::uint32_t window = k.bits(position, width) + carry;
      carry = window >> (width - 1);
      digits[position] = static_cast<std::int16_t>(window - (carry << width));
      announce(digits[position]);
      position += width;
    }
    return digits;
  }

  ECBENCH_INLINE static void prefetch(const typename Group::Entry& entry) {
    constexpr std::size_t cache_line = 64;
    const auto* bytes = reinterpret_cast<const char*>(&entry);
    for (std::size_t offset = 0; offset < sizeof entry; offset += cache_line)
      __builtin_prefetch(bytes + offset);
    __builtin_prefetch(bytes + sizeof entry - 1);
  }

  template <class Entry, std::size_t Count>
  static void add_digit(Sum& sum, const std::array<Entry, Count>& table, int digit) {
    Entry entry = table[std::abs(digit) / 2];
    Group::negate_if(mask_of_top_bit(digit), entry);  // cheaper than a branch that is wrong half the time
    Group::add_vartime(sum, entry);
  }

  static std::unique_ptr<GeneratorTable> make_generator_table() {
    auto table = std::make_unique<GeneratorTable>();
    Group::odd_multiples(*table,
                         {F::from_natural(parameters(Curve).gx), F::from_natural(parameters(Curve).gy)});
    return table;
  }
};

}  // namespace ecbench::tuned::single
