#pragma once

#include <bitset>
#include <vector>

#include "experiments/catalogue/curve_book.hpp"
#include "experiments/plan/filter.hpp"
#include "experiments/plan/plan.hpp"

namespace ecbench {

struct GridEntry {
  Choices choices;  // an axis that is left out takes its default; `bits` always follows `curve`
  Effort min_effort = Effort::quick;
};

struct Grid {
  std::vector<GridEntry> entries;
  Filter exclude;
  Place place;
};

using AxisSet = std::bitset<axis_names.size()>;

/// A text that is equal for two cells exactly if they agree on these axes.
std::string values_on(const AxisSet& axes, const Cell& cell);

struct Expansion {
  std::vector<Cell> cells;
  std::vector<AxisSet> defaulted;  // for each cell, the axes that its entry left out
  std::vector<Skipped> skipped;
};

/// Every distinct full cell of the grid: defaults are filled in, and axes that mean nothing are emptied.
/// Those that cannot exist or run here are skipped; time and memory are not considered. Throws InputError for
/// a grid past the limit on cells.
Expansion expand(const Grid& grid, CurveBook& curves, Effort effort);

}  // namespace ecbench
