#include "core/scalar/methods/recoders.hpp"

namespace ecbench {
namespace {

void recode_fixed(const Natural& k, const Parameters& parameters, Recoding& out) {
  const int width = parameters.window;
  for (int position = (k.bit_length() - 1) / width * width; position >= 0; position -= width) {
    if (const std::uint32_t digit = k.bits(position, width); digit != 0) out.add(digit - 1);
    if (position > 0) out.twice(width);
  }
}

/// From the top, each window is the longest run of at most `width` bits that begins and ends with a 1.
void recode_sliding(const Natural& k, const Parameters& parameters, Recoding& out) {
  const int length = k.bit_length();
  for (int top = length; top > 0;) {
    if (!k.bit(top - 1)) {
      out.twice();
      --top;
      continue;
    }
    int width = std::min(parameters.window, top);
    std::uint32_t digit = k.bits(top - width, width);
    width -= std::countr_zero(digit);
    digit >>= std::countr_zero(digit);
    if (top < length) out.twice(width);
    out.add_odd(static_cast<int>(digit));
    top -= width;
  }
}

std::size_t digit_count(const Parameters& parameters) { return (std::size_t{1} << parameters.window) - 1; }
std::size_t odd_digit_count(const Parameters& parameters) {
  return std::size_t{1} << (parameters.window - 1);
}

constexpr Table all_multiples{digit_count, [](Workspace& space, const Parameters& parameters, Slot) {
                                build_all_multiples(space, digit_count(parameters));
                              }};

constexpr Table odd_multiples{odd_digit_count, [](Workspace& space, const Parameters& parameters, Slot) {
                                build_odd_multiples(space, odd_digit_count(parameters));
                              }};

}  // namespace

void recode_binary(const Natural& k, const Parameters&, Recoding& out) {
  for (int position = k.bit_length() - 1; position >= 0; --position) {
    if (k.bit(position)) out.add(0);
    if (position > 0) out.twice();
  }
}

extern constinit const Method binary_ltr_method{
    .info = {"binary-ltr", "double and add, from the most significant bit down"}, .recode = recode_binary};

extern constinit const Method window_method{
    .info = {"window", "fixed digits of `window` bits; a table of 2^w - 1 points", {1, 4, 23}},
    .table = &all_multiples,
    .recode = recode_fixed};

extern constinit const Method sliding_method{
    .info = {"sliding", "sliding windows of up to `window` bits; a table of 2^(w-1) points", {1, 4, 23}},
    .table = &odd_multiples,
    .recode = recode_sliding};

}  // namespace ecbench
