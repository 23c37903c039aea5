#pragma once

#include <algorithm>

#include "core/field/limbs/carry.hpp"

// Products by columns (Comba, IBM Systems Journal 29(4), 1990). The back ends differ in their Column, the
// running sum, which has `add(word)`, `add_product(a, b)`, `add_twice(column)` and `shift_out()`. The last
// returns a finished limb and keeps the carry.
namespace ecbench::limbs {

/// The classical sum in three words: every product passes its carry on at once.
template <class W>
struct CarryColumn {
  using Word = W;
  Wide<Word> low = 0;
  Word top = 0;

  [[gnu::always_inline]] void add(Wide<Word> term) {
    low += term;
    top += low < term;
  }
  [[gnu::always_inline]] void add_product(Word a, Word b) { add(Wide<Word>{a} * b); }
  [[gnu::always_inline]] void add_twice(const CarryColumn& other) {
    add(other.low);
    add(other.low);
    top += 2 * other.top;
  }
  [[gnu::always_inline]] Word shift_out() {
    const auto limb = static_cast<Word>(low);
    low = low >> width<Word> | Wide<Word>{top} << width<Word>;
    top = 0;
    return limb;
  }
};

/// Carries delayed to the end of the column: the halves of the products go to two double words, which cannot
/// overflow before 2^w terms. After Brumnik, Kovtun, Okhrimenko and Kavun, Math. Probl. Eng., 2014.
template <class Word>
struct SplitColumn;

template <>
struct SplitColumn<std::uint32_t> {
  using Word = std::uint32_t;
  std::uint64_t low = 0, high = 0;

  [[gnu::always_inline]] void add_product(Word a, Word b) {
    const std::uint64_t product = std::uint64_t{a} * b;
    low += static_cast<Word>(product);
    high += product >> 32;
  }
  [[gnu::always_inline]] void add_twice(const SplitColumn& other) {
    low += 2 * other.low;
    high += 2 * other.high;
  }
  [[gnu::always_inline]] Word shift_out() {
    const auto limb = static_cast<Word>(low);
    low = std::exchange(high, 0) + (low >> 32);
    return limb;
  }
};

template <>
struct SplitColumn<std::uint64_t> {
  using Word = std::uint64_t;
  WordSum low, high;

  [[gnu::always_inline]] void add_product(Word a, Word b) {
    const Wide<Word> product = Wide<Word>{a} * b;
    low.add(static_cast<Word>(product));
    high.add(static_cast<Word>(product >> 64));
  }
  [[gnu::always_inline]] void add_twice(const SplitColumn& other) {
    low.add_twice(other.low);
    high.add_twice(other.high);
  }
  [[gnu::always_inline]] Word shift_out() {
    const Word limb = low.value;
    high.add(low.carries);
    low = high;
    high = {};
    return limb;
  }
};

/// Adds a[i] * b[K - i] for every i below `End` that both operands have.
template <int K, int End = K + 1, class Column, class Word, std::size_t A, std::size_t B>
[[gnu::always_inline]] inline void add_column(Column& sum, const Limbs<Word, A>& a, const Limbs<Word, B>& b) {
  constexpr int begin = std::max(0, K + 1 - int{B});
  constexpr int end = std::min(End, int{A});
  ECBENCH_UNROLL
  for (int i = begin; i < end; ++i) sum.add_product(a[i], b[K - i]);
}

/// Column K of a square: each product off the diagonal is computed once.
template <int K, class Column, class Word, std::size_t N>
[[gnu::always_inline]] inline void add_square_column(Column& sum, const Limbs<Word, N>& a) {
  if constexpr (K > 0 && K < 2 * int{N} - 2) {
    Column half;
    add_column<K, (K + 1) / 2>(half, a, a);
    sum.add_twice(half);
  }
  if constexpr (K % 2 == 0 && K / 2 < int{N}) sum.add_product(a[K / 2], a[K / 2]);
}

template <class Column, int First, class Word, std::size_t R, std::size_t A, std::size_t B, int... K>
[[gnu::always_inline]] inline void product_columns(Limbs<Word, R>& r, const Limbs<Word, A>& a,
                                                   const Limbs<Word, B>& b,
                                                   std::integer_sequence<int, K...>) {
  Column sum;
  ((add_column<First + K>(sum, a, b), r[K] = sum.shift_out()), ...);
}

template <class Column, class Word, std::size_t R, std::size_t N, int... K>
[[gnu::always_inline]] inline void square_columns(Limbs<Word, R>& r, const Limbs<Word, N>& a,
                                                  std::integer_sequence<int, K...>) {
  Column sum;
  ((add_square_column<K>(sum, a), r[K] = sum.shift_out()), ...);
}

/// r = as many limbs of a * b as it holds, from column `First` up; lower columns and their carries are left
/// out. r is neither operand.
template <class Column, int First = 0, class Word, std::size_t R, std::size_t A, std::size_t B>
[[gnu::always_inline]] inline void multiply(Limbs<Word, R>& r, const Limbs<Word, A>& a,
                                            const Limbs<Word, B>& b) {
  product_columns<Column, First>(r, a, b, std::make_integer_sequence<int, R>{});
}

/// r = a^2. r is not a.
template <class Column, class Word, std::size_t R, std::size_t N>
[[gnu::always_inline]] inline void square(Limbs<Word, R>& r, const Limbs<Word, N>& a) {
  square_columns<Column>(r, a, std::make_integer_sequence<int, R>{});
}

}  // namespace ecbench::limbs
