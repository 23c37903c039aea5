#include "core/scalar/methods/recoders.hpp"
#include "core/scalar/remainder.hpp"

namespace ecbench {
namespace {

/// The width-w non-adjacent form; with base 3 as well, the multibase form of Longa and Miri (2008).
template <bool WithBaseThree>
void recode_width(const Natural& k, int width, Recoding& out) {
  for (Remainder rest(k); !rest.is_zero();) {
    if (const int zeros = rest.trailing_zeros(); zeros > 0) {
      rest.shift_right(zeros);
      out.twice(zeros);
    } else if (WithBaseThree && rest.is_multiple_of_three()) {
      rest.divide_by_three();
      out.thrice();
    } else {
      const int digit = rest.signed_residue(width);
      rest.subtract(digit);
      out.add_odd(digit);
    }
  }
  out.reverse();
}

template <bool WithBaseThree>
void recode_windowed(const Natural& k, const Parameters& parameters, Recoding& out) {
  recode_width<WithBaseThree>(k, parameters.window, out);
}

}  // namespace

void recode_naf(const Natural& k, const Parameters&, Recoding& out) { recode_width<false>(k, 2, out); }

extern constinit const Method naf_ltr_method{
    .info = {"naf-ltr", "the non-adjacent form, from the most significant digit down"}, .recode = recode_naf};

extern constinit const Method wnaf_method{
    .info = {"wnaf", "the non-adjacent form of width `window`; a table of 2^(w-2) points", {2, 5, 23}},
    .table = &signed_odd_multiples,
    .recode = recode_windowed<false>};

extern constinit const Method mbnaf_method{
    .info = {"mbnaf", "the multibase non-adjacent form, with bases 2 and 3"},
    .recode = [](const Natural& k, const Parameters&, Recoding& out) { recode_width<true>(k, 2, out); }};

extern constinit const Method wmbnaf_method{
    .info = {"wmbnaf", "the multibase form of width `window`; a table of 2^(w-2) points", {2, 5, 23}},
    .table = &signed_odd_multiples,
    .recode = recode_windowed<true>};

}  // namespace ecbench
