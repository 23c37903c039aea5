#pragma once

#include "core/field/montgomery/adx_rows.hpp"
#include "core/field/montgomery/portable.hpp"

namespace ecbench::montgomery::adx {

/// The operations of `Portable` by rows of mulx, adcx and adox: first the whole product, then its reduction.
template <std::size_t N>
class Kernel {
 public:
  using Element = limbs::Limbs<Word, N>;

  [[gnu::always_inline]] static void add(const Modulus<Word, N>& m, Element& r, const Element& a,
                                         const Element& b) {
    auto t = limbs::resize<N>(a);
    add_mod(m, r, t.data(), b);
  }

  [[gnu::always_inline]] static void sub(const Modulus<Word, N>& m, Element& r, const Element& a,
                                         const Element& b) {
    auto t = limbs::resize<N>(a);
    const Word borrow = subtract_words<N>(t.data(), b.data());
    auto difference = limbs::resize<N>(t);
    add_words<N>(t.data(), m.p.data());
    ECBENCH_UNROLL
    for (std::size_t i = 0; i < N; ++i) r[i] = select(borrow, 0, difference[i], t[i]);
  }

  [[gnu::always_inline]] static void mul(const Modulus<Word, N>& m, Element& r, const Element& a,
                                         const Element& b) {
    Word t[2 * N];
    t[N] = set_row<N>(t, a.data(), b[0]);
    ECBENCH_UNROLL
    for (std::size_t i = 1; i < N; ++i) t[N + i] = add_row<N>(t + i, a.data(), b[i]);
    reduce(m, r, t);
  }

  [[gnu::always_inline]] static void sqr(const Modulus<Word, N>& m, Element& r, const Element& a) {
    Word t[2 * N];
    t[0] = t[2 * N - 1] = 0;
    t[N] = set_row<N - 1>(t + 1, &a[1], a[0]);
    add_triangle<1>(t, a);
    Word carry = 0;
    constexpr int pairs = N % 4 == 0 ? 4 : 3;
    static_assert(N % pairs == 0);
    ECBENCH_UNROLL
    for (std::size_t i = 0; i < N; i += pairs) carry = double_and_add_squares<pairs>(t + 2 * i, &a[i], carry);
    reduce(m, r, t);
  }

 private:
  /// Adds a[i] * a[j] for I <= i < j.
  template <std::size_t I>
  [[gnu::always_inline]] static void add_triangle(Word* t, const Element& a) {
    if constexpr (I + 1 < N) {
      t[N + I] = add_row<N - 1 - I>(t + 2 * I + 1, &a[I + 1], a[I]);
      add_triangle<I + 1>(t, a);
    }
  }

  /// r = t + b mod p, for a sum below 2p. Overwrites t.
  [[gnu::always_inline]] static void add_mod(const Modulus<Word, N>& m, Element& r, Word* t,
                                             const Element& b) {
    const Word carry = add_words<N>(t, b.data());
    Element sum;
    ECBENCH_UNROLL
    for (std::size_t i = 0; i < N; ++i) sum[i] = t[i];
    const Word borrow = subtract_words<N>(t, m.p.data());
    ECBENCH_UNROLL
    for (std::size_t i = 0; i < N; ++i) r[i] = select(carry, borrow, t[i], sum[i]);
  }

  /// Reduces the lower half by itself, to at most p, so that no row carries into the upper half.
  [[gnu::always_inline]] static void reduce(const Modulus<Word, N>& m, Element& r, Word* t) {
    Element upper;
    ECBENCH_UNROLL
    for (std::size_t i = 0; i < N; ++i) upper[i] = t[N + i];
    ECBENCH_UNROLL
    for (std::size_t i = 0; i < N; ++i) t[N + i] = add_row<N>(t + i, m.p.data(), t[i] * m.negated_inverse);
    add_mod(m, r, t + N, upper);
  }
};

}  // namespace ecbench::montgomery::adx
