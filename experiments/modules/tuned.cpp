#include "experiments/modules/tuned.hpp"

#include <unistd.h>

#include <cmath>

#include "core/tuned/derive.hpp"
#include "experiments/modules/build.hpp"
#include "experiments/modules/library.hpp"

namespace ecbench {
namespace {

tuned::Work work_of(const Task& task) {
  if (task.terms > 0) return tuned::Work::sums;
  if (!scheme_info(task.scheme).is_encoded()) return tuned::Work::operations;
  return task.scheme == Scheme::xdh ? tuned::Work::xdh : tuned::Work::signer;
}

/// A kernel that has `tuned` linked in may be on a machine that has none.
bool has_compiler() {
  const std::string_view command = build::compiler_command;
  return access(std::string(command.substr(0, command.find(';'))).c_str(), X_OK) == 0;
}

class Tuned final : public LibraryModule {
 public:
  Tuned() : LibraryModule("tuned") {}

  std::string version() const override { return std::string("ecbench ") + build::version; }

  std::unique_ptr<Engine> engine(const Task& task) const override { return tuned_engine(task); }

  std::vector<Piece> pieces(const Task& task) const override {
    const TunedWork asked(task);
    return tuned::pieces(asked.curve, asked.work, asked.pace, task.isa);
  }

  /// A copy of the point while it is set, and then two slots of 52-bit limbs and the scalar's words.
  std::size_t term_bytes(const Task& task) const override {
    return sizeof(Point) + 96 + 7 * task.curve.bits() / 8;
  }

 private:
  int least_order_bits() const override { return tuned::least_order_bits; }

  Refusal lack(const Task& task) const override {
    if (task.batch > 1 && task.terms > 0)
      return "computes one sum at a time, which fills the lanes by itself";
    if (task.batch > 1 && task.isa == Isa::adx) return "has lanes only for portable, avx2 and ifma";
    if (auto reason = tuned::size_refusal(task.curve)) return reason;
    static const bool lacks_compiler = tuned::sums_piece().ahead && !has_compiler();
    if (lacks_compiler && !tuned::listed_curve(task.curve, task.scheme))
      return "needs a compiler for this curve, and the one that built the kernel is not here";
    return std::nullopt;
  }

  ProductCosts costs(const Task& task) const override {
    return {70e3 * slowdown(task), 18e3 * slowdown(task)};
  }

  std::optional<double> sum_ns(const Task& task) const override {
    const auto terms = static_cast<double>(task.terms);
    return slowdown(task) * (60e3 + 50e3 * terms / std::log2(terms + 8));
  }

  static double slowdown(const Task& task) { return task.isa == Isa::portable ? 2 : 1; }
};

}  // namespace

TunedWork::TunedWork(const Task& task)
    : curve(task.curve, task.scheme),
      work(work_of(task)),
      pace(task.batch > 1 ? tuned::Pace::in_lanes : tuned::Pace::singly) {}

const Module& tuned_module() {
  static const Tuned module;
  return module;
}

}  // namespace ecbench
