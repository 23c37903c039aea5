#pragma once

#include "core/tuned/lanes/lane.hpp"

namespace ecbench::tuned::lanes {

/// What `Ifma` computes, in code for any CPU: the portable lane type, and the stand-in that tests the 52-bit
/// arithmetic where there is no IFMA.
struct Model {
  using Vector = std::uint64_t __attribute__((vector_size(64)));
  using Stored = std::uint64_t;
  static constexpr int count = 8;
  static constexpr int multiplier_bits = 52;

  static void multiply_add(Vector& low, Vector& high, const Vector& a, const Vector& b) {
#pragma GCC unroll 8
    for (int lane = 0; lane < count; ++lane) {
      // Scaling by 2^12 puts the product's upper 52 bits alone in the upper word.
      const auto product = static_cast<unsigned __int128>(a[lane] << 12) * (b[lane] & operand_mask);
      low[lane] += static_cast<std::uint64_t>(product) >> 12;
      high[lane] += static_cast<std::uint64_t>(product >> 64);
    }
  }

  static Vector multiply_add_low(const Vector& sum, const Vector& a, const Vector& b) {
    return sum + (a * b & operand_mask);
  }

  [[gnu::noinline]] static Vector permute(const Vector& a, const Vector& b, const Vector& index) {
    Vector picked{};
    for (int lane = 0; lane < 2 * count; ++lane)
      picked |= zero_mask<Model>(index ^ lane) & (lane < count ? a : b)[lane % count];
    return picked;
  }

  class Picker {
   public:
    explicit Picker(const Vector& index) {
      for (int entry = 0; entry < pick_count; ++entry) masks_[entry] = zero_mask<Model>(index ^ entry);
    }

    Vector operator()(const Stored* entries) const {
      Vector picked{};
      for (int entry = 0; entry < pick_count; ++entry) picked |= masks_[entry] & entries[entry];
      return picked;
    }

   private:
    Vector masks_[pick_count];
  };

 private:
  static constexpr std::uint64_t operand_mask = (std::uint64_t{1} << multiplier_bits) - 1;
};

}  // namespace ecbench::tuned::lanes
