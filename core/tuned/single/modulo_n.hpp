#pragma once

#include <algorithm>

#include "core/scheme/equations.hpp"
#include "core/tuned/single/field.hpp"

namespace ecbench::tuned::single {

/// The arithmetic of `Equations`, all of it constant-time. An operand is an element or an integer below n.
template <class Chains, CurveId Curve>
struct ModuloN {
  // An n of 577 bits is too long for the assembly.
  using Scalars =
      Field<std::conditional_t<(Order<Curve>::size > register_words), PortableChains, Chains>, Order<Curve>>;
  using Scalar = typename Scalars::Element;

  /// An integer of up to `bits` bits, by Horner's rule.
  static Scalar reduced(const Natural& value, int bits) {
    constexpr int size = Scalars::size;
    const auto part = [&](int start) {
      Natural words;
      std::copy_n(&value.words[start], std::min(size, Natural::word_count - start), words.words.begin());
      return element(words);
    };
    int start = std::max(bits - 1, 0) / (64 * size) * size;
    Scalar sum = start == 0 ? element(value) : part(start);
    while (start > 0) sum = add(mul(sum, Scalars::radix), part(start -= size));
    return sum;
  }

  // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): a result is used within its expression
  static const Scalar& element(const Scalar& a) { return a; }
  static Scalar element(const Natural& a) { return Scalars::from_natural(a); }
  static Natural integer(const Scalar& a) { return Scalars::to_natural(a); }
  static Natural integer(const Natural& a) { return a; }

  static Scalar one() { return Scalars::one; }

  static Scalar mul(const auto& a, const auto& b) {
    Scalar product;
    Scalars::mul(product, element(a), element(b));
    return product;
  }

  static Scalar add(const auto& a, const auto& b) {
    Scalar sum;
    Scalars::add(sum, element(a), element(b));
    return sum;
  }

  static Scalar neg(const auto& a) {
    Scalar negated;
    Scalars::sub(negated, Scalars::zero, element(a));
    return negated;
  }

  static Scalar inverse(const auto& a) { return element(invert(integer(a), Order<Curve>::value)); }
  static Undivided inverse(Undivided /*one*/) { return {}; }

  /// For a public value, which must not be 0.
  static Scalar inverse_vartime(const auto& a) {
    return element(limbs::divsteps_inverse_vartime<Word>(integer(a), Order<Curve>::value));
  }
  static Undivided inverse_vartime(Undivided /*one*/) { return {}; }

  static Mask is_zero(const Scalar& a) { return Scalars::is_zero(a); }
  static Mask is_zero(const Natural& a) { return all_zero(low_words<Scalars::size>(a)); }
  static Mask is_zero(Undivided /*one*/) { return 0; }

  static Scalar quotient(const auto& numerator, const Scalar& inverse) { return mul(numerator, inverse); }
  static Scalar quotient(const auto& numerator, Undivided /*one*/) { return element(numerator); }
};

/// A secret that should lie in [1, n - 1]. One that does not is replaced by 1, so that the same work is done.
/// n has `Size` words.
template <std::size_t Size>
struct SecretOf {
  Natural value;
  Mask valid;

  SecretOf(const Natural& given, const Natural& n) {
    Words<Size> low, chosen{1};
    Words<Natural::word_count - Size> high;
    copy_words<Size>(low.data(), given.words.data());
    copy_words<Natural::word_count - Size>(high.data(), &given.words[Size]);
    auto difference = widen<Size>(low.data(), 0);
    PortableChains::subtract<Size + 1, Size>(difference.data(), n.words.data());
    valid = opaque(difference.back()) & all_zero(high) & ~all_zero(low);
    assign_if(valid, chosen, low);
    copy_words<Size>(value.words.data(), chosen.data());
  }
};

inline Status status_unless(Mask fine, Status fault, Status otherwise = Status::ok) {
  return static_cast<Status>(choose(fine, static_cast<Word>(otherwise), static_cast<Word>(fault)));
}

/// For a value of `Size` words.
template <std::size_t Size>
void clear_unless(Mask keep, Natural& value) {
  unrolled<Size>([&](auto i) ECBENCH_INLINE_LAMBDA { value.words[i] &= keep; });
}

}  // namespace ecbench::tuned::single
