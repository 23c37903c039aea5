#pragma once

#include "core/scheme/equations.hpp"
#include "core/tuned/lanes/residue.hpp"

namespace ecbench::tuned::lanes {

/// The arithmetic of `Equations` on a row of items. Sums keep their carries until the next product.
template <class Q>
struct ModuloN {
  using Scalar = Element<Q>;

  static Scalar mul(const Scalar& a, const Scalar& b) { return multiply<Q>(a, b); }
  template <Bound A, Bound B>
  [[gnu::noinline]] static Scalar mul(const Lazy<Q, A>& a, const Lazy<Q, B>& b) {
    return a * b;
  }

  static auto add(const auto& a, const auto& b) { return a + b; }
  static auto neg(const auto& a) { return -a; }
  static const Scalar& one() { return lanes::one<Q>(); }

  /// A sum is reduced by its product with 1.
  static Scalar element(const Scalar& a) { return a; }
  static Scalar element(const auto& a) { return mul(a, one()); }
};

/// The denominators of one equation in up to `Rows` rows, which share an inversion.
template <class Q, int Rows>
class Denominators {
 public:
  /// `of_row` gives a row's denominator, or `Undivided`; `on_zero` is told of the lanes where that is 0.
  /// Returns the function that divides a row's numerator.
  auto invert(int rows, const auto& of_row, const auto& on_zero) {
    if constexpr (divides<decltype(of_row(0))>) {
      inverses_.invert(rows, [&](int row) { return ModuloN<Q>::element(of_row(row)); });
      for (int row = 0; row < rows; ++row) on_zero(row, inverses_.was_zero(row));
      return [this](const auto& numerator, int row) { return ModuloN<Q>::mul(numerator, inverses_[row]); };
    } else {
      return [](const auto& numerator, int /*row*/) { return ModuloN<Q>::element(numerator); };
    }
  }

 private:
  Inverses<Q, Rows> inverses_;
};

}  // namespace ecbench::tuned::lanes
