#pragma once

#include "core/tuned/curves.hpp"
#include "core/tuned/primes.hpp"
#include "core/tuned/single/words.hpp"

namespace ecbench::tuned::single {

/// A curve's p or n as a type, with what the reductions derive from it.
template <CurveId Curve, Natural Parameters::*Member>
struct Modulus {
  static constexpr Natural value = design_of<Curve>.curve.*Member;
  static constexpr int bits = value.bit_length();
  static constexpr std::size_t size = word_count(value);
  static constexpr bool is_order = Member == &Parameters::n;
  static constexpr Words<size> words = low_words<size>(value);

  /// 2^(64 size) - modulus. The modulus is odd, so the 1 of the negation carries nowhere.
  static constexpr Words<size> complement = [] {
    Words<size> result = words;
    for (Word& word : result) word = ~word;
    ++result[0];
    return result;
  }();

  /// x 2^exponent modulo the modulus, for constants.
  static constexpr Words<size> shifted(Natural x, int exponent) {
    for (; exponent > 0; --exponent) {
      for (std::size_t i = size; i > 0; --i) x.words[i] = x.words[i] << 1 | x.words[i - 1] >> 63;
      x.words[0] <<= 1;
      if (x < value) continue;
      unsigned __int128 sum = 0;
      for (std::size_t i = 0; i < size; ++i, sum >>= 64) {
        sum = sum + x.words[i] + complement[i];
        x.words[i] = static_cast<Word>(sum);
      }
      x.words[size] = 0;
    }
    return low_words<size>(x);
  }
};

template <CurveId Curve>
using Prime = Modulus<Curve, &Parameters::p>;
template <CurveId Curve>
using Order = Modulus<Curve, &Parameters::n>;

}  // namespace ecbench::tuned::single
