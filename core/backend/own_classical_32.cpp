#include "core/backend/own_factories.hpp"

template struct ecbench::Factories<ecbench::ClassicalFamily, std::uint32_t>;
