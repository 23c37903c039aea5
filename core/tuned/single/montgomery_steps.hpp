#pragma once

#include "core/field/limbs/word.hpp"
#include "core/tuned/single/modulus.hpp"

// One word of Montgomery's reduction: t = (t + m p) / 2^64, with the m that makes the division exact. The
// result fits as t did. The last argument picks the prime's own short cut, or the general form.
namespace ecbench::tuned::single {

template <class Chains, class M>
ECBENCH_INLINE void montgomery_step(Words<M::size>& t, M /*modulus*/) {
  constexpr Word factor = -limbs::word_inverse(M::words[0]);
  Words<M::size + 1> sum;
  copy_words<M::size>(sum.data(), t.data());
  Chains::template add_row<M::size, M::size>(sum.data(), M::words.data(), t[0] * factor);
  copy_words<M::size>(t.data(), &sum[1]);
}

/// p = 2^192 - 2^64 - 1, and m = t[0].
template <class Chains>
ECBENCH_INLINE void montgomery_step(Words<3>& t, Prime<CurveId::p192> /*modulus*/) {
  const Word m = t[0];
  t = {t[1], t[2], m};
  Chains::template subtract<3>(t.data(), Words<3>{m, 0, 0}.data());
}

/// p = 2^224 - 2^96 + 1, and m = -t[0], so that t[0] + m carries unless it is 0.
template <class Chains>
ECBENCH_INLINE void montgomery_step(Words<4>& t, Prime<CurveId::p224> /*modulus*/) {
  const Word m = -t[0], low = m << 32, high = m >> 32;
  Words<5> sum{t[0], t[1], t[2], t[3], high};
  Chains::template add<5>(sum.data(), Words<5>{m, 0, 0, low, 0}.data());
  Chains::template subtract<4>(&sum[1], Words<4>{low, high, 0, 0}.data());
  copy_words<4>(t.data(), &sum[1]);
}

/// p = p[3] 2^192 + 2^96 - 1, and m = t[0].
template <class Chains>
ECBENCH_INLINE void montgomery_step(Words<4>& t, Prime<CurveId::p256> /*modulus*/) {
  const Word m = t[0];
  const WordPair top = Chains::multiply(m, Prime<CurveId::p256>::words[3]);
  t = {t[1], t[2], t[3], top.high};
  Chains::template add<4>(t.data(), Words<4>{m << 32, m >> 32, top.low, 0}.data());
}

}  // namespace ecbench::tuned::single
