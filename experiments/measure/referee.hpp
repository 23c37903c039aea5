#pragma once

#include <stdexcept>
#include <string>
#include <vector>

#include "experiments/measure/workload.hpp"

namespace ecbench {

/// Names the cell and the input.
class WrongAnswer : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Who gave an answer.
struct Witness {
  std::string name;
  bool x_only = false;
  std::size_t checked = 0;  // how many of its answers the reference has confirmed
};

/// Hands out one problem's inputs and judges the answers: all against the rivals', and a sample against the
/// reference. Every judgement throws WrongAnswer if it fails.
class Referee {
 public:
  /// Each round's first `spare` items serve for warming up, and the timed ones follow.
  Referee(Workload workload, std::size_t spare, const SeededRandom& random)
      : workload_(std::move(workload)), spare_(spare), random_(random) {}

  Items warm_up_items(int round, std::size_t count);
  Items timed_items(int round, std::size_t count);

  /// Judges the answers to the latest `timed_items`. The witness must outlive the round.
  void judge(Witness& witness, const std::vector<Answer>& answers);

  /// Has a verifier tell one spoilt signature from `count - 1` valid ones.
  void try_spoilt_signature(Engine& verifier, const Witness& witness, std::size_t count);

 private:
  /// The first answer to an item in this round.
  struct Precedent {
    Answer answer;
    const Witness* witness;
    bool confirmed = false;
  };

  void enter(int round);
  void compare(const Witness& witness, std::size_t index, const Answer& answer);
  void sample(Witness& witness, const std::vector<Answer>& answers);
  void confirm(const Witness& witness, std::size_t index, const Answer& answer);
  [[noreturn]] void fail(const Witness& witness, std::size_t index, const std::string& fault);

  Workload workload_;
  std::size_t spare_;
  SeededRandom random_;
  int round_ = 0;
  std::size_t owed_ = 0;
  std::vector<Precedent> precedents_;
};

}  // namespace ecbench
