#include "experiments/engine/loader.hpp"

#include <dlfcn.h>

#include <algorithm>
#include <map>
#include <stdexcept>

namespace ecbench {
namespace {

constexpr std::array catalogue{
    ModuleInfo{"tuned", "our constant-time code, compiled for each of nine curves", true, 1},
    ModuleInfo{"openssl", "peer: OpenSSL's libcrypto"},
    ModuleInfo{"aws-lc", "peer: AWS-LC"},
    ModuleInfo{"nettle", "peer: Nettle"},
    ModuleInfo{"libgcrypt", "peer: Libgcrypt"},
    ModuleInfo{"gost-engine", "peer: the GOST engine for OpenSSL"},
    ModuleInfo{"crypto-mb", "peer: Intel's multi-buffer library, on AVX-512 IFMA", false, 8},
};

struct Loaded {
  const Module* module = nullptr;
  std::string absence;
};

Loaded open_module(std::string_view name) {
  const std::filesystem::path path = module_path(name);
  const std::string hint = name == "tuned" ? "; build the target ecbench-module-tuned, as `./ecbench` does"
                                           : "; run `./ecbench peers`";
  if (!std::filesystem::exists(path)) return {nullptr, std::string(name) + " is not installed" + hint};
  // Every symbol is bound now, so that none is bound inside the clock.
  void* handle = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  void* entry = handle == nullptr ? nullptr : dlsym(handle, "ecbench_module");
  if (entry == nullptr) return {nullptr, std::string(name) + " cannot be loaded (" + dlerror() + ")" + hint};
  return {reinterpret_cast<decltype(&ecbench_module)>(entry)(), ""};
}

const Loaded& loaded(std::string_view name) {
  static std::map<std::string, Loaded, std::less<>> known;
  auto found = known.find(name);
  if (found == known.end()) found = known.emplace(name, open_module(name)).first;
  return found->second;
}

}  // namespace

std::span<const ModuleInfo> modules() { return catalogue; }

const ModuleInfo* find_module(std::string_view name) {
  const auto* found = std::ranges::find(catalogue, name, &ModuleInfo::name);
  return found == catalogue.end() ? nullptr : found;
}

std::filesystem::path kernel_path() { return std::filesystem::read_symlink("/proc/self/exe"); }

std::filesystem::path module_path(std::string_view name) {
  return kernel_path().parent_path() / ("libecbench-" + std::string(name) + ".so");
}

std::optional<std::string> module_absence(std::string_view name) {
  const Loaded& state = loaded(name);
  return state.module == nullptr ? std::optional(state.absence) : std::nullopt;
}

const Module& load_module(std::string_view name) {
  const Loaded& state = loaded(name);
  if (state.module == nullptr) throw std::runtime_error(state.absence);
  return *state.module;
}

}  // namespace ecbench
