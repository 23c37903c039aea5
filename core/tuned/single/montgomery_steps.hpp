#pragma once

#include "core/field/limbs/word.hpp"
#include "core/tuned/single/modulus.hpp"

namespace ecbench::tuned::single {

/// m times the modulus's terms of one sign. No two overlap, so it takes no carry.
template <class M, int Sign>
struct SparseMultiple {
  static constexpr SparseForm form{M::value};
  /// The words that the terms touch. That in word 0 is left out.
  static constexpr std::size_t first = [] {
    std::size_t i = 1;
    while (i <= 2 * M::size && form.sign[i] != Sign) ++i;
    return i / 2;
  }();
  static constexpr std::size_t end = [] {
    std::size_t i = 2 * M::size;
    while (i > 0 && form.sign[i] != Sign) --i;
    return i == 0 ? first : (i + 1) / 2 + 1;
  }();

  ECBENCH_INLINE static Words<M::size + 1> of(Word m) {
    Words<M::size + 1> words{};
    unrolled<M::size>([&](auto below) ECBENCH_INLINE_LAMBDA {
      constexpr std::size_t i = below + 1;
      if constexpr (form.sign[2 * i - 1] == Sign) words[i] |= m >> 32;
      if constexpr (form.sign[2 * i] == Sign) words[i] |= m;
      if constexpr (form.sign[2 * i + 1] == Sign) words[i] |= m << 32;
    });
    return words;
  }
};

/// One word of Montgomery's reduction: t = (t + m p) / 2^64, with the m that makes the division exact. The
/// result fits as t did.
template <class Chains, class M>
ECBENCH_INLINE void montgomery_step(Words<M::size>& t, M /*modulus*/) {
  constexpr std::size_t size = M::size;
  constexpr Word factor = -limbs::word_inverse(M::words[0]);
  const Word m = t[0] * factor;
  Words<size + 1> sum;
  copy_words<size>(sum.data(), t.data());
  if constexpr (word_reduction(M::value) == WordReduction::sparse_montgomery) {
    // Where only the top word has negative terms, one product by it is cheaper than a chain to subtract them.
    // A positive term further down must take the borrow of the lowest, or the top word is not the sum of its
    // terms.
    using Added = SparseMultiple<M, 1>;
    using Taken = SparseMultiple<M, -1>;
    constexpr bool multiplies_top = factor == 1 && Taken::first == size - 1 && Added::first < size - 1 &&
                                    Added::form.sign[2 * size - 3] == 0;
    // The lowest word of p is -1, which clears t[0]; or 1, and then t[0] + m carries unless it is 0.
    constexpr std::size_t first = factor == 1 ? Added::first : 0;
    Words<size + 1> added = Added::of(m);
    added[0] = m;
    if constexpr (multiplies_top) {
      const WordPair top = Chains::multiply(m, M::words[size - 1]);
      added[size - 1] = top.low;
      added[size] = top.high;
    }
    sum[size] = std::exchange(added[size], 0);
    if constexpr (first < size)
      Chains::template add<size + 1 - first, size - first>(&sum[first], &added[first]);
    if constexpr (!multiplies_top && Taken::first < Taken::end) {
      Chains::template subtract<size + 1 - Taken::first, Taken::end - Taken::first>(
          &sum[Taken::first], &Taken::of(m)[Taken::first]);
    }
  } else {
    Chains::template add_row<size, size>(sum.data(), M::words.data(), m);
  }
  copy_words<size>(t.data(), &sum[1]);
}

}  // namespace ecbench::tuned::single
