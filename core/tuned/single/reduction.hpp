#pragma once

#include <cstdlib>

#include "core/tuned/single/montgomery_steps.hpp"

// The ways to hold a residue. Each offers `add`, `sub`, `half`, `is_zero`, `least_residue` and `reduce`,
// which takes a double-length product and divides it by 2^montgomery_bits. Results may alias operands.
namespace ecbench::tuned::single {

/// What the reductions share whose elements always lie in [0, p).
template <class Chains, class M>
struct Reduced {
  static constexpr std::size_t size = M::size;
  using Element = Words<size>;

  ECBENCH_INLINE static void add(Element& r, const Element& a, const Element& b) {
    add_words(r, a.data(), b.data());
  }

  ECBENCH_INLINE static void sub(Element& r, const Element& a, const Element& b) {
    Element t = copy_of(a);
    add_modulus_if(Chains::template subtract_with_borrow<size>(t.data(), b.data()), t.data());
    copy_words<size>(r.data(), t.data());
  }

  ECBENCH_INLINE static void half(Element& r, const Element& a) {
    auto t = widen<size>(a.data(), 0);
    add_modulus_if<size + 1>(mask_of_low_bit(t[0]), t.data());
    unrolled<size>([&](auto i)
                       ECBENCH_INLINE_LAMBDA { r[i] = Chains::template shift_right<1>(t[i], t[i + 1]); });
  }

  ECBENCH_INLINE static Mask is_zero(const Element& a) { return all_zero(a); }

  /// t -= u for two products, plus p 2^(64 size) if that is negative; `reduce` then takes it as it does a
  /// product.
  ECBENCH_INLINE static void subtract_products(Words<2 * size>& t, const Words<2 * size>& u) {
    auto low = widen<size>(t.data(), 0);
    Chains::template subtract<size + 1, size>(low.data(), u.data());
    Words<size + 2> high{};
    Words<size + 1> taken{low[size]};  // the lowest word passes the borrow on
    copy_words<size>(&high[1], &t[size]);
    copy_words<size>(&taken[1], &u[size]);
    Chains::template subtract<size + 2, size + 1>(high.data(), taken.data());
    add_modulus_if(high[size + 1], &high[1]);
    copy_words<size>(t.data(), low.data());
    copy_words<size>(&t[size], &high[1]);
  }

 protected:
  template <std::size_t Length = size>
  ECBENCH_INLINE static void add_modulus_if(Mask condition, Word* t) {
    Element masked;
    unrolled<size>([&](auto i) ECBENCH_INLINE_LAMBDA { masked[i] = M::words[i] & condition; });
    Chains::template add<Length, size>(t, masked.data());
  }

  /// For a < p and b <= p.
  ECBENCH_INLINE static void add_words(Element& r, const Word* a, const Word* b) {
    if constexpr (size <= 6) {  // the sum and the sum less p both fit in the registers
      Element sum, less;
      copy_words<size>(sum.data(), a);
      Mask is_below = 0;
      if constexpr (M::bits < 64 * size) {
        Chains::template add<size>(sum.data(), b);
        less = copy_of(sum);
        is_below = Chains::template subtract_with_borrow<size>(less.data(), M::words.data());
      } else {
        const Mask carry = Chains::template add_with_carry<size>(sum.data(), b);
        less = copy_of(sum);
        is_below = Chains::template subtract_with_borrow<size>(less.data(), M::words.data()) ^ carry;
      }
      Chains::template assign_if<size>(is_below, less.data(), sum.data());
      copy_words<size>(r.data(), less.data());
    } else {  // taking p from a first turns the comparison with p into the carry of the sum
      auto t = widen<size>(a, ~Word{0});
      Chains::template add<size>(t.data(), M::complement.data());
      Chains::template add<size + 1, size>(t.data(), b);
      add_modulus_if(t[size], t.data());
      copy_words<size>(r.data(), t.data());
    }
  }
};

template <class Chains, class M>
struct Montgomery : Reduced<Chains, M> {
  static constexpr std::size_t size = M::size;
  static constexpr int montgomery_bits = 64 * size;
  using Element = Words<size>;

  /// For t < p 2^montgomery_bits. The low half reduces to at most p, and the high half is below p.
  ECBENCH_INLINE static void reduce(Element& r, const Words<2 * size>& t) {
    Element low;
    copy_words<size>(low.data(), t.data());
    unrolled<size>([&](auto) ECBENCH_INLINE_LAMBDA { montgomery_step<Chains>(low, M{}); });
    Montgomery::add_words(r, &t[size], low.data());
  }

  static Element least_residue(const Element& a) {
    Words<2 * size> t{};
    copy_words<size>(t.data(), a.data());
    Element r;
    reduce(r, t);
    return r;
  }
};

/// p = 2^384 - c with c = 2^128 + 2^96 - 2^32 + 1. Montgomery's six steps would each wait for the one before.
template <class Chains, class M>
struct Solinas384 : Reduced<Chains, M> {
  static constexpr int montgomery_bits = 0;
  using Element = Words<6>;

