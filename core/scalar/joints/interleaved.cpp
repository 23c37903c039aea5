#include "core/scalar/joints/pair.hpp"
#include "core/scalar/method.hpp"

namespace ecbench {
namespace {

template <bool WithBaseThree>
void recode(const Natural& base_scalar, const Natural& key_scalar, const Parameters& parameters,
            Recoding& out) {
  const auto base_entries = static_cast<std::uint32_t>(signed_odd_multiples.size(parameters));
  const auto take_digit = [&](Remainder& rest, std::uint32_t first_entry) {
    if (!rest.is_odd()) return;
    const int digit = rest.signed_residue(parameters.window);
    rest.subtract(digit);
    out.add_odd(digit, first_entry);
  };
  recode_pair<WithBaseThree>(base_scalar, key_scalar, out, [&](Remainder& u, Remainder& v) {
    take_digit(u, base_entries);
    take_digit(v, 0);
  });
}

}  // namespace

extern constinit const Joint interleaved_wnaf_joint{
    .info = {"interleaved-wnaf",
             "two wNAFs that share their doublings; two tables of 2^(w-2) points",
             {2, 5, 23},
             true},
    .key_table = &signed_odd_multiples,
    .base_table = &signed_odd_multiples,
    .recode = recode<false>};

extern constinit const Joint jwmbnaf_interleaved_joint{
    .info = {"jwmbnaf-interleaved",
             "joint wmbNAF with two tables of 2^(w-2) points (a reconstruction)",
             {2, 5, 23},
             true},
    .key_table = &signed_odd_multiples,
    .base_table = &signed_odd_multiples,
    .recode = recode<true>};

}  // namespace ecbench
