#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>

#include "core/field/isa.hpp"
#include "core/tuned/single/words.hpp"

namespace ecbench::tuned::single {

using Vector128 = std::uint32_t __attribute__((vector_size(16)));
using Vector256 = std::uint32_t __attribute__((vector_size(32)));

/// Reads every entry and keeps one by masks. The last vector of an entry may overlap the one before.
template <class Vector, class Entry, std::size_t Count>
ECBENCH_INLINE void scan_table(Entry& found, const std::array<Entry, Count>& table, std::uint32_t index) {
  constexpr std::size_t width = sizeof(Vector), parts = (sizeof(Entry) + width - 1) / width;
  constexpr std::size_t last_offset = sizeof(Entry) - width;
  Vector kept[parts] = {}, position{};
  const Vector wanted = position + index;
#pragma GCC unroll 4
  for (const Entry& entry : table) {
    const auto mask = reinterpret_cast<Vector>(position == wanted);
    position += 1;
#pragma GCC unroll 16
    for (std::size_t i = 0; i < parts; ++i) {
      Vector part;
      std::memcpy(&part, reinterpret_cast<const char*>(&entry) + std::min(i * width, last_offset), width);
      kept[i] |= part & mask;
    }
  }
#pragma GCC unroll 16
  for (std::size_t i = 0; i < parts; ++i) {
    std::memcpy(reinterpret_cast<char*>(&found) + std::min(i * width, last_offset), &kept[i], width);
  }
}

#if defined(__x86_64__)
template <class Entry, std::size_t Count>
[[gnu::target("avx2")]] void scan_table_avx2(Entry& found, const std::array<Entry, Count>& table,
                                             std::uint32_t index) {
  scan_table<Vector256>(found, table, index);
}
#endif

/// table[index], by no branch or address that depends on the index.
template <class Entry, std::size_t Count>
[[gnu::noinline]] void look_up(Entry& found, const std::array<Entry, Count>& table, std::uint32_t index,
                               [[maybe_unused]] Isa isa) {
#if defined(__x86_64__)
  if (isa >= Isa::avx2) return scan_table_avx2(found, table, index);
#endif
  scan_table<Vector128>(found, table, index);
}

}  // namespace ecbench::tuned::single
