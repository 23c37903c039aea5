#include "experiments/commands/grid_text.hpp"

#include <iomanip>
#include <set>

#include "experiments/catalogue/axes.hpp"
#include "experiments/commands/screen.hpp"

namespace ecbench {
namespace {

constexpr std::size_t most_skips_shown = 4;

/// The values that all cells share on one line, then a table of the other axes.
void print_cells(std::ostream& out, const std::vector<Cell>& cells) {
  std::vector<std::pair<Axis, std::size_t>> columns;
  Names shared;
  Cell heading;
  for (const Axis axis : all_axes()) {
    if (axis == Axis::bits) continue;
    heading[axis] = name_of(axis);
    std::size_t width = heading[axis].size();
    bool varies = false;
    for (const Cell& cell : cells) {
      width = std::max(width, cell[axis].size());
      varies = varies || cell[axis] != cells.front()[axis];
    }
    if (varies) {
      columns.emplace_back(axis, width);
    } else if (!cells.front()[axis].empty()) {
      shared.push_back(heading[axis] + "=" + cells.front()[axis]);
    }
  }
  if (!shared.empty()) out << "  " << joined(shared, " ") << '\n';
  if (columns.empty()) return;
  columns.back().second = 0;
  const auto print_row = [&](const Cell& cell) {
    for (const auto& [axis, width] : columns) {
      out << "  " << std::left << std::setw(static_cast<int>(width))
          << (cell[axis].empty() ? "-" : cell[axis]);
    }
    out << '\n';
  };
  print_row(heading);
  for (const Cell& cell : cells) print_row(cell);
}

/// Three or more numbers in a row are written as in a spec: 2..8.
Names as_runs(const std::set<int>& numbers) {
  Names runs;
  for (const int first : numbers) {
    if (numbers.contains(first - 1)) continue;
    int last = first;
    while (numbers.contains(last + 1)) ++last;
    runs.push_back(std::to_string(first));
    if (last == first + 1) runs.push_back(std::to_string(last));
    if (last > first + 1) runs.back() += ".." + std::to_string(last);
  }
  return runs;
}

/// Names in the spec's order, numbers rising.
Names distinct_values(Axis axis, const std::vector<Cell>& cells) {
  Names names;
  std::set<std::string> seen;
  std::set<int> numbers;
  for (const Cell& cell : cells) {
    if (cell[axis].empty() || !seen.insert(cell[axis]).second) continue;
    names.push_back(cell[axis]);
    if (is_numeric(axis)) numbers.insert(cell.number(axis));
  }
  return is_numeric(axis) ? as_runs(numbers) : names;
}

/// The axes on which these cells have one value, and that is not the only one of the cells that run.
std::string marks_of(const std::vector<Cell>& skipped, const std::vector<Cell>& cells) {
  Names marks;
  for (const Axis axis : all_axes()) {
    const Names values = distinct_values(axis, skipped);
    if (axis == Axis::bits || values.size() != 1 || values == distinct_values(axis, cells)) continue;
    marks.push_back(name_of(axis) + " " + values.front());
  }
  return marks.empty() ? "" : " (" + joined(marks) + ")";
}

}  // namespace

void print_by_axis(std::ostream& out, const std::vector<Cell>& cells, const SkippedCells& skipped) {
  out << "The cells' values by axis; --long lists every cell\n";
  for (const Axis axis : all_axes()) {
    const Names values = distinct_values(axis, cells);
    if (axis != Axis::bits && !values.empty()) out << axis_line(name_of(axis), "", values) << '\n';
  }
  if (!skipped.empty()) out << '\n';
  std::size_t reasons = 0, others = 0;
  for (const auto& [reason, its_cells] : skipped) {
    if (++reasons > most_skips_shown) {
      others += its_cells.size();
    } else {
      out << "Skipped " << its_cells.size() << marks_of(its_cells, cells) << ": " << reason << '\n';
    }
  }
  if (others > 0) out << "Skipped " << others << " for other reasons, which --long gives\n";
}

void print_every_cell(std::ostream& out, const std::vector<Cell>& cells, const SkippedCells& skipped) {
  out << "Cells\n";
  print_cells(out, cells);
  for (const auto& [reason, its_cells] : skipped) {
    out << "\nSkipped: " << reason << '\n';
    print_cells(out, its_cells);
  }
}

}  // namespace ecbench
