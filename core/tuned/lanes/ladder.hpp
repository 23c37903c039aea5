#pragma once

#include "core/tuned/lanes/group.hpp"
#include "core/tuned/steps.hpp"

namespace ecbench::tuned::lanes {

/// The ladder of single/ladder.hpp, in two forms. `G` is a Group.
template <class G>
class Ladders {
 public:
  /// An item in each lane.
  static void side_by_side(std::span<const Natural> k, std::span<const Natural> u,
                           std::span<Natural> products) {
    constexpr int max_rows = max_items / L::count;
    const int rows = row_count<L>(k.size());
    Coordinates<F, 2> ends[max_rows];
    for (int row = 0; row < rows; ++row) {
      typename G::Coordinate scalars, abscissas;
      scalars.load(row_of<L>(k, row), G::curve.p);
      abscissas.load(row_of<L>(u, row), G::curve.p);
      ends[row] = climb(scalars, to_element<F>(abscissas));
    }
    Inverses<F, max_rows> inverses;
    inverses.invert(rows, [&](int row) { return ends[row].at[1]; });
    for (int row = 0; row < rows; ++row) {
      const auto x = to_integer<G::bits, F>(multiply<F>(ends[row].at[0], inverses[row]));
      int lane = 0;
      for (Natural& product : row_of<L>(products, row)) x.store(product, lane++, ~inverses.was_zero(row));
    }
  }

  /// One item in eight lanes.
  static void split(std::span<const Natural> k, std::span<const Natural> u, std::span<Natural> products) {
    for (std::size_t i = 0; i < k.size(); ++i) {
      const E ends = climb_split(k[i], to_element<F>(G::Coordinate::broadcast(u[i])));
      const E x = multiply<F>(ends, invert_first_lane<F>(exchange_lanes<F>(ends, 1)));
      to_integer<G::bits, F>(x).store(products[i], 0, ~V{});
    }
  }

 private:
  using L = typename G::Lane;
  using F = typename G::F;
  using E = Element<F>;
  using V = Vector<L>;

  template <Bound A>
  LANES_INLINE static auto times_a24(const Lazy<F, A>& a) {
    if constexpr (F::layout.fold != 0) {
      return scaled<G::design.a24>(a);
    } else {
      static const E a24 = constant<F>(Natural(G::design.a24));
      return a * a24;
    }
  }

  [[gnu::noinline]] static Coordinates<F, 2> climb(const typename G::Coordinate& k, const E& x1) {
    // They stay as products come, since each is next used in a sum.
    using Product = decltype(Lazy<F, Bound{F::mask, F::mask}>() * Lazy<F, Bound{F::mask, F::mask}>());
    using Kept = std::conditional_t<F::layout.fold != 0, Lazy<F, wider(Product::bound, E::bound)>, E>;
    Kept x2 = one<F>(), z2 = E{}, x3 = x1, z3 = one<F>();
    for (int i = G::bits - 1; i >= 0; --i) {
      const V doubles_the_sum = -(k.bits(i, 1) ^ k.bits(i + 1, 1));
      const auto a = operand(x2 + z2);
      const auto b = operand(x2 - z2);
      const auto c = operand(x3 + z3);
      const auto d = operand(x3 - z3);
      const auto da = d * a;
      const auto cb = c * b;
      const auto aa = square(select(doubles_the_sum, c, a));
      const auto bb = square(select(doubles_the_sum, d, b));
      const auto t = square(da - cb);
      x3 = square(da + cb);
      const auto e = operand(aa - bb);
      x2 = aa * bb;
      z3 = t * x1;
      z2 = e * (bb + times_a24(e));
    }
    return {x2, z2};
  }

  /// The lanes hold x2, z2, x3, z3, and then the same times x1. So the product by x1, which would come third,
  /// is not needed, and a step is two rounds of eight products.
  [[gnu::noinline]] static E climb_split(const Natural& k, const E& x1) {
    constexpr V odd_lanes{0, ~0ULL, 0, ~0ULL, 0, ~0ULL, 0, ~0ULL}, neighbours{1, 0, 3, 2, 5, 4, 7, 6};
    // Each pair of lanes becomes its sum and its difference.
    const auto butterfly = [&](const auto& a) LANES_INLINE_LAMBDA {
      return permuted(a, a, neighbours) + negate_if(odd_lanes, a);
    };
    E first = permuted(one<F>(), x1, V{0, 0, 8, 0, 0, 0, 8, 0});
    first = multiply<F>(first, permuted(one<F>(), x1, V{0, 0, 0, 0, 8, 8, 8, 8}));
    first = select(V{0, ~0ULL, 0, 0, 0, ~0ULL, 0, 0}, E{}, first);

    using Product = decltype(Lazy<F, Bound{F::mask, F::mask}>() * Lazy<F, Bound{F::mask, F::mask}>());
    std::conditional_t<F::layout.fold != 0, Lazy<F, wider(Product::bound, E::bound)>, E> state = first;
    for (int i = G::bits - 1; i >= 0; --i) {
      const std::uint64_t bits = k.bits(i, 2), swap = ((bits ^ bits >> 1) & 1) * 2;
      const auto abcd = factor(butterfly(state));
      // AA, BB, DA, CB, and then the same times x1.
      const auto m = permuted(abcd, abcd, V{0, 1, 3, 2, 0, 1, 3, 2} ^ swap) *
                     permuted(abcd, abcd, V{0, 1, 0, 1, 4, 5, 4, 5} ^ swap);
      // AA, E, DA + CB, DA - CB, and so on.
      const auto left = factor(select(V{~0ULL, 0, 0, 0, ~0ULL, 0, 0, 0}, m, butterfly(m)));
      // BB + a24 E is in lane 1.
      const auto mixed = factor(m + select(odd_lanes, times_a24(left), Lazy<F, Bound{0, 0}>{}));
      const auto bb = factor(m);
      const auto right =
          permuted(permuted(mixed, bb, V{9, 1, 0, 0, 0, 0, 0, 0}), left, V{0, 1, 10, 15, 0, 1, 10, 15});
      state = left * right;
    }
    return state;
  }
};

}  // namespace ecbench::tuned::lanes
