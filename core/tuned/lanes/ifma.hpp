#pragma once

#include <immintrin.h>

#include "core/tuned/lanes/lane.hpp"

namespace ecbench::tuned::lanes {

/// Eight lanes on vpmadd52luq and vpmadd52huq, which add the low or the high half of a 52 by 52-bit product.
struct Ifma {
  using Vector = std::uint64_t __attribute__((vector_size(64)));
  using Stored = std::uint64_t;
  static constexpr int count = 8;
  static constexpr int multiplier_bits = 52;

  LANES_INLINE static void multiply_add(Vector& low, Vector& high, Vector a, Vector b) {
    low = multiply_add_low(low, a, b);
    high = Vector(_mm512_madd52hi_epu64(__m512i(high), __m512i(a), __m512i(b)));
  }

  LANES_INLINE static Vector multiply_add_low(Vector sum, Vector a, Vector b) {
    return Vector(_mm512_madd52lo_epu64(__m512i(sum), __m512i(a), __m512i(b)));
  }

  LANES_INLINE static Vector permute(Vector a, Vector b, Vector index) {
    return Vector(_mm512_permutex2var_epi64(__m512i(a), __m512i(index), __m512i(b)));
  }

  /// vpermt2q picks among 16 entries by the index's low bits; the next two bits choose among the four picks.
  class Picker {
   public:
    explicit Picker(Vector index) : index_(index), bit4_(-(index >> 4 & 1)), bit5_(-(index >> 5 & 1)) {}

    LANES_INLINE Vector operator()(const Stored* entries) const {
      static_assert(pick_count == 64);
      return choose<Ifma>(bit5_, among_32(entries + 32), among_32(entries));
    }

   private:
    LANES_INLINE Vector among_32(const Stored* entries) const {
      return choose<Ifma>(bit4_, among_16(entries + 16), among_16(entries));
    }

    LANES_INLINE Vector among_16(const Stored* entries) const {
      return Vector(_mm512_permutex2var_epi64(_mm512_loadu_si512(entries), __m512i(index_),
                                              _mm512_loadu_si512(entries + 8)));
    }

    Vector index_, bit4_, bit5_;
  };
};

}  // namespace ecbench::tuned::lanes
