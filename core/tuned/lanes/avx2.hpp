#pragma once

#include <immintrin.h>

#include "core/tuned/lanes/lane.hpp"

namespace ecbench::tuned::lanes {

/// Four lanes on vpmuludq, which multiplies 32 by 32 bits into 64.
struct Avx2 {
  using Vector = std::uint64_t __attribute__((vector_size(32)));
  using Stored = std::uint32_t;
  static constexpr int count = 4;
  static constexpr int multiplier_bits = 32;

  LANES_INLINE static void multiply_add(Vector& low, Vector& /*high*/, Vector a, Vector b) {
    Vector sum = multiply_add_low(low, a, b);
    asm("" : "+x"(sum));  // or the compiler forms all products first, and spills them
    low = sum;
  }

  LANES_INLINE static Vector multiply_add_low(Vector sum, Vector a, Vector b) {
    return sum + Vector(_mm256_mul_epu32(__m256i(a), __m256i(b)));
  }

  /// vpermd picks among eight entries by the index's low bits; a mask keeps the right block of eight.
  class Picker {
   public:
    explicit Picker(Vector index) : index_(index) {
      for (int block = 0; block < blocks; ++block) masks_[block] = Vector(index >> 3 == block) >> 32;
    }

    LANES_INLINE Vector operator()(const Stored* entries) const {
      Vector picked{};
      LANES_UNROLL
      for (int block = 0; block < blocks; ++block) {
        const __m256i eight = _mm256_loadu_si256(reinterpret_cast<const __m256i*>(entries) + block);
        picked |= Vector(_mm256_permutevar8x32_epi32(eight, __m256i(index_))) & masks_[block];
      }
      return picked;
    }

   private:
    static constexpr int blocks = pick_count / 8;
    Vector index_, masks_[blocks];
  };
};

}  // namespace ecbench::tuned::lanes
