#include "core/backend/own_factories.hpp"

template struct ecbench::Factories<ecbench::DcfFamily, std::uint32_t>;