  /// Folds the high half down, and then the 130 bits that this leaves on top. The sum is then below 2 p. One
  /// c too many goes in, so that the last carry tells whether p was reached.
  ECBENCH_INLINE static void reduce(Element& r, const Words<12>& t) {
    Words<9> once{t[0], t[1], t[2], t[3], t[4], t[5], 1, 0, 0};
    Chains::template add<7, 6>(once.data(), &t[6]);
    add_rest_of_c<6, 7>(once.data(), &t[6]);
    Words<5> top{once[6], once[7], once[8]};
    add_rest_of_c<3, 3, 5>(top.data(), &once[6]);
    auto twice = widen<6>(once.data(), ~Word{0});
    Chains::template add<7, 5>(twice.data(), top.data());
    Solinas384::add_modulus_if(twice[6], twice.data());
    copy_words<6>(r.data(), twice.data());
  }

  static Element least_residue(const Element& a) { return a; }

 private:
  /// sum[0..Length) += (c - 1) x[0..N), where 2^32 x has `Shifted` words.
  template <std::size_t N, std::size_t Shifted, std::size_t Length = N + 3>
  ECBENCH_INLINE static void add_rest_of_c(Word* sum, const Word* x) {
    Words<N> plain;
    Words<Shifted> shifted;
    copy_words<N>(plain.data(), x);
    shifted[0] = x[0] << 32;
    unrolled<N - 1>([&](auto i) ECBENCH_INLINE_LAMBDA {
      shifted[i + 1] = Chains::template shift_right<32>(x[i], x[i + 1]);
    });
    if constexpr (Shifted > N) shifted[N] = x[N - 1] >> 32;
    Chains::template add<Length - 2, N>(sum + 2, plain.data());
    Chains::template add<Length - 1, Shifted>(sum + 1, shifted.data());
    Chains::template subtract<Length, Shifted>(sum, shifted.data());
  }
};

/// A prime for which c = 2^(64 size) modulo p fits a word, so that a carry out is worth c. An element is any
/// number of `size` words; where p leaves room in them, it is below 2^(64 size) - c.
template <class Chains, class M>
struct PseudoMersenne {
  static constexpr std::size_t size = M::size;
  static constexpr int montgomery_bits = 0;
  using Element = Words<size>;
  static constexpr Word c = word_fold(M::value);
  static constexpr int spare_bits = 64 * size - M::bits;
  static constexpr bool has_room = spare_bits > 0 && c >> 31 == 0;

  ECBENCH_INLINE static void add(Element& r, const Element& a, const Element& b) {
    if constexpr (has_room) {
      auto t = widen<size>(a.data(), 0);
      Chains::template add<size + 1, size>(t.data(), b.data());
      fold_at_top_bit(r, t);
    } else {
      // A second carry leaves less than c, to whose one word c can be added.
      Element t = copy_of(a);
      const Word owed = Chains::template add_with_carry<size>(t.data(), b.data()) & c;
      const Word again = Chains::template add_with_carry<size, 1>(t.data(), &owed) & c;
      t[0] += again;
      copy_words<size>(r.data(), t.data());
    }
  }

  /// Where there is room, a product is below 2^bits + 2^62. A sum of two that carries out thus has one word.
  ECBENCH_INLINE static void add_products(Element& r, const Element& a, const Element& b) requires has_room {
    Element t = copy_of(a);
    const Word owed = Chains::template add_with_carry<size>(t.data(), b.data()) & c;
    t[0] += owed;
    copy_words<size>(r.data(), t.data());
  }

  ECBENCH_INLINE static void sub(Element& r, const Element& a, const Element& b) {
    Element t = copy_of(a);
    const Word owed = Chains::template subtract_with_borrow<size>(t.data(), b.data()) & c;
    if constexpr (has_room) {
      Chains::template subtract<size, 1>(t.data(), &owed);
    } else {
      // A second borrow leaves at least 2^(64 size) - c, from whose low word c can be taken.
      const Word again = Chains::template subtract_with_borrow<size, 1>(t.data(), &owed) & c;
      t[0] -= again;
    }
    copy_words<size>(r.data(), t.data());
  }

  ECBENCH_INLINE static void half(Element& r, const Element& a) { Reduced<Chains, M>::half(r, a); }

  ECBENCH_INLINE static void reduce(Element& r, const Words<2 * size>& t) {
    Element high;  // a copy, as a long row wants it in memory, where t must not go
    copy_words<size>(high.data(), &t[size]);
    add_multiple(r, t.data(), high, c);
  }

