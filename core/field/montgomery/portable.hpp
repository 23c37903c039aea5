#pragma once

#include "core/field/limbs/carry.hpp"
#include "core/field/limbs/comba.hpp"

namespace ecbench::montgomery {

template <class Word, std::size_t N>
struct Modulus {
  explicit Modulus(const Natural& prime)
      : p(limbs::split<Word, N>(prime)),
        negated_inverse(static_cast<Word>(-limbs::word_inverse(prime.words[0]))) {
    limbs::subtract_from(complement, p);
  }

  limbs::Limbs<Word, N> p;
  limbs::Limbs<Word, N> complement{};  // 2^(N w) - p
  Word negated_inverse;                // -1/p modulo 2^w
};

/// Montgomery's product in plain C++, with the reduction woven into the columns: the FIPS method of Koç, Acar
/// and Kaliski, IEEE Micro 16(3), 1996. Operands and results are below p.
template <class Word, std::size_t N>
class Portable {
 public:
  using Element = limbs::Limbs<Word, N>;

  [[gnu::noinline]] static void add(const Modulus<Word, N>& m, Element& r, const Element& a,
                                    const Element& b) {
    limbs::add_mod(r, a, b, m.p);
  }
  [[gnu::noinline]] static void sub(const Modulus<Word, N>& m, Element& r, const Element& a,
                                    const Element& b) {
    limbs::sub_mod(r, a, b, m.p);
  }
  [[gnu::noinline]] static void mul(const Modulus<Word, N>& m, Element& r, const Element& a,
                                    const Element& b) {
    product<false>(m, r, a, b, std::make_integer_sequence<int, 2 * N>{});
  }
  [[gnu::noinline]] static void sqr(const Modulus<Word, N>& m, Element& r, const Element& a) {
    product<true>(m, r, a, a, std::make_integer_sequence<int, 2 * N>{});
  }

 private:
  using Column = limbs::CarryColumn<Word>;

  /// A lower column chooses the limb of the quotient that clears it; an upper one gives a limb of the result.
  template <bool Square, int K>
  [[gnu::always_inline]] static void column(const Modulus<Word, N>& m, Column& sum, Element& quotient,
                                            Element& result, const Element& a, const Element& b) {
    if constexpr (Square) {
      limbs::add_square_column<K>(sum, a);
    } else {
      limbs::add_column<K>(sum, a, b);
    }
    limbs::add_column<K, K>(sum, quotient, m.p);
    if constexpr (K < N) {
      quotient[K] = static_cast<Word>(sum.low) * m.negated_inverse;
      sum.add_product(quotient[K], m.p[0]);
      sum.shift_out();
    } else {
      result[K - N] = sum.shift_out();
    }
  }

  template <bool Square, int... K>
  [[gnu::always_inline]] static void product(const Modulus<Word, N>& m, Element& r, const Element& a,
                                             const Element& b, std::integer_sequence<int, K...>) {
    Column sum;
    Element quotient, result;
    (column<Square, K>(m, sum, quotient, result, a, b), ...);
    limbs::reduce_once(r, result, sum.shift_out(), m.p);
  }
};

}  // namespace ecbench::montgomery
