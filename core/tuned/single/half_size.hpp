#pragma once

#include <algorithm>
#include <bit>
#include <utility>

#include "core/tuned/single/words.hpp"

namespace ecbench::tuned::single {

/// e as a fraction modulo m of 256 bits, with an odd denominator below 2^128 and a numerator that is mostly
/// as short. It is Euclid's algorithm, stopped half-way. Variable-time.
struct ShortFraction {
  Natural numerator, denominator;
  Mask negative = 0;

  ShortFraction(const Natural& e, const Words<4>& m) {
    using Wide = unsigned __int128;
    // Throughout, r1 = +-t1 e and r0 = -+t0 e, while r0 t1 + r1 t0 = m.
    Words<4> r0 = m, r1 = low_words<4>(e);
    Wide t0 = 0, t1 = 1;
    while ((r1[3] | r1[2]) != 0) {
      const int top = r0[3] != 0 ? 3 : 2, shift = std::countl_zero(r0[top]);
      const auto leading = [&](const Words<4>& r) {
        return (r[top] << shift | r[top - 1] >> 1 >> (63 - shift)) >> 1;
      };
      if (leading(r1) >> 24 == 0) break;  // too rare to divide exactly, and a long fraction is as right
      const Word quotient = std::max<Word>(1, leading(r0) / (leading(r1) + 1));
      Words<5> taken;
      PortableChains::set_row<4, 4>(taken.data(), r1.data(), quotient);
      PortableChains::subtract<4>(r0.data(), taken.data());
      t0 += quotient * t1;
      Words<4> difference = r0;
      if (PortableChains::subtract_with_borrow<4>(difference.data(), r1.data()) == 0) continue;
      std::swap(r0, r1);
      std::swap(t0, t1);
      negative = ~negative;
    }
    if (t1 % 2 == 0) {  // the two have no common factor
      r1 = r0;
      t1 = t0;
      negative = ~negative;
    }
    copy_words<4>(numerator.words.data(), r1.data());
    denominator.words[0] = static_cast<Word>(t1);
    denominator.words[1] = static_cast<Word>(t1 >> 64);
  }
};

}  // namespace ecbench::tuned::single
