#include <stdexcept>
#include <string>

#include "core/backend/backend.hpp"
#include "core/backend/own.hpp"

namespace ecbench {

// Each is defined in the file of its name.
Backend gmp_backend();
Backend ntl_backend();
Backend cln_backend();

std::span<const Backend> backends() {
  static const std::vector<Backend> all{
      montgomery_backend(),
      classical_backend(),
      dcf_backend(),
      dcf_comba_backend(),
      gmp_backend(),
      ntl_backend(),
#ifdef ECBENCH_HAS_CLN
      cln_backend(),
#endif
  };
  return all;
}

const Backend& find_backend(std::string_view name) {
  for (const Backend& backend : backends()) {
    if (backend.name == name) return backend;
  }
  throw std::invalid_argument("this build has no back end '" + std::string(name) + "'");
}

const Backend* find_twin(std::string_view name) {
  static const Backend twin = classical_twin();
  return name == twin.name ? &twin : nullptr;
}

}  // namespace ecbench
