#pragma once

#include <NTL/ZZ.h>

#include <bit>

#include "core/field/natural.hpp"

namespace ecbench {

static_assert(std::endian::native == std::endian::little, "NTL takes bytes, least significant first");

inline void import_words(NTL::ZZ& to, const Natural& value) {
  NTL::ZZFromBytes(to, reinterpret_cast<const unsigned char*>(value.words.data()),
                   (value.bit_length() + 7) / 8);
}

inline NTL::ZZ to_zz(const Natural& value) {
  NTL::ZZ result;
  import_words(result, value);
  return result;
}

inline Natural to_natural(const NTL::ZZ& value) {
  Natural result;
  NTL::BytesFromZZ(reinterpret_cast<unsigned char*>(result.words.data()), value, NTL::NumBytes(value));
  return result;
}

}  // namespace ecbench
