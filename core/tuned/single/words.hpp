#pragma once

#include "core/field/chains/portable.hpp"
#include "core/field/chains/product.hpp"
#include "core/field/natural.hpp"
#include "core/tuned/secret.hpp"

namespace ecbench::tuned::single {

using namespace chains;

template <std::size_t N>
constexpr Words<N> low_words(const Natural& value) {
  Words<N> words{};
  for (std::size_t i = 0; i < N; ++i) words[i] = value.words[i];
  return words;
}

template <std::size_t N>
ECBENCH_INLINE Words<N> copy_of(const Words<N>& words) {
  Words<N> copy;
  copy_words<N>(copy.data(), words.data());
  return copy;
}

template <std::size_t N>
ECBENCH_INLINE Mask all_zero(const Words<N>& words) {
  Word any = 0;
  unrolled<N>([&](auto i) ECBENCH_INLINE_LAMBDA { any |= words[i]; });
  return mask_of_zero(any);
}

template <std::size_t N>
ECBENCH_INLINE void assign_if(Mask condition, Words<N>& to, const Words<N>& from) {
  PortableChains::assign_if<N>(condition, to.data(), from.data());
}

template <class Object>
ECBENCH_INLINE void prefetch(const Object& object) {
  constexpr std::size_t cache_line = 64;
  const auto* bytes = reinterpret_cast<const char*>(&object);
  for (std::size_t offset = 0; offset < sizeof object; offset += cache_line)
    __builtin_prefetch(bytes + offset);
  __builtin_prefetch(bytes + sizeof object - 1);
}

}  // namespace ecbench::tuned::single
