#include "core/tuned/single/open.hpp"

#include <utility>

namespace ecbench::tuned {
namespace {

template <class Chains>
std::unique_ptr<Operations> open_with(CurveId curve, Isa isa) {
  constexpr auto openers = []<std::size_t... I>(std::index_sequence<I...>) {
    return std::array{&single::open<Chains, static_cast<CurveId>(I)>...};
  }
  (std::make_index_sequence<curve_names.size()>{});
  // Four lanes of AVX2 only draw level with words, but for P-224, which wastes half a word.
  const bool splits = isa == Isa::ifma || (isa == Isa::avx2 && curve == CurveId::p224);
  const auto split = splits ? lanes::split_multiplier(curve, isa) : nullptr;
  return openers.at(static_cast<std::size_t>(curve))(isa, split);
}

}  // namespace

std::unique_ptr<Operations> open_single(CurveId curve, Isa isa) {
  require_isa(isa);
#if defined(__x86_64__)
  if (isa >= Isa::adx) return open_with<chains::AdxChains>(curve, isa);
#endif
  return open_with<chains::PortableChains>(curve, isa);
}

}  // namespace ecbench::tuned
