#include "core/field/chains/adx.hpp"
#include "core/tuned/single/field.hpp"
#include "experiments/limits/subject.hpp"

namespace ecbench::limits {
namespace {

constexpr int words_per_turn = 16;
constexpr int streams = 4;

void multiply_words(int turns) {
  std::uint64_t a = 0x9e3779b97f4a7c15;
  for (int turn = 0; turn < turns; ++turn) {
#pragma GCC unroll words_per_turn
    for (int i = 0; i < words_per_turn; ++i) {
      asm volatile("" : "+r"(a));
      const auto product = static_cast<unsigned __int128>(a) * a;
      asm volatile(""
                   :
                   : "r"(static_cast<std::uint64_t>(product)),
                     "r"(static_cast<std::uint64_t>(product >> 64)));
    }
  }
}

template <class F>
void multiply_elements(int turns) {
  typename F::Element values[streams]{F::one, F::one, F::one, F::one};
  typename F::Element factor = F::radix;
  asm volatile("" : "+m"(values), "+m"(factor));
  for (int turn = 0; turn < turns; ++turn) {
    for (auto& value : values) F::mul(value, value, factor);
  }
  asm volatile("" : : "m"(values));
}

template <class F>
Subject subject() {
  return {{multiply_elements<F>, streams}, {multiply_words, words_per_turn}, 1, F::size, F::size * F::size};
}

template <class Chains, std::size_t... I>
Subjects subjects(std::index_sequence<I...> /*primes*/) {
  return {subject<tuned::single::Field<Chains, tuned::single::Prime<primes[I]>>>()...};
}

}  // namespace

Subjects scalar_subjects([[maybe_unused]] Isa isa) {
#if defined(__x86_64__)
  if (isa >= Isa::adx) return subjects<chains::AdxChains>(each_prime);
#endif
  return subjects<chains::PortableChains>(each_prime);
}

}  // namespace ecbench::limits
