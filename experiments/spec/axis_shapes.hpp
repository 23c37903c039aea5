#pragma once

#include "experiments/catalogue/axes.hpp"
#include "experiments/spec/shape.hpp"

namespace ecbench {

/// The shapes whose keys are axes. They refer to this object, which must outlive them.
class AxisShapes {
 public:
  /// If a curve file could not be read, `lacks_curves` keeps the names of its curves from counting as
  /// mistakes.
  explicit AxisShapes(const CurveBook& curves, bool lacks_curves = false);
  AxisShapes(const AxisShapes&) = delete;
  AxisShapes& operator=(const AxisShapes&) = delete;

  ValueShape grid();
  /// For the record that holds `grid`.
  Misplaced outside_grid();
  const ValueShape& filter() const { return filter_; }
  /// A mapping from axes to their values, in the order in which they are written.
  const ValueShape& sequences() const { return sequences_; }
  /// What the schemas of `filter` refer to, under `definitions`.
  const nlohmann::json& definitions() const { return definitions_; }
  /// On values of the grid that were read, and select nothing.
  const Names& remarks() const { return remarks_; }

  /// One value in its canonical form: a number or a name.
  nlohmann::json read_value(Axis axis, const Value& value) const;
  /// An axis's name, or a value of any axis, in its canonical spelling.
  std::string read_name_or_value(const Value& value) const;

 private:
  const AxisInfo& info(Axis axis) const { return infos_[static_cast<std::size_t>(axis)]; }
  void pass_over_lost_curve(const Value& value, const Names& names) const;
  int read_number(Axis axis, const Value& value) const;
  std::vector<nlohmann::json> read_range(Axis axis, const Value& value, std::size_t dots) const;
  std::vector<nlohmann::json> read_item(Axis axis, const Value& item, bool allow_null) const;
  nlohmann::json read_values(Axis axis, const Value& value, bool allow_null);
  std::vector<Key> axis_keys(bool allow_null);
  void select_by_bits(const Value& value, nlohmann::json& entry);
  void remark_on_bits(const Value& value, const nlohmann::json& entry, const Names& selected);

  const CurveBook& curves_;
  bool lacks_curves_;
  std::vector<AxisInfo> infos_;
  std::vector<Names> names_;
  std::size_t values_read_ = 0;
  ValueShape sequences_, filter_;
  nlohmann::json definitions_;
  Names remarks_;
};

}  // namespace ecbench
