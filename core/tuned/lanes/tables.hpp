#pragma once

#include "core/tuned/lanes/coordinates.hpp"

namespace ecbench::tuned::lanes {

/// A digit of the regular recoding (Joye, Tunstall 2009): an odd k below 2^(w D) is the sum of D odd digits
/// d_i 2^(w i), with |d_i| < 2^w. No digit is 0, so every scalar takes the same steps.
template <class L>
struct Digit {
  Vector<L> index;     // (|d_i| - 1) / 2
  Vector<L> negative;  // a mask

  /// `window` is the w bits of k from w i + 1 up, and d_i = 2 window + 1 - 2^w. `last` is a mask of the lanes
  /// with i = D - 1, where the window's top bit, which lies above k, counts as 1.
  Digit(const Vector<L>& window, int w, const Vector<L>& last) : negative(((window >> (w - 1)) - 1) & ~last) {
    index = (window ^ negative) & ((1 << (w - 1)) - 1);
  }

  template <int Bits>
  Digit(const Integer<L, Bits>& k, int w, int i, int digit_count)
      : Digit(k.bits(w * i + 1, w), w, splat<L>(i == digit_count - 1 ? -1 : 0)) {}
};

/// P, 3P, ..., 31P, with its own P in each lane.
inline constexpr int lane_window = 5;
inline constexpr int lane_entries = 1 << (lane_window - 1);

/// table[index] in each lane, reading every entry.
template <class F, int Count>
[[gnu::noinline]] Coordinates<F, Count> look_up(const Coordinates<F, Count>* table,
                                                const typename F::V& index) {
  Mask<F> masks[lane_entries];
  LANES_UNROLL
  for (int entry = 0; entry < lane_entries; ++entry)
    masks[entry] = zero_mask<typename F::Lane>(index ^ entry);
  Coordinates<F, Count> found;
  for (int c = 0; c < Count; ++c) {
    for (int i = 0; i < F::N; ++i) {
      typename F::V limb{};
      LANES_UNROLL
      for (int entry = 0; entry < lane_entries; ++entry) limb |= table[entry].at[c].limb[i] & masks[entry];
      found.at[c].limb[i] = limb;
    }
  }
  return found;
}

/// The same for a public index, reading only the entries that it names.
template <class F, int Count>
[[gnu::noinline]] Coordinates<F, Count> look_up_vartime(const Coordinates<F, Count>* table,
                                                        const typename F::V& index) {
  using L = typename F::Lane;
  const Coordinates<F, Count>* entries[L::count];
  Vector<L> lanes{};
  LANES_UNROLL
  for (int lane = 0; lane < L::count; ++lane) {
    entries[lane] = table + index[lane];
    lanes[lane] = lane;
  }
  Coordinates<F, Count> found;
  for (int c = 0; c < Count; ++c) {
    LANES_UNROLL
    for (int i = 0; i < F::N; ++i) {
      typename F::V limb = entries[0]->at[c].limb[i];
      LANES_UNROLL
      for (int lane = 1; lane < L::count; ++lane) limb = lanes == lane ? entries[lane]->at[c].limb[i] : limb;
      found.at[c].limb[i] = limb;
    }
  }
  return found;
}

/// P, 3P, ..., 127P for one P that all lanes share. The same limb of all entries lies side by side, where the
/// lane type's permutes can pick from it.
inline constexpr int shared_window = 7;
static_assert(1 << (shared_window - 1) == pick_count);

template <class F, int Count>
class SharedTable {
 public:
  /// Takes one lane of `pick_count` entries.
  void fill(const Coordinates<F, Count>* entries, int lane) {
    for (int entry = 0; entry < pick_count; ++entry) {
      for (int c = 0; c < Count; ++c) {
        for (int i = 0; i < F::N; ++i) limbs_[c][i][entry] = entries[entry].at[c].limb[i][lane];
      }
    }
  }

  [[gnu::noinline]] Coordinates<F, Count> look_up(const typename F::V& index) const {
    const typename F::Lane::Picker pick(index);
    Coordinates<F, Count> found;
    for (int c = 0; c < Count; ++c) {
      for (int i = 0; i < F::N; ++i) found.at[c].limb[i] = pick(limbs_[c][i]);
    }
    return found;
  }

 private:
  alignas(64) typename F::Lane::Stored limbs_[Count][F::N][pick_count];
};

/// Makes affine tables for up to `Capacity` entries at a time, with one inversion.
template <class Shape, int Capacity>
class TableBuilder {
 public:
  /// entries[size * i + j] = (2 j + 1) points[i].
  [[gnu::noinline]] void build(const Shape& shape, const typename Shape::Point* points, int count, int size,
                               typename Shape::Entry* entries) {
    for (int i = 0; i < count; ++i) shape.odd_multiples(points[i], multiples_ + size * i, size);
    for (int i = 0; i < count * size; ++i) inverses_[i] = multiples_[i].at[2];
    invert_all<typename Shape::Field>(inverses_, prefixes_, count * size);
    for (int i = 0; i < count * size; ++i) entries[i] = shape.to_entry(multiples_[i], inverses_[i]);
  }

 private:
  typename Shape::Point multiples_[Capacity];
  typename Shape::E inverses_[Capacity], prefixes_[Capacity];
};

}  // namespace ecbench::tuned::lanes
