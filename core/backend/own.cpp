#include "core/backend/own.hpp"

namespace ecbench {
namespace {

template <template <class> class Family, template <class> class Reducing = Family>
Backend describe(std::string_view name, std::string_view description,
                 std::vector<WordOffer> words = {{.word_size = 64}, {.word_size = 32}}) {
  return {name, description, std::move(words),
          [](const Natural& p, const FieldOptions& options) {
            return options.word_size == 32 ? Factories<Family, std::uint32_t>::arithmetic(p, options)
                                           : Factories<Family, std::uint64_t>::arithmetic(p, options);
          },
          [](const Natural& m, const FieldOptions& options) {
            return options.word_size == 32 ? Factories<Reducing, std::uint32_t>::reducer(m, options)
                                           : Factories<Reducing, std::uint64_t>::reducer(m, options);
          }};
}

template <class Word>
WordOffer dcf_offer() {
  return {.word_size = 8 * sizeof(Word),
          .limb_bits = {dcf_limb_bits<Word>.begin(), dcf_limb_bits<Word>.end()}};
}

constexpr std::string_view classical_description =
    "full words with carries: Comba's product, special or Barrett's reduction";

}  // namespace

Backend montgomery_backend() {
  std::vector<Isa> isas{Isa::portable};
#if defined(__x86_64__)
  isas.push_back(Isa::adx);
#endif
  // Montgomery's method needs an odd modulus, so the Reducer is Barrett's.
  return describe<MontgomeryFamily, ClassicalFamily>(
      "montgomery", "Montgomery's product on our own limbs, portable or with mulx and adx",
      {{.word_size = 64, .isas = isas}, {.word_size = 32, .isas = {Isa::portable}}});
}

Backend classical_backend() { return describe<ClassicalFamily>("classical", classical_description); }

Backend classical_twin() { return describe<TwinFamily>("classical", classical_description); }

Backend dcf_backend() {
  return describe<DcfFamily>("dcf", "delayed-carry form: spare bits in every limb, and sums with no carries",
                             {dcf_offer<std::uint64_t>(), dcf_offer<std::uint32_t>()});
}

Backend dcf_comba_backend() {
  return describe<DcfCombaFamily>("dcf-comba", "as classical, with carries delayed inside the product only");
}

}  // namespace ecbench
