#include "core/backend/own_factories.hpp"

template struct ecbench::Factories<ecbench::DcfCombaFamily, std::uint32_t>;
