#pragma once

// Reordered sums no longer match gcc's patterns for adc and sbb, which costs the full-word back ends a fifth
// of each addition. This is a pragma because clang's tools refuse the flag.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC optimize("no-tree-reassoc")
#endif

#include "core/backend/instantiate.hpp"
#include "core/backend/own.hpp"
#include "core/field/classical/field.hpp"
#include "core/field/dcf/field.hpp"
#include "core/field/montgomery/field.hpp"

// A family's `choose` calls `use` with the Layout that fits a modulus and the options. A Layout builds its
// `field`, and names the form of Barrett's method that its Reducer runs, if the family has its own.
namespace ecbench {

template <class Column>
struct FullWordFamily {
  template <std::size_t N>
  struct Layout {
    using Barrett = classical::Barrett<Column, N>;
    static auto field(const Natural& p, const FieldOptions& options) {
      return classical::Field<Column, N>(p, options.inversion);
    }
  };
  static auto choose(const Natural& modulus, const FieldOptions&, auto use) {
    return limbs::with_limb_count<limbs::width<typename Column::Word>>(
        modulus, [&](auto n) { return use(Layout<n>{}); });
  }
};

/// A type of its own, so that the twin's products, reductions and formulas are all compiled a second time.
template <class Word>
struct TwinColumn : limbs::CarryColumn<Word> {};

template <class Word>
struct ClassicalFamily : FullWordFamily<limbs::CarryColumn<Word>> {};
template <class Word>
struct TwinFamily : FullWordFamily<TwinColumn<Word>> {};
template <class Word>
struct DcfCombaFamily : FullWordFamily<limbs::SplitColumn<Word>> {};

template <class Word>
struct MontgomeryFamily {
  template <std::size_t N>
  struct Layout {
    static auto field(const Natural& p, const FieldOptions& options) {
      return montgomery::Field<Word, N>(p, options.inversion, options.isa);
    }
  };
  static auto choose(const Natural& modulus, const FieldOptions&, auto use) {
    return limbs::with_limb_count<limbs::width<Word>>(modulus, [&](auto n) { return use(Layout<n>{}); });
  }
};

template <class Word>
struct DcfFamily {
  template <int V, std::size_t N>
  struct Layout {
    using Barrett = dcf::Barrett<std::make_signed_t<Word>, V, N>;
    static auto field(const Natural& p, const FieldOptions& options) {
      return dcf::Field<Word, V, N>(p, options.inversion);
    }
  };
  template <int V>
  static auto choose_count(const Natural& modulus, auto use) {
    return limbs::with_limb_count<V>(modulus, [&](auto n) { return use(Layout<V, n>{}); });
  }
  static auto choose(const Natural& modulus, const FieldOptions& options, auto use) {
    constexpr auto offered = dcf_limb_bits<Word>;
    if (options.limb_bits == 0 || options.limb_bits == offered[0])
      return choose_count<offered[0]>(modulus, use);
    if (options.limb_bits == offered[1]) return choose_count<offered[1]>(modulus, use);
    throw std::invalid_argument("dcf does not offer these limb_bits with this word size");
  }
};

template <class Barrett>
class BarrettReducer final : public Reducer {
 public:
  explicit BarrettReducer(const Natural& modulus) : modulus_(modulus), barrett_(modulus) {}
  Natural remainder(const Natural& value) override {
    return value < modulus_ ? value : barrett_.remainder(value);
  }

 private:
  Natural modulus_;
  Barrett barrett_;
};

template <template <class> class Family, class Word>
std::unique_ptr<Arithmetic> Factories<Family, Word>::arithmetic(const Natural& odd_prime,
                                                                const FieldOptions& options) {
  return Family<Word>::choose(odd_prime, options,
                              [&](auto layout) { return make_arithmetic(layout.field(odd_prime, options)); });
}

template <template <class> class Family, class Word>
std::unique_ptr<Reducer> Factories<Family, Word>::reducer(const Natural& modulus,
                                                          const FieldOptions& options) {
  return Family<Word>::choose(modulus, options, [&]<class Layout>(Layout) -> std::unique_ptr<Reducer> {
    return std::make_unique<BarrettReducer<typename Layout::Barrett>>(modulus);
  });
}

}  // namespace ecbench
