#pragma once

#include "core/field/chains/words.hpp"

namespace ecbench::chains {

template <class Chains, std::size_t N>
ECBENCH_INLINE void multiply_words(Words<2 * N>& t, const Words<N>& a, const Words<N>& b) {
  Chains::template set_row<N, N>(t.data(), a.data(), b[0]);
  unrolled<N - 1>(
      [&](auto i) ECBENCH_INLINE_LAMBDA { Chains::template add_row<N, N>(&t[i + 1], a.data(), b[i + 1]); });
}

/// Each product a[i] a[j] with i < j is taken once and doubled.
template <class Chains, std::size_t N>
ECBENCH_INLINE void square_words(Words<2 * N>& t, const Words<N>& a) {
  Chains::template set_row<N - 1, N>(&t[1], &a[1], a[0]);
  unrolled<N - 2>([&](auto row) ECBENCH_INLINE_LAMBDA {
    constexpr std::size_t i = row + 1;
    Chains::template add_row<N - 1 - i, N>(&t[2 * i + 1], &a[i + 1], a[i]);
  });
  t[0] = t[2 * N - 1] = 0;

  // Twice as many words must fit in registers, unless the chains work in memory.
  constexpr std::size_t block = N > register_words ? N : N % 4 == 0 || N == 7 ? 4 : 3;
  Word carry = 0;
  unrolled<(N + block - 1) / block>([&](auto i) ECBENCH_INLINE_LAMBDA {
    constexpr std::size_t start = i * block, length = start + block < N ? block : N - start;
    carry = Chains::template double_and_add_squares<length, N, start == 0, start + length == N>(
        &t[2 * start], &a[start], carry);
  });
}

}  // namespace ecbench::chains
