#include "experiments/spec/looks.hpp"

#include <algorithm>
#include <map>

namespace ecbench::looks {
namespace {

using nlohmann::json;

constexpr int most_digits = 9;
constexpr double centimetres_per_inch = 2.54;
constexpr int narrowest_cm = 3, widest_cm = 60;

/// A point is TeX's, so that what `\the\columnwidth` prints can be given as it is.
const std::map<std::string, double>& units_per_inch() {
  static const std::map<std::string, double> units{
      {"cm", centimetres_per_inch}, {"mm", 10 * centimetres_per_inch}, {"in", 1}, {"pt", 72.27}};
  return units;
}

double inches(const Value& value) {
  const std::string word = value.word();
  const std::size_t end = std::min(word.find_first_not_of("0123456789."), word.size());
  const auto unit = units_per_inch().find(folded(word.substr(end)));
  if (end == 0 || unit == units_per_inch().end()) {
    value.fail(in_quotes(word) +
               " is no width; give one-column, two-column, or a length in cm, mm, in or pt, such as 12.2cm");
  }
  const double length = value.with_text(word.substr(0, end)).real() / unit->second;
  if (length < narrowest_cm / centimetres_per_inch || length > widest_cm / centimetres_per_inch) {
    value.fail(in_quotes(word) + " is outside the limits " + std::to_string(narrowest_cm) + "cm to " +
               std::to_string(widest_cm) + "cm");
  }
  return length;
}

/// Only matplotlib knows its names, so the report checks them. It takes every value as text.
ValueShape matplotlib_settings() {
  const json scalar{{"type", json::array({"string", "number", "boolean"})}};
  const ValueShape texts = shape::list({scalar, shape::text().read});
  return {{{"type", "object"}, {"additionalProperties", texts.schema}},
          [read = texts.read](const Value& value) {
            json settings = json::object();
            Mistakes mistakes;
            for (const auto& entry : value.entries()) {
              const Value& setting = entry.second;
              mistakes.attempt(
                  [&] { settings[entry.first] = setting.is_list() ? read(setting) : json(setting.text()); });
            }
            mistakes.raise();
            return settings;
          }};
}

}  // namespace

ValueShape style() {
  return shape::record({
      {"venue", "whose page and type to suit", shape::choice({"lncs", "iacr", "ieee", "acm"}, "venue")},
      {"font", "the figures' font family", shape::text()},
      {"rc", "matplotlib's settings", matplotlib_settings()},
  });
}

ValueShape width() {
  const Names names{"one-column", "two-column"};
  const ValueShape named = shape::choice(names, "width");
  const json length{{"type", "string"}, {"pattern", "^[0-9.]+ *(cm|mm|in|pt)$"}};
  return {{{"anyOf", json::array({named.schema, length})}}, [names, read = named.read](const Value& value) {
            return nearest_name(names, value.text()) != nullptr ? read(value) : json(inches(value));
          }};
}

ValueShape digits() {
  return {
      {{"type", "integer"}, {"minimum", 1}, {"maximum", most_digits}}, [](const Value& value) {
        const mpz_class number = value.integer();
        if (number < 1 || number > most_digits) {
          value.fail(in_quotes(value.text()) + " is outside the limits 1.." + std::to_string(most_digits));
        }
        return json(number.get_si());
      }};
}

ValueShape markup() { return shape::choice({"text", "tex"}, "markup"); }

}  // namespace ecbench::looks
