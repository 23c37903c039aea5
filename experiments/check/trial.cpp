#include "experiments/check/trial.hpp"

#include "experiments/catalogue/cell_formulas.hpp"
#include "experiments/engine/answers.hpp"
#include "experiments/engine/cell_engine.hpp"
#include "experiments/modules/loader.hpp"

namespace ecbench {
namespace {

/// Lines' inputs side by side, as an engine takes them.
class Columns {
 public:
  explicit Columns(std::span<Trial* const> trials) : first_(trials[0]->line) {
    for (const Trial* trial : trials) {
      scalars_.push_back(trial->line.scalar);
      nonces_.push_back(trial->line.nonce);
      points_.push_back(trial->line.point);
      keys_.push_back(trial->line.key);
      digests_.emplace_back(trial->line.digest);
      signatures_.push_back(trial->line.signature);
    }
  }

  /// With only the spans that the operation uses.
  Items items(const Task& task) const {
    const Operands& takes = task.info.takes;
    if (task.terms > 0) return {.count = 1, .scalars = first_.term_scalars, .points = first_.term_points};
    Items items{.count = scalars_.size(), .hash = first_.hash};
    if (takes.scalars != Scalars::none) items.scalars = scalars_;
    if (takes.second_scalars && task.nonce == Nonce::given) items.second_scalars = nonces_;
    if (takes.points) items.points = points_;
    if (scheme_info(task.scheme).is_encoded() && !task.info.has_nonce) items.keys = keys_;
    if (takes.digests) items.digests = digests_;
    if (takes.signatures) items.signatures = signatures_;
    return items;
  }

 private:
  const KnownAnswer& first_;
  std::vector<Natural> scalars_, nonces_, keys_;
  std::vector<Point> points_;
  std::vector<Digest> digests_;
  std::vector<Signature> signatures_;
};

class Examiner {
 public:
  Examiner(const Cell& cell, const Curve& curve)
      : cell_(cell),
        task_(task_of(cell, curve)),
        engine_(make_engine(cell, curve)),
        is_loaded_(find_module(cell[Axis::backend]) != nullptr) {}

  void examine(std::span<Trial* const> trials) {
    std::vector<Trial*> computable;
    for (Trial* const& trial : trials) {
      const KnownAnswer& line = trial->line;
      if (line.kind == KnownAnswer::Kind::validate ||
          (line.kind == KnownAnswer::Kind::verify && !line.is_key &&
           !scheme_info(line.scheme).is_encoded())) {
        judge_key(*trial);
      } else if (const std::optional<std::string> reason = objection(trial)) {
        skip(*trial, *reason);
      } else {
        computable.push_back(trial);
      }
    }
    // Only with a batch may the items of one feed differ in their keys.
    const std::size_t step = task_.batch > 1 ? computable.size() : 1;
    for (std::size_t first = 0; first < computable.size(); first += step) {
      compute(std::span(computable).subspan(first, step));
    }
  }

 private:
  std::optional<std::string> objection(Trial* trial) const {
    const KnownAnswer& line = trial->line;
    if (!line.is_key && line.is_point && cell_[Axis::endomorphism] == "glv" && task_.curve.h != 1) {
      return "with glv takes only points of order n";
    }
    if (line.is_key ||
        (is_loaded_ ? engine_->traits().takes_any_point
                    : !line.is_point || formulas_of(cell_, task_.curve).selection.takes_any_point)) {
      return engine_->objection(Columns({&trial, 1}).items(task_));
    }
    return (is_loaded_ ? "" : "in " + cell_[Axis::coordinates] + " coordinates ") +
           "takes only points of order n";
  }

  void skip(Trial& trial, const std::string& reason) const {
    trial.skip_reasons.insert(cell_[Axis::backend] + " " + reason);
  }

  /// The kernel's own back ends share one validation of keys, which has judged the line as it was read.
  void judge_key(Trial& trial) {
    const std::optional<bool> valid =
        is_loaded_ ? engine_->is_public_key(trial.line.point) : trial.line.is_key;
    if (!valid) return skip(trial, "offers no check of a public key, and is given no invalid one");
    record(trial, Outputs::verdict, Answer::verdict(*valid));
  }

  void compute(std::span<Trial* const> trials) {
    const Columns columns(trials);
    try {
      engine_->feed(columns.items(task_));
      engine_->run();
      const std::vector<Answer> answers = engine_->answers();
      for (std::size_t i = 0; i < trials.size(); ++i) record(*trials[i], task_.info.gives, answers.at(i));
    } catch (const std::exception& error) {
      for (Trial* trial : trials) record_fault(*trial, error.what());
    }
  }

  void record(Trial& trial, Outputs kind, const Answer& answer) {
    const KnownAnswer& line = trial.line;
    if (agree(answer, line.expected, line.x_only || engine_->traits().x_only)) {
      ++trial.answers;
      return;
    }
    const auto text = [&](const Answer& each) { return answer_text(kind, each, line.scheme, task_.curve); };
    const std::string expected = line.x_only ? "x = " + hex(line.expected.first) : text(line.expected);
    record_fault(trial, "expected " + expected + ", got " + text(answer));
  }

  void record_fault(Trial& trial, const std::string& fault) {
    ++trial.answers;
    if (trial.wrong++ == 0) trial.first_fault = cell_text(cell_) + ": " + fault;
  }

  const Cell& cell_;
  Task task_;
  std::unique_ptr<Engine> engine_;
  bool is_loaded_;
};

}  // namespace

void examine(const Cell& cell, std::span<Trial* const> trials) {
  if (!trials.empty()) Examiner(cell, *trials[0]->line.curve).examine(trials);
}

}  // namespace ecbench
