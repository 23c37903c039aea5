// Otherwise gcc puts off one of a column's two sums, and spills the products meanwhile.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC optimize("no-tree-ter")
#endif

#include "core/backend/own_factories.hpp"

template struct ecbench::Factories<ecbench::DcfCombaFamily, std::uint32_t>;
