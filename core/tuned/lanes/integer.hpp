#pragma once

#include <cstddef>
#include <span>

#include "core/field/natural.hpp"
#include "core/tuned/lanes/lane.hpp"

namespace ecbench::tuned::lanes {

/// The items that one row of lanes takes.
template <class L, class Item>
std::span<Item> row_of(std::span<Item> items, int row) {
  const std::span<Item> rest = items.subspan(row * L::count);
  return rest.size() > L::count ? rest.first(L::count) : rest;
}

template <class L>
int row_count(std::size_t items) {
  return static_cast<int>((items + L::count - 1) / L::count);
}

/// An integer of up to `Bits` bits in each lane, in 64-bit words. No branch or address depends on its value.
template <class L, int Bits>
struct Integer {
  using V = Vector<L>;
  static constexpr int word_count = (Bits + 63) / 64;
  V word[word_count];

  [[gnu::noinline]] static Integer broadcast(const Natural& value) {
    Integer result;
    for (int i = 0; i < word_count; ++i) result.word[i] = splat<L>(value.words[i]);
    return result;
  }

  /// Reads the first L::count items, or a member of each, or a member of that; lanes past the last item
  /// repeat it. Returns a mask of the lanes whose value is below `limit`. The others may have lost words.
  template <class Item, class... Member>
  [[gnu::noinline]] V load(std::span<const Item> items, const Natural& limit, Member... member) {
    V excess{};
    for (std::size_t lane = 0; lane < L::count; ++lane) {
      const Natural& value = (items[lane < items.size() ? lane : items.size() - 1].*....*member);
      LANES_UNROLL
      for (int i = 0; i < word_count; ++i) word[i][lane] = value.words[i];
      std::uint64_t above = 0;
      LANES_UNROLL
      for (int i = word_count; i < Natural::word_count; ++i) above |= value.words[i];
      excess[lane] = above;
    }
    Integer difference;
    return zero_mask<L>(excess) & difference.subtract(*this, broadcast(limit));
  }

  /// One lane's value if `keep` is set there, and otherwise 0.
  void store(Natural& value, int lane, const V& keep) const {
    LANES_UNROLL
    for (int i = 0; i < Natural::word_count; ++i)
      value.words[i] = i < word_count ? word[i][lane] & keep[lane] : 0;
  }

  /// Becomes a - b, and returns a mask of the lanes where a < b.
  [[gnu::noinline]] V subtract(const Integer& a, const Integer& b) {
    V borrow{};
    for (int i = 0; i < word_count; ++i) {
      word[i] = a.word[i] - b.word[i] - borrow;
      borrow = choose<L>(a.word[i] ^ b.word[i], b.word[i], word[i]) >> 63;
    }
    return -borrow;
  }

  void replace(const V& mask, const Integer& other) {
    Each<L, word_count>::select(word, mask, other.word, word);
  }

  [[gnu::noinline]] V equals(const Integer& other) const {
    V difference{};
    for (int i = 0; i < word_count; ++i) difference |= word[i] ^ other.word[i];
    return zero_mask<L>(difference);
  }

  V is_zero() const { return equals(Integer{}); }
  V is_even() const { return (word[0] & 1) - 1; }

  /// `count` bits from `position` up; bits past the top read as 0.
  LANES_INLINE V bits(int position, int count) const {
    const int index = position / 64;
    const int shift = position % 64;
    V value = index < word_count ? word[index] >> shift : V{};
    if (shift + count > 64 && index + 1 < word_count) value |= word[index + 1] << (64 - shift);
    return value & ((std::uint64_t{1} << count) - 1);
  }
};

}  // namespace ecbench::tuned::lanes
