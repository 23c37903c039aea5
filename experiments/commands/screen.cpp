#include "experiments/commands/screen.hpp"

namespace ecbench {
namespace {

constexpr std::size_t screen_columns = 100, name_columns = 16;

}  // namespace

std::string axis_line(const std::string& axis, const std::string& lead, const Names& values) {
  std::string line = "  " + axis;
  line.resize(std::max(line.size() + 1, 2 + name_columns), ' ');
  line += lead;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const auto more = [&](std::size_t shown) {
      return shown < values.size() ? " and " + std::to_string(values.size() - shown) + " more" : "";
    };
    const std::string next = (i > 0 ? ", " : "") + values[i];
    if (values.size() > 1 && line.size() + next.size() + more(i + 1).size() > screen_columns) {
      return line + (i > 0 ? more(i) : std::to_string(values.size()) + " values");
    }
    line += next;
  }
  return line;
}

}  // namespace ecbench
