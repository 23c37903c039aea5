#include "core/tuned/lanes/group.hpp"
#include "core/tuned/lanes/selected.hpp"
#include "experiments/limits/subject.hpp"

namespace ecbench::limits {
namespace {

using namespace tuned::lanes;

// Two multipliers with a latency of five cycles need ten chains.
constexpr int vector_chains = 12;
constexpr int element_chains = 4;

template <class L>
void multiply_vectors(int turns) {
  Vector<L> memory[vector_chains + 1]{}, values[vector_chains];
  asm volatile("" : "+m"(memory));
  Each<L, vector_chains>::copy(values, memory);
  for (int turn = 0; turn < turns; ++turn) {
    LANES_UNROLL
    for (Vector<L>& value : values) {
      // Only the 52-bit multiplier adds in the same instruction.
      value =
          L::multiply_add_low(L::multiplier_bits == 52 ? value : Vector<L>{}, value, memory[vector_chains]);
    }
  }
  Each<L, vector_chains>::copy(memory, values);
  asm volatile("" : : "m"(memory));
}

template <class F>
void multiply_elements(int turns) {
  Element<F> values[element_chains]{}, factor{};
  asm volatile("" : "+m"(values), "+m"(factor));
  for (int turn = 0; turn < turns; ++turn) {
    for (Element<F>& value : values) value = value * factor;
  }
  asm volatile("" : : "m"(values));
}

template <class F>
Subject subject() {
  using L = typename F::Lane;
  const int limb_products = F::uses_karatsuba ? 3 * (F::N / 2) * (F::N / 2) : F::N * F::N;
  return {{multiply_elements<F>, element_chains},
          {multiply_vectors<L>, vector_chains},
          L::count,
          F::N,
          limb_products * (F::layout.split ? 2 : 1)};
}

template <class L, std::size_t... I>
Subjects subjects(std::index_sequence<I...> /*primes*/) {
  return {subject<PrimeField<L, primes[I]>>()...};
}

}  // namespace

template <class L>
Subjects lane_subjects() {
  return subjects<L>(each_prime);
}

template Subjects lane_subjects<Selected>();

}  // namespace ecbench::limits
