#pragma once

#include "core/tuned/single/montgomery_steps.hpp"

// Three ways to hold a residue. Each offers `add`, `subtract`, `reduce` (a double-length product, divided by
// 2^montgomery_bits) and `settle` (to the least residue, from what `reduce` gave). Results may alias
// operands.
namespace ecbench::tuned::single {

/// An element and one more word, for the carry or the sign.
template <std::size_t N>
ECBENCH_INLINE Words<N + 1> widen(const Word* words, Word top) {
  Words<N + 1> wide;
  copy_words<N>(wide.data(), words);
  wide[N] = top;
  return wide;
}

/// t += the modulus, if `condition`.
template <class Chains, class M, std::size_t Length = M::size>
ECBENCH_INLINE void add_modulus_if(Mask condition, Word* t) {
  Words<Length> masked{};
  unrolled<M::size>([&](auto i) ECBENCH_INLINE_LAMBDA { masked[i] = M::words[i] & condition; });
  Chains::template add<Length>(t, masked.data());
}

/// Montgomery's form, always in [0, p).
template <class Chains, class M>
struct Montgomery {
  static constexpr std::size_t size = M::size;
  static constexpr int montgomery_bits = 64 * size;
  using Element = Words<size>;

  ECBENCH_INLINE static void add(Element& r, const Element& a, const Element& b) {
    add_below_twice(r, a.data(), b.data());
  }

  ECBENCH_INLINE static void subtract(Element& r, const Element& a, const Element& b) {
    auto t = widen<size>(a.data(), 0);
    Chains::template subtract<size + 1>(t.data(), widen<size>(b.data(), 0).data());
    add_modulus_if<Chains, M>(t[size], t.data());
    copy_words<size>(r.data(), t.data());
  }

  /// For t < p 2^montgomery_bits. The low half reduces to at most p, and the high half is below p.
  ECBENCH_INLINE static void reduce(Element& r, const Words<2 * size>& t) {
    Element low;
    copy_words<size>(low.data(), t.data());
    unrolled<size>([&](auto) ECBENCH_INLINE_LAMBDA { montgomery_step<Chains>(low, M{}); });
    add_below_twice(r, &t[size], low.data());
  }

  ECBENCH_INLINE static void settle(Element& /*r*/) {}

 private:
  /// For a < p and b <= p. Taking p from a first turns the comparison with p into the carry of the sum.
  ECBENCH_INLINE static void add_below_twice(Element& r, const Word* a, const Word* b) {
    auto t = widen<size>(a, ~Word{0});
    Chains::template add<size>(t.data(), M::complement.data());
    Chains::template add<size + 1>(t.data(), widen<size>(b, 0).data());
    add_modulus_if<Chains, M>(t[size], t.data());
    copy_words<size>(r.data(), t.data());
  }
};

/// r -= p if r >= p.
template <class Chains, class M>
ECBENCH_INLINE void subtract_modulus_once(Words<M::size>& r) {
  Montgomery<Chains, M>::subtract(r, r, M::words);
}

/// p = 2^(64 size) - c with c < 2^32. An element is any number of `size` words, and a carry out is worth c.
template <class Chains, class M>
struct PseudoMersenne {
  static constexpr std::size_t size = M::size;
  static constexpr int montgomery_bits = 0;
  using Element = Words<size>;

  ECBENCH_INLINE static void add(Element& r, const Element& a, const Element& b) {
    auto t = widen<size>(a.data(), 0);
    Chains::template add<size + 1>(t.data(), widen<size>(b.data(), 0).data());
    fold(r, t);
  }

  /// A second borrow leaves at least 2^(64 size) - c, from whose low word c can be taken.
  ECBENCH_INLINE static void subtract(Element& r, const Element& a, const Element& b) {
    auto t = widen<size>(a.data(), 0);
    Chains::template subtract<size + 1>(t.data(), widen<size>(b.data(), 0).data());
    const Words<size + 1> owed{std::exchange(t[size], 0) & c};
    Chains::template subtract<size + 1>(t.data(), owed.data());
    t[0] -= t[size] & c;
    copy_words<size>(r.data(), t.data());
  }

