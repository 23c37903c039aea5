#include "core/field/isa.hpp"

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <stdexcept>
#include <string>

#if defined(__x86_64__)
#include <cpuid.h>
#endif

namespace ecbench {
namespace {

Isa cpu_isa() {
#if defined(__x86_64__)
  unsigned eax = 0, ebx = 0, ecx = 0, edx = 0;
  const bool has_leaf = __get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx) != 0;
  if (!has_leaf || (ebx & bit_ADX) == 0 || (ebx & bit_BMI2) == 0) return Isa::portable;
  // Unlike the bare CPUID bits, these also ask whether the operating system saves the vector registers.
  if (!__builtin_cpu_supports("avx2")) return Isa::adx;
  const bool has_ifma = __builtin_cpu_supports("avx512ifma") && __builtin_cpu_supports("avx512vl") &&
                        __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw");
  return has_ifma ? Isa::ifma : Isa::avx2;
#else
  return Isa::portable;
#endif
}

}  // namespace

Isa best_isa() {
  static const Isa cpu = cpu_isa();  // CPUID traps to the hypervisor in a virtual machine
  const char* cap = std::getenv("ECBENCH_ISA");
  if (cap == nullptr || *cap == '\0') return cpu;
  std::string name = cap;
  for (char& letter : name) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  const auto* found = std::find(isa_names.begin(), isa_names.end(), name);
  if (found == isa_names.end()) {
    throw std::invalid_argument("ECBENCH_ISA is '" + std::string(cap) +
                                "'; it must be portable, adx, avx2 or ifma");
  }
  return std::min(cpu, static_cast<Isa>(found - isa_names.begin()));
}

void require_isa(Isa isa) {
  if (isa <= best_isa()) return;
  throw std::invalid_argument("this CPU, or ECBENCH_ISA, does not allow " +
                              std::string(isa_names.at(static_cast<std::size_t>(isa))));
}

}  // namespace ecbench
