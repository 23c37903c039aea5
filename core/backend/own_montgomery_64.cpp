#include "core/backend/own_factories.hpp"

namespace ecbench {

template std::unique_ptr<Arithmetic> Factories<MontgomeryFamily, std::uint64_t>::arithmetic(
    const Natural&, const FieldOptions&);

}  // namespace ecbench
