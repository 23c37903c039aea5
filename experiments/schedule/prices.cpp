#include "experiments/schedule/prices.hpp"

#include <algorithm>

#include "experiments/engine/cell_engine.hpp"
#include "experiments/engine/clock.hpp"
#include "experiments/measure/random.hpp"
#include "experiments/schedule/pace.hpp"

namespace ecbench {
namespace {

/// With L limbs a product takes mul_fixed + mul_square L^2, and a sum add_fixed + add_linear L.
struct Tariff {
  std::string_view backend;
  double mul_fixed, mul_square, add_fixed, add_linear;
  double gcd_per_bit, euclid_per_bit;  // of an inversion
};

/// Fitted to calibration cells. A back end that is not listed takes the last row.
constexpr std::array tariffs{
    Tariff{"gmp", 110, 3.2, 25, 1.5, 11, 90},
    Tariff{"ntl", 110, 3.2, 20, 1.5, 11, 90},
    Tariff{"cln", 220, 3.2, 90, 2, 30, 200},
    Tariff{"", 12, 2.4, 3, 1.3, 20, 90},
};

const Tariff& tariff_of(const std::string& backend) {
  const auto found = std::ranges::find(tariffs, backend, &Tariff::backend);
  return found == tariffs.end() ? tariffs.back() : *found;
}

std::unique_ptr<Arithmetic> arithmetic_of(const Cell& field, const Curve& curve) {
  return find_backend(field[Axis::backend]).arithmetic(to_natural(curve.p), configuration_of(field).field);
}

}  // namespace

Cell field_of(const Cell& cell) {
  using enum Axis;
  Cell field = keeping(cell, {curve, bits, backend, inversion, word_size, limb_bits, isa});
  if (field[inversion].empty()) field[inversion] = inversion_names[0];
  return field;
}

Prices listed_prices(const Cell& field, const Curve& curve) {
  const Tariff& tariff = tariff_of(field[Axis::backend]);
  const FieldOptions options = configuration_of(field).field;
  const double limbs = arithmetic_of(field, curve)->limbs();
  const double bits = curve.bits();
  Prices prices{.mul = tariff.mul_fixed + tariff.mul_square * limbs * limbs,
                .add = tariff.add_fixed + tariff.add_linear * limbs};
  if (options.isa != Isa::portable) prices.mul *= 0.65;
  prices.sqr = 0.9 * prices.mul;
  if (options.inversion == Inversion::fermat) {
    prices.inv = bits * (prices.sqr + prices.mul / 4);
  } else {
    prices.inv = bits * (options.inversion == Inversion::gcd ? tariff.gcd_per_bit : tariff.euclid_per_bit);
  }
  return prices;
}

Prices probed_prices(const Cell& field, const Curve& curve) {
  const auto arithmetic = arithmetic_of(field, curve);
  const auto registers = arithmetic->registers();
  SeededRandom random(1);
  for (std::size_t i = 0; i < Registers::ring; ++i)
    registers->load(i, random.between(Natural(1), to_natural(curve.p)));

  const auto chain = [&](FieldOperation operation, std::size_t laps) {
    registers->chain(operation, 2, calibration_lag);
    return cpu_time_ns([&] { registers->chain(operation, laps, calibration_lag); }) /
           static_cast<double>(laps * Registers::ring);
  };
  Prices prices{chain(FieldOperation::mul, 64), chain(FieldOperation::sqr, 64),
                chain(FieldOperation::add, 256)};
  registers->invert(0, 1);
  prices.inv = cpu_time_ns([&] { registers->invert(1, 1); });
  return prices;
}

}  // namespace ecbench
