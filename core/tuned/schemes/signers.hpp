#pragma once

#include <memory>

#include "core/tuned/steps.hpp"

namespace ecbench::tuned {

/// Ed25519 or BIP-340, on the steps of its curve.
std::unique_ptr<MessageSigner> make_signer(Scheme scheme, std::unique_ptr<SchnorrSteps> steps);

}  // namespace ecbench::tuned
