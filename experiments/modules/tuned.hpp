#pragma once

#include "core/tuned/open.hpp"
#include "experiments/modules/module.hpp"

namespace ecbench {

/// `backend: tuned`. Only its arithmetic comes in pieces, so it can plan before any of that is compiled.
const Module& tuned_module();

/// What a task asks of core/tuned.
struct TunedWork {
  /// For a task with no refusal, on a curve with its models.
  explicit TunedWork(const Task& task);

  tuned::Subject curve;
  tuned::Work work;
  tuned::Pace pace;
};

std::unique_ptr<Engine> tuned_engine(const Task& task);

}  // namespace ecbench
