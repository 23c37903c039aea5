#pragma once

#include "core/tuned/curves.hpp"
#include "core/tuned/single/words.hpp"

namespace ecbench::tuned {

enum class Rounding : std::uint8_t {
  nearest,
  odd,  // both halves are odd, as signed odd digits need
};

/// k = k0 + k1 lambda modulo n, by subtracting a near vector of the lattice (Gallant, Lambert, Vanstone
/// 2001). No branch or address depends on k. It is all inlined, so that the SIMD objects may use it.
template <CurveId Curve, Rounding Mode>
struct Halves {
  static constexpr Glv glv = *design_of<Curve>.glv;
  static constexpr int bits = Mode == Rounding::odd ? glv.bits : glv.bits - 1;
  static constexpr std::size_t size = glv.words();

  chains::Words<size> magnitude[2];
  Mask negative[2];

  /// For a k with no more words than n.
  ECBENCH_INLINE explicit Halves(const Natural& k) {
    using namespace chains;
    copy_words<size>(magnitude[0].data(), k.words.data());
    magnitude[1] = {};
    unrolled<2>([&](auto i) ECBENCH_INLINE_LAMBDA {
      const Words<size> times = multiples<i>(k);
      unrolled<2>([&](auto half) ECBENCH_INLINE_LAMBDA {
        unrolled<size>([&](auto j) ECBENCH_INLINE_LAMBDA {
          constexpr Word step = glv.directions[i].step[half].words[j];
          Words<size + 1> row;
          copy_words<size>(row.data(), magnitude[half].data());
          PortableChains::add_row<size - j, size>(&row[j], times.data(), step);
          copy_words<size>(magnitude[half].data(), row.data());
        });
      });
    });
    unrolled<2>([&](auto half) ECBENCH_INLINE_LAMBDA {
      negative[half] = mask_of_top_bit(magnitude[half][size - 1]);
      const Words<size> one{negative[half] & 1};
      unrolled<size>([&](auto j) ECBENCH_INLINE_LAMBDA { magnitude[half][j] ^= negative[half]; });
      PortableChains::add<size>(magnitude[half].data(), one.data());
    });
  }

  ECBENCH_INLINE Natural natural(int half) const {
    Natural value;
    chains::copy_words<size>(value.words.data(), magnitude[half].data());
    return value;
  }

 private:
  /// How many times vector I is subtracted.
  template <std::size_t I>
  ECBENCH_INLINE static chains::Words<size> multiples(const Natural& k) {
    using namespace chains;
    constexpr std::size_t length = glv.point - 1, rows = (glv.directions[I].slope.bit_length() + 63) / 64;
    Words<glv.point + size + 1> product{};
    static_assert(length + rows <= product.size());
    unrolled<rows>([&](auto j) ECBENCH_INLINE_LAMBDA {
      constexpr Word slope = glv.directions[I].slope.words[j];
      PortableChains::add_row<length, length>(&product[j], k.words.data(), slope);
    });
    Words<size> up{product[length] >> 63};
    if constexpr (Mode == Rounding::odd) {
      // The determinant n is odd, so one parity of each multiple leaves (1, 1) modulo 2.
      constexpr Word a = glv.directions[1 - I].step[0].words[0], b = glv.directions[1 - I].step[1].words[0];
      up[0] = (product[glv.point] ^ (b & ~k.words[0]) ^ a) & 1;
    }
    PortableChains::add<size>(up.data(), &product[glv.point]);
    return up;
  }
};

}  // namespace ecbench::tuned
