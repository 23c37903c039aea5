#pragma once

#include <map>
#include <ostream>
#include <string>
#include <vector>

#include "experiments/model/cell.hpp"

/// A plan's cells as text.
namespace ecbench {

/// By the reason.
using SkippedCells = std::map<std::string, std::vector<Cell>>;

/// A line for each axis, and for each of the first reasons to skip. That fits a screen, whatever the grid.
void print_by_axis(std::ostream& out, const std::vector<Cell>& cells, const SkippedCells& skipped);

void print_every_cell(std::ostream& out, const std::vector<Cell>& cells, const SkippedCells& skipped);

}  // namespace ecbench
