#pragma once

#include <compare>

#include "core/field/limbs/comba.hpp"

// Integers in delayed-carry form: the sum of x[i] 2^(V i), with signed words as limbs. A number is *normal*
// when every limb lies in [0, 2^V), but for the top one, which has the sign. A *mixed* operation takes one
// operand in ordinary binary, as a Natural. Callers keep every limb within its word.
namespace ecbench::dcf {

using namespace limbs;

/// A column of a product in one double word, with no carry between its terms.
template <class Limb, int V>
struct Column {
  SignedWide<Limb> sum = 0;

  [[gnu::always_inline]] void add_product(Limb a, Limb b) { sum += SignedWide<Limb>{a} * b; }
  [[gnu::always_inline]] void add_twice(const Column& other) { sum += 2 * other.sum; }
  [[gnu::always_inline]] Limb shift_out() {
    const auto limb = static_cast<Limb>(sum & low_mask(V));
    sum >>= V;
    return limb;
  }
};

template <class Limb, int V>
struct Form {
  static_assert(std::is_signed_v<Limb> && V + 2 < width<Limb>);
  static constexpr Limb mask = low_mask(V);

  template <std::size_t N>
  using Integer = Limbs<Limb, N>;

  template <std::size_t N>
  [[gnu::always_inline]] static void add(Integer<N>& r, const Integer<N>& a, const Integer<N>& b) {
    ECBENCH_UNROLL
    for (std::size_t i = 0; i < N; ++i) r[i] = a[i] + b[i];
  }
  template <std::size_t N>
  [[gnu::always_inline]] static void subtract(Integer<N>& r, const Integer<N>& a, const Integer<N>& b) {
    ECBENCH_UNROLL
    for (std::size_t i = 0; i < N; ++i) r[i] = a[i] - b[i];
  }
  template <std::size_t N>
  static void add(Integer<N>& r, const Integer<N>& a, const Natural& b) {
    add(r, a, split<Limb, N, V>(b));
  }
  template <std::size_t N>
  static void subtract(Integer<N>& r, const Integer<N>& a, const Natural& b) {
    subtract(r, a, split<Limb, N, V>(b));
  }

  /// The one pass that settles the delayed carries. The terms may be wider than limbs.
  template <std::size_t N, class Term>
  [[gnu::always_inline]] static Integer<N> normalised(const Limbs<Term, N>& terms) {
    Integer<N> r;
    Term carry = 0;
    ECBENCH_UNROLL
    for (std::size_t i = 0; i < N; ++i) {
      carry += terms[i];
      r[i] = static_cast<Limb>(i + 1 < N ? carry & mask : carry);
      carry >>= V;
    }
    return r;
  }

  /// a * 2^shift, which must fit R limbs, with no carry pass: each limb is cut in two, and the upper part is
  /// added to its neighbour. That grows no limb by more than 2^V.
  template <std::size_t R, std::size_t N>
  static Integer<R> shifted_left(const Integer<N>& a, int shift) {
    const std::size_t offset = shift / V;
    const int bits = shift % V;
    Integer<R> r{};
    for (std::size_t i = 0; i < N && offset + i < R; ++i) {
      if (offset + i + 1 == R) {
        r[R - 1] += a[i] << bits;
      } else {
        r[offset + i] += a[i] << bits & mask;
        r[offset + i + 1] = a[i] >> (V - bits);
      }
    }
    return r;
  }
  template <std::size_t R>
  static Integer<R> shifted_left(const Natural& a, int shift) {
    return split<Limb, R, V>(a, -shift);
  }

  /// a / 2^shift, rounded down. a is normal, with a limb above those of the result, which is below 2^(R V -
  /// 1).
  template <std::size_t R, std::size_t N>
  [[gnu::always_inline]] static Integer<R> shifted_right(const Integer<N>& a, int shift) {
    const Limb* from = &a[static_cast<unsigned>(shift) / V];
    const unsigned bits = static_cast<unsigned>(shift) % V;
    const Limb scale = Limb{1} << (V - bits);
    Integer<R> r;
    ECBENCH_UNROLL
    for (std::size_t i = 0; i < R; ++i) {
      r[i] = from[i] >> bits | (static_cast<std::make_unsigned_t<Limb>>(from[i + 1]) * scale & mask);
    }
    restore_sign(r);
    return r;
  }
  template <std::size_t R>
  static Integer<R> shifted_right(const Natural& a, int shift) {
    return split<Limb, R, V>(a, shift);
  }

  /// For limbs that use at most half the headroom, as it subtracts them.
  template <std::size_t N>
  static std::strong_ordering compare(const Integer<N>& a, const Integer<N>& b) {
    Integer<N> difference;
    subtract(difference, a, b);
    difference = normalised(difference);
    if (difference[N - 1] < 0) return std::strong_ordering::less;
    return is_zero(difference) ? std::strong_ordering::equal : std::strong_ordering::greater;
  }

  /// Comba's product and square, normal. The result must be below 2^(R V - 1) in magnitude, and the terms of
  /// a column below 2^(2w - 1) together.
  template <std::size_t R, std::size_t N>
  [[gnu::always_inline]] static void multiply(Integer<R>& r, const Integer<N>& a, const Integer<N>& b) {
    limbs::multiply<Column<Limb, V>>(r, a, b);
    restore_sign(r);
  }
  template <std::size_t R, std::size_t N>
  [[gnu::always_inline]] static void square(Integer<R>& r, const Integer<N>& a) {
    limbs::square<Column<Limb, V>>(r, a);
  }

  /// Makes a normal number of one in two's complement on V bits a limb.
  template <std::size_t R>
  [[gnu::always_inline]] static void restore_sign(Integer<R>& r) {
    constexpr int spare = width<Limb> - V;
    r[R - 1] = static_cast<Limb>(r[R - 1] << spare) >> spare;
  }
};

}  // namespace ecbench::dcf