  ECBENCH_INLINE static void reduce(Element& r, const Words<2 * size>& t) {
    auto sum = widen<size>(t.data(), 0);
    Element high;  // a copy, as a long row wants it in memory, where t must not go
    copy_words<size>(high.data(), &t[size]);
    Chains::template add_row<size>(sum.data(), high.data(), c);
    fold(r, sum);
  }

  ECBENCH_INLINE static void settle(Element& r) { subtract_modulus_once<Chains, M>(r); }

 private:
  static constexpr Word c = M::complement[0];
  static_assert(M::complement == Element{c} && c >> 32 == 0);

  /// For a top word of at most c. A second carry leaves less than c^2, to whose low word c can be added.
  ECBENCH_INLINE static void fold(Element& r, Words<size + 1>& t) {
    const Words<size + 1> owed{std::exchange(t[size], 0) * c};
    Chains::template add<size + 1>(t.data(), owed.data());
    t[0] += t[size] * c;
    copy_words<size>(r.data(), t.data());
  }
};

/// p = 2^521 - 1 in Montgomery's form, with lazy sums. `reduce` and `subtract` give less than 2^523 and take
/// factors or operands below 2^548, so the formulas' few additions in a row need no reduction.
template <class Chains, class M>
struct Mersenne {
  static constexpr std::size_t size = M::size;
  static constexpr int montgomery_bits = 64 * size;
  using Element = Words<size>;

  ECBENCH_INLINE static void add(Element& r, const Element& a, const Element& b) {
    Element t;
    copy_words<size>(t.data(), a.data());
    Chains::template add<size>(t.data(), b.data());
    copy_words<size>(r.data(), t.data());
  }

  /// With q = floor((a - b) / 2^521) - 2, the result a - b - q p lies within 2^28 of [2^522, 3 2^521).
  ECBENCH_INLINE static void subtract(Element& r, const Element& a, const Element& b) {
    Element t, q;
    copy_words<size>(t.data(), a.data());
    Chains::template subtract<size>(t.data(), b.data());
    q[0] = static_cast<Word>(static_cast<std::int64_t>(t[size - 1]) >> top_bits) - 2;
    const Mask sign = mask_of_top_bit(q[0]);
    unrolled<size - 1>([&](auto i) ECBENCH_INLINE_LAMBDA { q[i + 1] = sign; });
    t[size - 1] = (t[size - 1] & M::words[size - 1]) + (Word{2} << top_bits);
    Chains::template add<size>(t.data(), q.data());
    copy_words<size>(r.data(), t.data());
  }

  /// As p = -1 modulo 2^521, the multiplier m is the low half of t, plus t[0] 2^521. Then (t + m p) / 2^576
  /// is the high half, plus m / 2^55, plus the carry out of m.
  ECBENCH_INLINE static void reduce(Element& r, const Words<2 * size>& t) {
    Words<size + 1> m = widen<size>(t.data(), 0);
    const Word wrapped = t[0] << top_bits;
    m[size - 1] += wrapped;
    Words<size + 1> sum{t[size - 1]};  // the extra low word forms that carry again
    unrolled<size>([&](auto i) ECBENCH_INLINE_LAMBDA {
      sum[i + 1] = Chains::template shift_right<64 - top_bits>(m[i], m[i + 1]);
    });
    Words<size + 1> high{wrapped};
    copy_words<size>(&high[1], &t[size]);
    Chains::template add<size + 1>(sum.data(), high.data());
    copy_words<size>(r.data(), &sum[1]);
  }

  ECBENCH_INLINE static void settle(Element& r) { subtract_modulus_once<Chains, M>(r); }

 private:
  static constexpr int top_bits = M::bits % 64;
};

}  // namespace ecbench::tuned::single
