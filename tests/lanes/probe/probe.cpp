#include "tests/lanes/probe/probe.hpp"

#include "core/tuned/lanes/group.hpp"
#include "core/tuned/lanes/selected.hpp"

namespace ecbench::tuned::lanes {
namespace {

template <class F, Bound B>
Lazy<F, B> read(const LaneLimbs& limbs) {
  Lazy<F, B> value{};
  for (int lane = 0; lane < F::Lane::count; ++lane) {
    for (int i = 0; i < F::N; ++i) value.limb[i][lane] = limbs[lane][i];
  }
  return value;
}

template <class F, Bound A, Bound B, class Step>
Operation operation(Step /*step*/) {
  const auto run = [](LaneLimbs& result, const LaneLimbs& a, const LaneLimbs& b) {
    const auto value = Step()(read<F, A>(a), read<F, B>(b));
    for (int lane = 0; lane < F::Lane::count; ++lane) {
      for (int i = 0; i < F::N; ++i) result[lane][i] = value.limb[i][lane];
    }
  };
  return {A, B, decltype(Step()(Lazy<F, A>(), Lazy<F, B>()))::bound, run};
}

/// The widest limbs that are multiplied without a carry: by carried limbs, or by themselves.
constexpr Bound widest_operand(const Layout& layout, bool squared) {
  std::uint64_t limb = 0;
  for (std::uint64_t bit = std::uint64_t{1} << 52; bit != 0; bit >>= 1) {
    const Bound wider{limb | bit, limb | bit};
    if (multipliable(layout, wider, squared ? wider : Bound{layout.mask, layout.mask})) limb |= bit;
  }
  return {limb, limb};
}

template <class F>
Probe probe_field() {
  constexpr Bound stored = Element<F>::bound;
  return {&F::layout, F::Lane::count,
          operation<F, widest_operand(F::layout, false), Bound{F::mask, F::mask}>(
              [](const auto& a, const auto& b) { return a * b; }),
          operation<F, stored, stored>([](const auto& a, const auto& /*b*/) { return canonical<F>(a); })};
}

template <class F>
Probe probe_prime_field() {
  constexpr Bound squared = widest_operand(F::layout, true);
  constexpr Bound sum{200 * F::mask, 200 * Element<F>::bound.top};
  Probe probe = probe_field<F>();
  probe.square = operation<F, squared, squared>([](const auto& a, const auto& /*b*/) { return square(a); });
  probe.difference = operation<F, sum, sum>([](const auto& a, const auto& b) { return Element<F>(a - b); });
  return probe;
}

template <class Make, std::size_t... Index>
Probe pick(CurveId curve, Make make, std::index_sequence<Index...> /*curves*/) {
  const Probe probes[]{make(std::integral_constant<CurveId, static_cast<CurveId>(Index)>())...};
  return probes[static_cast<std::size_t>(curve)];
}

constexpr auto all_curves = std::make_index_sequence<curve_names.size()>();

}  // namespace

template <class L>
Probe probe_prime(CurveId curve) {
  return pick(
      curve, [](auto id) { return probe_prime_field<PrimeField<L, id.value>>(); }, all_curves);
}

template <class L>
Probe probe_order(CurveId curve) {
  return pick(
      curve, [](auto id) { return probe_field<OrderField<L, id.value>>(); }, all_curves);
}

template Probe probe_prime<Selected>(CurveId curve);
template Probe probe_order<Selected>(CurveId curve);

}  // namespace ecbench::tuned::lanes