  /// r = a + factor b, for a factor that is at most c or below 2^20.
  ECBENCH_INLINE static void add_multiple(Element& r, const Word* a, const Element& b, Word factor) {
    auto t = widen<size>(a, 0);
    Chains::template add_row<size, size>(t.data(), b.data(), factor);
    if constexpr (has_room) {
      fold_at_top_bit(r, t);
    } else {
      // A second carry leaves less than what was added, so c then fits the same words.
      constexpr std::size_t length = c >> 32 == 0 ? 1 : 2;
      const WordPair owed = length == 1 ? WordPair{t[size] * c, 0} : Chains::multiply(t[size], c);
      const Word again =
          Chains::template add_with_carry<size, length>(t.data(), Words<2>{owed.low, owed.high}.data()) & c;
      Chains::template add<length, 1>(t.data(), &again);
      copy_words<size>(r.data(), t.data());
    }
  }

  ECBENCH_INLINE static Mask is_zero(const Element& a) { return all_zero(least_residue(a)); }

  ECBENCH_INLINE static Element least_residue(const Element& a) {
    Element r = a;
    if constexpr (spare_bits > 0) {
      auto t = widen<size>(a.data(), 0);
      fold_at_top_bit(r, t);
    }
    Reduced<Chains, M>::sub(r, r, M::words);  // takes p away, and gives it back if that borrowed
    return r;
  }

 private:
  /// Adds less than (t[size] + 1) c, which is at most 2^62, to what is below 2^bits.
  ECBENCH_INLINE static void fold_at_top_bit(Element& r, Words<size + 1>& t) {
    const Word owed = Chains::template shift_right<64 - spare_bits>(t[size - 1], t[size]) * (c >> spare_bits);
    t[size - 1] &= ~Word{0} >> spare_bits;
    Chains::template add<size, 1>(t.data(), &owed);
    copy_words<size>(r.data(), t.data());
  }
};

/// p = 2^521 - 1 in Montgomery's form, with lazy sums. Factors may reach 2^548, and a product is below 2^522.
/// A difference exceeds its first operand by at most 2^522, so the formulas stay below 2^526 with no
/// reduction.
template <class Chains, class M>
struct Mersenne521 {
  static constexpr std::size_t size = 9;
  static constexpr int montgomery_bits = 64 * size;
  using Element = Words<size>;

  ECBENCH_INLINE static void add(Element& r, const Element& a, const Element& b) {
    Element t;
    copy_words<size>(t.data(), a.data());
    Chains::template add<size>(t.data(), b.data());
    copy_words<size>(r.data(), t.data());
  }

  /// a - b + j p = a - b + j 2^521 - j, with j = floor(b / 2^521) + 2.
  ECBENCH_INLINE static void sub(Element& r, const Element& a, const Element& b) {
    const Word j = (b[8] >> top_bits) + 2;
    Element t;
    copy_words<size>(t.data(), a.data());
    t[8] += j << top_bits;
    Chains::template subtract<size>(t.data(), b.data());
    Chains::template subtract<size, 1>(t.data(), &j);
    copy_words<size>(r.data(), t.data());
  }

  /// 1/2 = 2^520.
  ECBENCH_INLINE static void half(Element& r, const Element& a) {
    const Word top = (a[8] >> 1) + ((a[0] & 1) << (top_bits - 1));
    unrolled<8>([&](auto i)
                    ECBENCH_INLINE_LAMBDA { r[i] = Chains::template shift_right<1>(a[i], a[i + 1]); });
    r[8] = top;
  }

  /// In t + m p = t + m 2^521 - m, the multiplier m is just the low half of t + m 2^521: that of t, with t[0]
  /// 2^9 added to its top word. What remains is the high half of t, m / 2^55, and the carry of that addition.
  /// A row of products by 2^9 shifts and adds in fewer steps than double shifts do.
  ECBENCH_INLINE static void reduce(Element& r, const Words<2 * size>& t) {
#ifdef ECBENCH_CHECK_BOUNDS
    if (t.back() >> (2 * 548 % 64) != 0) std::abort();
#endif
    Element m;
    copy_words<size>(m.data(), t.data());
    m[8] += m[0] << top_bits;
    Words<size + 1> sum;
    copy_words<size>(sum.data(), &t[8]);
    Chains::template add_row<size, size>(sum.data(), m.data(), Word{1} << top_bits);
    sum[size] += t.back();
    copy_words<size>(r.data(), &sum[1]);
  }

  static Mask is_zero(const Element& a) { return all_zero(least_residue(a)); }

  static Element least_residue(const Element& a) {
    Words<2 * size> t{};
    copy_words<size>(t.data(), a.data());
    Element r;
    reduce(r, t);
    Reduced<Chains, M>::sub(r, r, M::words);  // r was at most p
    return r;
  }

 private:
  static constexpr int top_bits = 9;
};

}  // namespace ecbench::tuned::single
