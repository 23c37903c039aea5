#pragma once

#include <functional>
#include <nlohmann/json.hpp>
#include <optional>

#include "experiments/spec/value.hpp"

namespace ecbench {

/// What may stand at one place of a spec. The reader and the JSON Schema are built together from the parts
/// below, so that they cannot drift apart.
struct Shape {
  nlohmann::json schema = nlohmann::json::object();
  /// The value in its canonical form. Throws InputError.
  std::function<nlohmann::json(const Value&)> read;
};

struct Key {
  std::string name, description;
  Shape shape;
  std::optional<nlohmann::json> fallback;  // stands in for an absent key
  bool required = false;
};

namespace shape {

Key required(std::string name, std::string description, Shape shape);

Shape text();
/// Text that names a file or folder, and cannot lead out of the folder that holds it.
Shape file_name();
Shape flag();
Shape real();
Shape choice(const Names& names, const std::string& kind);
Shape nullable(const Shape& inner);
/// A list; a single item may stand for a list of one.
Shape list(const Shape& item);
Shape record(const std::vector<Key>& keys);
/// `inner`, after which `step` may refuse or amend what was read.
Shape refined(const Shape& inner, const std::function<void(const Value&, nlohmann::json&)>& step);

}  // namespace shape

/// Why a text is no `shape::file_name`.
std::optional<std::string> file_name_fault(const std::string& name);

}  // namespace ecbench
