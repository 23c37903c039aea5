#pragma once

#include "core/field/chains/words.hpp"

namespace ecbench::chains {

/// The chains in plain C++. AdxChains has the same members.
struct PortableChains {
  using Wide = unsigned __int128;
  /// The longest operands whose products are short enough to inline.
  static constexpr std::size_t short_words = 0;

  /// t += x modulo 2^(64 N), for an x of `Given` words. A caller who wants the carry gives t one more.
  template <std::size_t N, std::size_t Given = N>
  ECBENCH_INLINE static void add(Word* t, const Word* x) {
    Word carry = 0;
    unrolled<N>([&](auto i) ECBENCH_INLINE_LAMBDA {
      const Word term = i < Given ? x[i] : 0;
      const Word sum = t[i] + term;
      t[i] = sum + carry;
      carry = Word{sum < term} + Word{t[i] < carry};
    });
  }

  /// t -= x modulo 2^(64 N).
  template <std::size_t N, std::size_t Given = N>
  ECBENCH_INLINE static void subtract(Word* t, const Word* x) {
    Word borrow = 0;
    unrolled<N>([&](auto i) ECBENCH_INLINE_LAMBDA {
      const Word term = i < Given ? x[i] : 0;
      const Word difference = t[i] - term;
      const Word next = Word{t[i] < term} + Word{difference < borrow};
      t[i] = difference - borrow;
      borrow = next;
    });
  }

  /// As `add`. Returns all ones if it carries out, and else 0.
  template <std::size_t N, std::size_t Given = N>
  ECBENCH_INLINE static Word add_with_carry(Word* t, const Word* x) {
    auto wide = widen<N>(t, 0);
    add<N + 1, Given>(wide.data(), x);
    copy_words<N>(t, wide.data());
    return -wide[N];
  }

  template <std::size_t N, std::size_t Given = N>
  ECBENCH_INLINE static Word subtract_with_borrow(Word* t, const Word* x) {
    auto wide = widen<N>(t, 0);
    subtract<N + 1, Given>(wide.data(), x);
    copy_words<N>(t, wide.data());
    return wide[N];
  }

  /// t = a if `condition`, which is all ones or 0.
  template <std::size_t N>
  ECBENCH_INLINE static void assign_if(Word condition, Word* t, const Word* a) {
    unrolled<N>([&](auto i) ECBENCH_INLINE_LAMBDA { t[i] ^= (t[i] ^ a[i]) & condition; });
  }

  ECBENCH_INLINE static WordPair multiply(Word a, Word b) {
    const Wide product = Wide{a} * b;
    return {static_cast<Word>(product), static_cast<Word>(product >> 64)};
  }

  /// The low word of (high, low) >> Shift.
  template <int Shift>
  ECBENCH_INLINE static Word shift_right(Word low, Word high) {
    return low >> Shift | high << (64 - Shift);
  }

  /// t[0..N] = a[0..N) b, where a is part of a number of `Whole` words.
  template <std::size_t N, std::size_t Whole>
  ECBENCH_INLINE static void set_row(Word* t, const Word* a, Word b) {
    unrolled<N>([&](auto i) ECBENCH_INLINE_LAMBDA { t[i] = 0; });
    add_row<N, Whole>(t, a, b);
  }

  /// t[0..N] = t[0..N) + a[0..N) b.
  template <std::size_t N, std::size_t Whole>
  ECBENCH_INLINE static void add_row(Word* t, const Word* a, Word b) {
    Word carry = 0;
    unrolled<N>([&](auto i) ECBENCH_INLINE_LAMBDA { carry = multiply_add(t[i], a[i], b, carry); });
    t[N] = carry;
  }

  /// t[0..2N) = 2 t + carry + the sum of a[i]^2 2^(128 i). The First block takes no carry; the Last
  /// need not return one.
  template <std::size_t N, std::size_t Whole, bool First, bool Last>
  ECBENCH_INLINE static Word double_and_add_squares(Word* t, const Word* a, Word carry) {
    unrolled<N>([&](auto i) ECBENCH_INLINE_LAMBDA {
      const Word shifted_out = t[2 * i + 1] >> 63;
      const Word upper = shift_right<63>(t[2 * i], t[2 * i + 1]);
      t[2 * i] <<= 1;
      t[2 * i + 1] = upper + multiply_add(t[2 * i], a[i], a[i], carry);
      carry = shifted_out + Word{t[2 * i + 1] < upper};
    });
    return carry;
  }

 private:
  /// (result, t) = t + a b + carry. gcc makes far better code of this than of sums in 128 bits.
  ECBENCH_INLINE static Word multiply_add(Word& t, Word a, Word b, Word carry) {
    auto [low, high] = multiply(a, b);
    low += t;
    high += Word{low < t};
    t = low + carry;
    return high + Word{t < carry};
  }
};

}  // namespace ecbench::chains
