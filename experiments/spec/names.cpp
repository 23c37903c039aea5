#include "experiments/spec/names.hpp"

#include <algorithm>
#include <cctype>
#include <numeric>

namespace ecbench {
namespace {

constexpr std::size_t longest_quotation = 60;
constexpr std::size_t most_names_listed = 24;

/// Levenshtein's distance, one row of the matrix at a time.
std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const std::size_t replaced = diagonal + (letter == to[j - 1] ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

const std::string& nearest(std::string_view given, const Names& names) {
  const std::string wanted = folded(given.substr(0, longest_quotation));
  // People shorten and lengthen names ("coords", "window_size"): a common start outweighs a few edits.
  const auto remoteness = [&](const std::string& name) {
    const std::string other = folded(name);
    const auto common = std::mismatch(wanted.begin(), wanted.end(), other.begin(), other.end());
    return static_cast<long>(edit_distance(wanted, other)) - (common.first - wanted.begin());
  };
  return *std::min_element(names.begin(), names.end(),
                           [&](const auto& a, const auto& b) { return remoteness(a) < remoteness(b); });
}

bool continues_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0) == 0x80; }

}  // namespace

std::string folded(std::string_view name) {
  std::string result;
  for (const unsigned char letter : name) {
    if (letter != '-' && letter != '_' && letter != ' ') result += static_cast<char>(std::tolower(letter));
  }
  return result;
}

const std::string* find_name(const Names& names, std::string_view given) {
  const std::string wanted = folded(given);
  const auto found =
      std::find_if(names.begin(), names.end(), [&](const auto& name) { return folded(name) == wanted; });
  return found == names.end() ? nullptr : &*found;
}

std::string joined(const Names& names, std::string_view separator) {
  std::string result;
  for (const std::string& name : names) {
    if (&name != &names.front()) result += separator;
    result += name;
  }
  return result;
}

std::string in_quotes(std::string_view text) {
  std::size_t length = std::min(text.size(), longest_quotation);
  while (length < text.size() && continues_character(text[length])) ++length;
  std::string shown(text.substr(0, length));
  std::replace_if(
      shown.begin(), shown.end(), [](unsigned char letter) { return std::iscntrl(letter) != 0; }, ' ');
  return '"' + shown + (length < text.size() ? "..." : "") + '"';
}

std::string unknown_name(std::string_view kind, std::string_view given, const Names& names) {
  std::string message = "unknown " + std::string(kind) + " " + in_quotes(given);
  message += "; the nearest valid name is " + in_quotes(nearest(given, names));
  if (names.size() <= most_names_listed) message += " (of: " + joined(names) + ")";
  return message;
}

}  // namespace ecbench
