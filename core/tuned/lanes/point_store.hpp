#pragma once

#include <vector>

#include "core/tuned/lanes/group.hpp"
#include "core/tuned/steps.hpp"

namespace ecbench::tuned::lanes {

/// The store of single/sum_steps.hpp with an addition in each of eight lanes. A slot holds the limbs of x and
/// y in a row, so eight slots come and go by transposing blocks of 8 by 8. `G` is a Group.
template <class G>
class LaneStore final : public PointStore {
 public:
  void grow(std::size_t slots) override {
    if (slots > slots_.size()) slots_.resize(slots);
  }

  void write(std::span<const Point> points) override {
    for (int row = 0; row < row_count<L>(points.size()); ++row) {
      typename G::Coordinate x, y;
      x.load(row_of<L>(points, row), G::curve.p, &Point::x);
      y.load(row_of<L>(points, row), G::curve.p, &Point::y);
      scatter({to_element<F>(x), to_element<F>(y)},
              places(row, points.size(), [](std::size_t i) { return i; }));
    }
  }

  void read(std::span<const std::uint32_t> slots, std::span<Point> points) override {
    for (int row = 0; row < row_count<L>(slots.size()); ++row) {
      const Pair p = gather(places(row, slots.size(), [&](std::size_t i) { return slots[i]; }));
      const auto x = to_integer<G::bits, F>(p.at[0]), y = to_integer<G::bits, F>(p.at[1]);
      int lane = 0;
      for (Point& point : row_of<L>(points, row)) {
        x.store(point.x, lane, ~V{});
        y.store(point.y, lane++, ~V{});
        point.neutral = false;
      }
    }
  }

  void map([[maybe_unused]] std::size_t count) override {
    if constexpr (G::design.glv.has_value()) {
      for (int row = 0; row < row_count<L>(count); ++row) {
        Pair p = gather(places(row, count, [](std::size_t i) { return i; }));
        Formulas::map(p);
        scatter(p, places(row, count, [&](std::size_t i) { return count + i; }));
      }
    }
  }

  /// Equal x leave every inverse 0, and only then is each pair looked at.
  void add(std::span<Addition> additions) override {
    const int rows = row_count<L>(additions.size());
    find_slopes(additions, false);
    if (is_zero<F>(runs_[0])[0] != 0) find_slopes(additions, true);
    for (int row = 0; row < rows; ++row) rises_[row] = rises_[row] * runs_[row];
    for (int row = 0; row < rows; ++row)
      runs_[row] = square(rises_[row]) - (firsts_[row].at[0] + second_x_[row]);
    for (int row = 0; row < rows; ++row) {
      const auto& [x, y] = firsts_[row].at;
      scatter({runs_[row], (x - runs_[row]) * rises_[row] - y},
              places(row, additions.size(), [&](std::size_t i) { return additions[i].result; }));
    }
  }

 private:
  using L = typename G::Lane;
  using F = typename G::F;
  using E = Element<F>;
  using V = Vector<L>;
  using Pair = Coordinates<F, 2>;
  using Formulas = Jacobian<F, G::id>;
  static constexpr int blocks = (2 * F::N + L::count - 1) / L::count;
  static constexpr int max_rows = max_additions / L::count;

  struct Slot {
    V block[blocks];
  };
  struct Places {
    Slot* of_lane[L::count];
  };

  /// The lanes past the last item repeat it.
  LANES_INLINE Places places(int row, std::size_t items, const auto& slot_of) {
    Places found;
    LANES_UNROLL
    for (std::size_t lane = 0; lane < L::count; ++lane) {
      const std::size_t item = row * L::count + lane;
      found.of_lane[lane] = &slots_[slot_of(item < items ? item : items - 1)];
    }
    return found;
  }

  LANES_LOOP static void transpose(V* rows) {
    constexpr V lanes{0, 1, 2, 3, 4, 5, 6, 7};
    LANES_UNROLL
    for (int level = 0; level < 3; ++level) {
      const int distance = 1 << level;
      const V lower = (lanes & ~distance) | (lanes & distance) << (3 - level);
      LANES_UNROLL
      for (int i = 0; i < L::count; ++i) {
        if ((i & distance) != 0) continue;
        const V a = rows[i], b = rows[i + distance];
        rows[i] = L::permute(a, b, lower);
        rows[i + distance] = L::permute(a, b, lower | distance);
      }
    }
  }

  LANES_LOOP static Pair gather(const Places& from) {
    Pair p;
    LANES_UNROLL
    for (int block = 0; block < blocks; ++block) {
      V rows[L::count];
      LANES_UNROLL
      for (int lane = 0; lane < L::count; ++lane) rows[lane] = from.of_lane[lane]->block[block];
      transpose(rows);
      LANES_UNROLL
      for (int i = block * L::count; i < (block + 1) * L::count; ++i) {
        if (i < 2 * F::N) p.at[i / F::N].limb[i % F::N] = rows[i % L::count];
      }
    }
    return p;
  }

  LANES_LOOP static void scatter(const Pair& p, const Places& to) {
    LANES_UNROLL
    for (int block = 0; block < blocks; ++block) {
      V rows[L::count]{};
      LANES_UNROLL
      for (int i = block * L::count; i < (block + 1) * L::count; ++i) {
        if (i < 2 * F::N) rows[i % L::count] = p.at[i / F::N].limb[i % F::N];
      }
      transpose(rows);
      LANES_UNROLL
      for (int lane = 0; lane < L::count; ++lane) to.of_lane[lane]->block[block] = rows[lane];
    }
  }

  /// Leaves the rises, and the inverses of the runs.
  [[gnu::noinline]] void find_slopes(std::span<Addition> additions, bool careful) {
    const std::size_t count = additions.size();
    const int rows = row_count<L>(count);
    for (int row = 0; row < rows; ++row) {
      const Pair& p = firsts_[row] =
          gather(places(row, count, [&](std::size_t i) { return additions[i].first; }));
      const Pair q = gather(places(row, count, [&](std::size_t i) { return additions[i].second; }));
      std::uint64_t signs = 0;
      for (std::size_t lane = 0, i = row * L::count; lane < L::count; ++lane, i += i + 1 < count ? 1 : 0)
        signs |= std::uint64_t{additions[i].subtracts} << lane;
      const auto y = negate_if(-(splat<L>(signs) >> V{0, 1, 2, 3, 4, 5, 6, 7} & 1), q.at[1]);
      second_x_[row] = q.at[0];
      runs_[row] = q.at[0] - p.at[0];
      rises_[row] = y - p.at[1];
      if (careful) take_tangents(row_of<L>(additions, row), row, y + p.at[1]);
    }
    invert_all<F>(runs_, prefixes_, rows);
  }

  [[gnu::noinline]] void take_tangents(std::span<Addition> additions, int row, const E& sum_of_y) {
    const V same_x = is_zero<F>(runs_[row]), neutral = same_x & is_zero<F>(sum_of_y);
    const E xx = multiply<F>(firsts_[row].at[0], firsts_[row].at[0]);
    rises_[row] = select(same_x, twice(xx) + xx + Formulas::a(), rises_[row]);
    runs_[row] = select(neutral, one<F>(), select(same_x, sum_of_y, runs_[row]));
    for (std::size_t lane = 0; lane < additions.size(); ++lane)
      additions[lane].is_neutral = neutral[lane] != 0;
  }

  std::vector<Slot> slots_;
  Pair firsts_[max_rows];
  E second_x_[max_rows], rises_[max_rows], runs_[max_rows], prefixes_[max_rows];
};

}  // namespace ecbench::tuned::lanes
