#pragma once

#include <concepts>
#include <cstdint>

// The SIMD objects unroll every loop over limbs, which keeps limbs in registers and folds the modulus into
// the code. The model and the sanitized builds call such loops instead, or they would take many times longer
// to compile.
#if (defined(ECBENCH_LANES_AVX2) || defined(ECBENCH_LANES_IFMA)) && !defined(ECBENCH_CHECK_BOUNDS)
#define LANES_UNROLL _Pragma("GCC unroll 64")
#define LANES_INLINE [[gnu::always_inline]] inline
#define LANES_INLINE_LAMBDA __attribute__((always_inline))
#define LANES_LOOP LANES_INLINE
#else
#define LANES_UNROLL
#define LANES_INLINE inline
#define LANES_INLINE_LAMBDA
#define LANES_LOOP [[gnu::noinline]] inline
#endif

/// Everything here that makes code is a template over the lane type, so the linker cannot hand a function
/// compiled for one instruction set to the callers of another.
namespace ecbench::tuned::lanes {

/// The entries among which a lane type's `Picker` chooses.
inline constexpr int pick_count = 64;

/// `count` unsigned 64-bit lanes. `Vector` is a vector type of the compiler, so +, -, shifts and the bitwise
/// operators need no wrapper. A mask is a Vector with all or none of each lane's bits set. A type with
/// eight lanes also has `permute`; see `permuted` in lazy.hpp.
template <class L>
concept Lanes = requires(typename L::Vector v, const typename L::Stored* entries) {
  { L::count } -> std::convertible_to<int>;
  // The multiplier reads this many low bits of each operand.
  { L::multiplier_bits } -> std::convertible_to<int>;
  // Adds v v to the first argument; a 52-bit multiplier adds the part above 2^52 to the second.
  L::multiply_add(v, v, v, v);
  // The first argument plus the product, of which a 52-bit multiplier drops the part above 2^52.
  { L::multiply_add_low(v, v, v) } -> std::same_as<typename L::Vector>;
  // entries[v] in each lane, for v < pick_count, with no address or branch that depends on v.
  { typename L::Picker(v)(entries) } -> std::same_as<typename L::Vector>;
};

template <class L>
using Vector = typename L::Vector;

template <class L>
LANES_INLINE Vector<L> splat(std::uint64_t value) {
  return Vector<L>{} + value;
}

template <class L>
LANES_INLINE Vector<L> zero_mask(const Vector<L>& v) {
  return ((v | -v) >> 63) - 1;
}

template <class L>
LANES_INLINE Vector<L> choose(const Vector<L>& mask, const Vector<L>& yes, const Vector<L>& no) {
  return no ^ (mask & (yes ^ no));
}

/// Loops over N limbs or words.
template <class L, int N>
struct Each {
  using V = Vector<L>;

  LANES_LOOP static void copy(V* result, const V* a) {
    LANES_UNROLL
    for (int i = 0; i < N; ++i) result[i] = a[i];
  }

  LANES_LOOP static void add(V* result, const V* a, const V* b) {
    LANES_UNROLL
    for (int i = 0; i < N; ++i) result[i] = a[i] + b[i];
  }

  LANES_LOOP static void subtract(V* result, const std::uint64_t* a, const V* b) {
    LANES_UNROLL
    for (int i = 0; i < N; ++i) result[i] = a[i] - b[i];
  }

  LANES_LOOP static void select(V* result, const V& mask, const V* yes, const V* no) {
    LANES_UNROLL
    for (int i = 0; i < N; ++i) result[i] = choose<L>(mask, yes[i], no[i]);
  }
};

/// Lane i takes the value of lane i ^ distance.
template <class L>
LANES_INLINE Vector<L> exchange(const Vector<L>& v, int distance) {
  Vector<L> result{};
  for (int lane = 0; lane < L::count; ++lane) result[lane] = v[lane ^ distance];
  return result;
}

}  // namespace ecbench::tuned::lanes
