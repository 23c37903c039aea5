#pragma once

#include "core/scalar/method.hpp"

/// The recoders that several methods share.
namespace ecbench {

void recode_binary(const Natural& k, const Parameters& parameters, Recoding& out);
void recode_naf(const Natural& k, const Parameters& parameters, Recoding& out);

}  // namespace ecbench
