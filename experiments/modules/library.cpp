#include "experiments/modules/library.hpp"

#include <algorithm>
#include <cmath>

namespace ecbench {
namespace {

/// A product's time grows between the square and the cube of the size.
constexpr double cost_exponent = 2.5;

}  // namespace

Refusal LibraryModule::refusal(const Task& task) const {
  if (bit_length(task.curve.n) < least_order_bits()) {
    return name_ + " is run only where n has " + std::to_string(least_order_bits()) + " bits or more";
  }
  if (task.terms > 0 && !sum_ns(task)) return name_ + " has no sums of many products";
  const Refusal lacking = lack(task);
  return lacking ? Refusal(name_ + " " + *lacking) : std::nullopt;
}

double LibraryModule::cost_ns(const Task& task) const {
  const auto [scalar_mul_ns, base_mul_ns] = costs(task);
  const double scale = std::pow(task.curve.bits() / 256.0, cost_exponent);
  if (task.terms > 0) return scale * sum_ns(task).value_or(0);
  if (task.info.products == Products::key) return scale * scalar_mul_ns;
  if (task.info.products == Products::both) return scale * (scalar_mul_ns + base_mul_ns / 2);
  return scale * base_mul_ns;
}

Natural LibraryEngine::reduced(const Natural& scalar) const {
  return scalar < order_ ? scalar : to_natural(to_mpz(scalar) % task_.curve.n);
}

Refusal LibraryEngine::objection(const Items& item) const {
  if (task_.terms > 0 || scheme_info(task_.scheme).is_encoded()) return std::nullopt;
  if (std::ranges::any_of(item.scalars, [this](const Natural& k) { return reduced(k).is_zero(); })) {
    return "takes no scalar that is 0 modulo n";
  }
  return item.digests.empty() ? std::nullopt : digest_objection(item.digests[0]);
}

}  // namespace ecbench
