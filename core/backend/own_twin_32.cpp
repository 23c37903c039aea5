#include "core/backend/own_factories.hpp"

template struct ecbench::Factories<ecbench::TwinFamily, std::uint32_t>;
