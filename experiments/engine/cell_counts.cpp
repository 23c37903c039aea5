#include "experiments/engine/cell_counts.hpp"

#include <algorithm>

#include "experiments/engine/cell_engine.hpp"

namespace ecbench {
namespace {

/// The axes that decide a cell's counts.
Cell arithmetic_of(const Cell& cell) {
  using enum Axis;
  return keeping(cell, {operation, curve, coordinates, formula, method, joint, window, combs, table,
                        key_method, key_window, key_table, inversion});
}

}  // namespace

const ProductCounts& CellCounter::counts(const Cell& cell, const Curve& curve) {
  const Cell key = arithmetic_of(cell);
  auto found = known_.find(key);
  if (found == known_.end()) found = known_.emplace(key, count(cell, curve)).first;
  return found->second;
}

ProductCounts CellCounter::count(const Cell& cell, const Curve& curve) const {
  const Operation operation = operation_of(cell);
  if (operation == Operation::field_add) return {.product = {.add = 1}};
  if (operation == Operation::field_mul) return {.product = {.mul = 1}};
  if (operation == Operation::field_sqr) return {.product = {.sqr = 1}};
  if (operation == Operation::field_inv) return {.product = {.inv = 1}};
  if (operation == Operation::private_keygen) return {};

  const Configuration configuration = configuration_of(cell);
  if (is_chain(operation)) {
    return {.product = count_point_operation(curve, configuration, point_operation_of(operation))};
  }
  // A large timed table is counted again for each scalar, and then outweighs what the scalar changes.
  constexpr std::size_t points_to_count = 200'000;
  std::size_t samples = samples_;
  if (samples > 1 && (configuration.base.table_timed || configuration.key.table_timed)) {
    samples = std::clamp<std::size_t>(points_to_count / (table_size_of(cell, curve).points + 1), 1, samples);
  }
  return count_product(curve, configuration, products_of(operation), static_cast<int>(samples), upper_half_);
}

TableSize table_size_of(const Cell& cell, const Curve& curve) {
  const Products products = products_of(operation_of(cell));
  if (products == Products::none) return {};
  return table_size(curve, find_backend(cell[Axis::backend]), configuration_of(cell), products);
}

}  // namespace ecbench
