// Bernstein and Yang, "Fast constant-time gcd computation and modular inversion" (2019), with Wuille's start
// at delta = 1/2 and his range for the cofactors (libsecp256k1, doc/safegcd_implementation.md).
//
// A divstep takes (delta, f, g) to (1 - delta, g, (g - f) / 2) if delta > 0 and g is odd, and else to
// (1 + delta, f, (g + (g mod 2) f) / 2). From (1/2, modulus, value) it ends at g = 0 and f = +-1. Sixty steps
// depend only on the low sixty bits, so they run on single words, and their matrix then moves the long
// numbers.
#include "core/tuned/inverse.hpp"

#include <array>
#include <cstdint>

#include "core/field/limbs/word.hpp"
#include "core/tuned/secret.hpp"

namespace ecbench::tuned {
namespace {

using Signed = std::int64_t;
using Wide = __int128;

constexpr int run_steps = 20;
constexpr int limb_bits = 3 * run_steps;
constexpr Signed limb_mask = (Signed{1} << limb_bits) - 1;

/// Limbs in [0, 2^60), but for the last, which carries the sign.
template <int Count>
using Number = std::array<Signed, Count>;

/// After k steps, 2^k (f', g') = (u f + v g, q f + r g), and the magnitudes in a row sum to at most 2^k.
struct Matrix {
  Signed u, v, q, r;
};

Matrix operator*(const Matrix& a, const Matrix& b) {
  return {a.u * b.u + a.v * b.q, a.u * b.v + a.v * b.r, a.q * b.u + a.r * b.q, a.q * b.v + a.r * b.r};
}

Signed sign_mask(Signed value) { return static_cast<Signed>(mask_of_top_bit(value)); }

/// zeta = -(delta + 1/2), so that delta > 0 shows in its sign.
[[gnu::always_inline]] inline void divstep(Signed& zeta, Signed& f, Signed& g) {
#if defined(__x86_64__)
  // Conditional moves take a fifth fewer instructions than masks, and a compiler will not promise them.
  Signed sum = g + f;
  const Signed difference = g - f, turned = ~zeta;
  asm("test %[positive], %[g]\n cmovnz %[g], %[f]\n cmovnz %[difference], %[sum]\n cmovnz %[turned], "
      "%[zeta]\n"
      "test $1, %[g]\n cmovnz %[sum], %[g]"
      : [f] "+&r"(f), [g] "+&r"(g), [sum] "+&r"(sum), [zeta] "+&r"(zeta)
      : [positive] "r"(static_cast<Word>(zeta) >> 63), [difference] "r"(difference), [turned] "r"(turned)
      : "cc");
  g >>= 1;
  --zeta;
#else
  const Signed positive = sign_mask(zeta);
  const auto odd = static_cast<Signed>(mask_of_low_bit(g));
  const Signed swap = positive & odd;
  const Signed addend = ((f ^ positive) - positive) & odd;
  f ^= (f ^ g) & swap;
  g = (g + addend) >> 1;
  zeta = (zeta ^ swap) - 1;
#endif
}

/// Takes the signed field of `width` bits off the bottom of `packed`.
Signed take_field(Signed& packed, int width) {
  const Signed field = packed << (64 - width) >> (64 - width);
  packed = (packed - field) >> width;
  return field;
}

/// Twenty steps. One word holds a row: 20 bits of f or g, then two matrix entries of 22 bits. These start at
/// 2^20 times the identity, so each step halves them exactly, by the very shift that halves g.
[[gnu::always_inline]] inline Matrix run(Signed& zeta, Signed f, Signed g) {
  constexpr int entry_bits = run_steps + 2;
  constexpr int spare_bits = 64 - run_steps;
  Signed upper = (f << spare_bits >> spare_bits) + (Signed{1} << (2 * run_steps));
  Signed lower = (g << spare_bits >> spare_bits) + (Signed{1} << (2 * run_steps + entry_bits));
#pragma GCC unroll 4
  for (int i = 0; i < run_steps; ++i) divstep(zeta, upper, lower);
  take_field(upper, run_steps);
  take_field(lower, run_steps);
  const Signed u = take_field(upper, entry_bits);
  const Signed q = take_field(lower, entry_bits);
  return {u, upper, q, lower};
}

[[gnu::noinline]] Matrix sixty_steps(Signed& state, Word f, Word g) {
  Signed zeta = state;
  Matrix total{1, 0, 0, 1};
#pragma GCC unroll 3
  for (int done = 0; done < limb_bits; done += run_steps) {
    const Matrix m = run(zeta, static_cast<Signed>(f), static_cast<Signed>(g));
    const Word next_f = (m.u * f + m.v * g) >> run_steps;
    g = (m.q * f + m.r * g) >> run_steps;
    f = next_f;
    total = m * total;
  }
  state = zeta;
  return total;
}

/// (x, y) = (m (x, y) + (kx, ky) modulus) / 2^60, which must be exact.
template <int Count>
[[gnu::always_inline]] inline void transform(Number<Count>& x, Number<Count>& y, const Matrix& m, Signed kx,
                                             Signed ky, const Number<Count>& modulus) {
  Wide sum_x = 0, sum_y = 0;
#pragma GCC unroll 10
  for (int i = 0; i < Count; ++i) {
    // Knowing a limb to be positive, gcc would mix signed and unsigned products, at three multiplications
    // each.
    const auto xi = static_cast<Signed>(opaque(x[i])), yi = static_cast<Signed>(opaque(y[i]));
    const auto mi = static_cast<Signed>(opaque(modulus[i]));
    sum_x += Wide{m.u} * xi + Wide{m.v} * yi + Wide{kx} * mi;
    sum_y += Wide{m.q} * xi + Wide{m.r} * yi + Wide{ky} * mi;
    if (i > 0) {
      x[i - 1] = static_cast<Signed>(sum_x) & limb_mask;
      y[i - 1] = static_cast<Signed>(sum_y) & limb_mask;
    }
    sum_x >>= limb_bits;
    sum_y >>= limb_bits;
  }
  x[Count - 1] = static_cast<Signed>(sum_x);
  y[Count - 1] = static_cast<Signed>(sum_y);
}

/// The k that makes a d + b e + k modulus a multiple of 2^60 and keeps the quotient in (-2 modulus, modulus).
template <int Count>
Signed exact_multiple(Signed a, Signed b, const Number<Count>& d, const Number<Count>& e, Word reciprocal) {
  const Signed lift = (a & sign_mask(d.back())) + (b & sign_mask(e.back()));
  const Word low = static_cast<Word>(a) * d[0] + static_cast<Word>(b) * e[0];
  return lift - static_cast<Signed>((reciprocal * low + lift) & limb_mask);
}

/// x = +-(x + modulus if x < 0).
template <int Count>
void lift_and_negate(Number<Count>& x, const Number<Count>& modulus, Signed negate) {
  const Signed negative = sign_mask(x.back());
  Signed carry = 0;
  for (int i = 0; i < Count; ++i) {
    carry += ((x[i] + (modulus[i] & negative)) ^ negate) - negate;
    x[i] = i + 1 < Count ? carry & limb_mask : carry;
    carry >>= limb_bits;
  }
}

template <int Count>
Number<Count> split(const Natural& value) {
  Number<Count> limbs;
#pragma GCC unroll 10
  for (int i = 0; i < Count; ++i) {
    const int word = limb_bits * i / 64, shift = limb_bits * i % 64;
    limbs[i] = static_cast<Signed>(value.words[word] >> shift | value.words[word + 1] << 1 << (63 - shift)) &
               limb_mask;
  }
  return limbs;
}

template <int Count>
Natural join(const Number<Count>& limbs) {
  Natural value;
#pragma GCC unroll 10
  for (int i = 0; i < Count; ++i) {
    const int word = limb_bits * i / 64, shift = limb_bits * i % 64;
    value.words[word] |= static_cast<Word>(limbs[i]) << shift;
    value.words[word + 1] |= static_cast<Word>(limbs[i]) >> 1 >> (63 - shift);
  }
  return value;
}

template <int Count>
Natural invert_in_limbs(const Natural& value, const Natural& prime, int steps) {
  const Number<Count> modulus = split<Count>(prime);
  const Word reciprocal = limbs::word_inverse(prime.words[0]);
  // Throughout, d value = f and e value = g modulo the prime.
  Number<Count> f = modulus, g = split<Count>(value), d{}, e{1};
  Signed zeta = -1;
  for (int done = 0; done < steps; done += limb_bits) {
    const Matrix m = sixty_steps(zeta, f[0], g[0]);
    transform<Count>(f, g, m, 0, 0, modulus);
    transform<Count>(d, e, m, exact_multiple<Count>(m.u, m.v, d, e, reciprocal),
                     exact_multiple<Count>(m.q, m.r, d, e, reciprocal), modulus);
  }
  lift_and_negate<Count>(d, modulus, sign_mask(f.back()));
  lift_and_negate<Count>(d, modulus, 0);
  return join<Count>(d);
}

}  // namespace

Natural invert(const Natural& value, const Natural& modulus) {
  const int bits = modulus.bit_length();
  const int steps = (45907 * bits + 26313) / 19929;  // Wuille's bound
  if (bits < 4 * limb_bits) return invert_in_limbs<4>(value, modulus, steps);
  if (bits < 5 * limb_bits) return invert_in_limbs<5>(value, modulus, steps);
  if (bits < 7 * limb_bits) return invert_in_limbs<7>(value, modulus, steps);
  if (bits < 9 * limb_bits) return invert_in_limbs<9>(value, modulus, steps);
  return invert_in_limbs<10>(value, modulus, steps);
}

}  // namespace ecbench::tuned
