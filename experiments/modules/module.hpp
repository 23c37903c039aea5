#pragma once

#include <memory>
#include <optional>
#include <string>

#include "core/piece.hpp"
#include "experiments/modules/engine.hpp"

namespace ecbench {

/// A back end that computes whole operations: `tuned`, or a peer. A peer is the file libecbench-NAME.so
/// beside the kernel, built by the target ecbench-module-NAME. The kernel exports no symbols, so a peer links
/// what it needs of core.
class Module {
 public:
  virtual ~Module() = default;

  /// The library's version and build, for the record.
  virtual std::string version() const = 0;
  /// Why it cannot do this task on this CPU. Called for every cell of a plan whose operation is
  /// `in_libraries`, so it must be quick.
  virtual std::optional<std::string> refusal(const Task& task) const = 0;
  /// The rough time of one operation on a 2 GHz Skylake core. It shapes the plan, so it must be a fixed
  /// figure and not a measured one.
  virtual double cost_ns(const Task& task) const = 0;
  /// Roughly the memory that it takes for each term of a sum.
  virtual std::size_t term_bytes(const Task& /*task*/) const { return 0; }
  /// For a task with no refusal.
  virtual std::unique_ptr<Engine> engine(const Task& task) const = 0;
  /// What must be loaded before that engine is made.
  virtual std::vector<Piece> pieces(const Task& /*task*/) const { return {}; }
};

}  // namespace ecbench

/// The number changes with the layout of Module, Engine or what they take, so that a peer built for an older
/// kernel is not loaded.
#define ECBENCH_MODULE_SYMBOL "ecbench_module_5"

/// Each peer defines this; the object lasts as long as the process.
extern "C" __attribute__((visibility("default"))) const ecbench::Module* ecbench_module() __asm__(
    ECBENCH_MODULE_SYMBOL);
