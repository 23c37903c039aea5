#include "tests/tuned/fields.hpp"

#include "core/field/chains/adx.hpp"
#include "core/tuned/single/field.hpp"

namespace ecbench::tuned {

// 2^480 - 2^448 - 1 is sparse like P-256's prime, but its lowest term borrows from the top word.
constexpr CurveId borrowing{100};
template <>
inline constexpr Design design_of<borrowing>{
    {from_hex("fffffffeffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff"
              "ffffffffffffffffffffffffff")}};

}  // namespace ecbench::tuned

namespace ecbench::tuned::test {
namespace {

using namespace single;

/// The result overwrites the first operand, as it often does in the formulas.
template <class F, auto Operation, class... Rest>
Natural in_place(const Natural& first, const Rest&... rest) {
  auto words = low_words<F::size>(first);
  Operation(words, words, low_words<F::size>(rest)...);
  Natural result;
  copy_words<F::size>(result.words.data(), words.data());
  return result;
}

template <class F, CurveId Curve>
RawField::Ternary mul_less_sqr(Prime<Curve> /*modulus*/) {
  return in_place<F, F::hot_mul_less_sqr, Natural, Natural>;
}

template <class F, CurveId Curve>
RawField::Ternary mul_less_sqr(Order<Curve> /*modulus*/) {
  return nullptr;
}

template <class Chains, class M>
RawField raw_field(Isa isa) {
  using F = Field<Chains, M>;
  return {isa,
          M::value,
          F::montgomery_bits,
          in_place<F, F::add, Natural>,
          in_place<F, F::add_as_factor, Natural>,
          in_place<F, F::sub, Natural>,
          in_place<F, F::mul, Natural>,
          in_place<F, F::sqr>,
          in_place<F, F::half>,
          [](const Natural& a) { return F::to_natural(low_words<F::size>(a)); },
          mul_less_sqr<F>(M{}),
          [](const Natural& a) { return F::is_zero(low_words<F::size>(a)) != 0; }};
}

template <class... Moduli>
std::vector<RawField> on_all_chains() {
  std::vector<RawField> fields{raw_field<PortableChains, Moduli>(Isa::portable)...};
#if defined(__x86_64__)
  fields.insert(fields.end(), {raw_field<AdxChains, Moduli>(Isa::adx)...});
#endif
  return fields;
}

}  // namespace

std::vector<RawField> raw_fields() {
  using enum CurveId;
  return on_all_chains<Prime<p192>, Prime<p224>, Prime<p256>, Prime<p384>, Prime<p521>, Prime<gost256b>,
                       Prime<gost512a>, Prime<secp256k1>, Prime<curve25519>, Prime<sm2>, Prime<bls12381>,
                       Prime<borrowing>, Order<p192>, Order<p256>, Order<p384>, Order<gost512a>,
                       Order<p521>>();
}

}  // namespace ecbench::tuned::test
