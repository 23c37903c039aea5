#include "experiments/plan/tuned_choices.hpp"

#include <map>
#include <set>
#include <tuple>

#include "core/tuned/lanes/layout.hpp"
#include "experiments/engine/cell_engine.hpp"
#include "experiments/modules/tuned.hpp"

namespace ecbench {
namespace {

std::string formulas_text(const tuned::Design& design) {
  using enum tuned::Coefficient;
  if (const auto& model = design.curve.edwards) {
    const tuned::Coefficient a = tuned::coefficient(model->a, design.curve.p);
    return std::string(design.reach == tuned::Reach::complete ? "complete " : "") + "Edwards formulas with " +
           (a == one         ? "a = 1"
            : a == minus_one ? "a = -1"
                             : "a general a");
  }
  const tuned::Coefficient a = tuned::jacobian_a(design);
  return std::string("Jacobian formulas with ") +
         (a == zero          ? "a = 0"
          : a == minus_three ? "a = -3"
                             : "a general a") +
         (design.scale ? ", on an isomorphic curve" : "") + (design.glv ? ", and GLV" : "");
}

std::string words_text(const Natural& p) {
  using enum tuned::WordReduction;
  const tuned::WordReduction kind = tuned::word_reduction(p);
  const std::string start = std::to_string(tuned::word_count(p)) + " words, reduced by ";
  if (kind == fold) return start + "a fold with " + std::to_string(tuned::word_fold(p));
  if (kind == solinas_384) return start + "folds in shifts and additions";
  return start + (kind == montgomery ? "general" : "sparse") + " Montgomery steps";
}

std::string lanes_text(const Natural& p, Isa isa) {
  const tuned::lanes::Layout layout = tuned::lanes::make_layout(isa == Isa::avx2 ? 32 : 52, p);
  return std::string(isa_names[static_cast<std::size_t>(isa)]) + " lanes of " +
         std::to_string(layout.limb_count) + " limbs of " + std::to_string(layout.limb_bits) +
         " bits, reduced by " +
         (layout.fold != 0 ? "a fold"
                           : "Montgomery steps of " + std::to_string(layout.reducer.count) +
                                 (layout.reducer.count == 1 ? " term" : " terms"));
}

}  // namespace

Names tuned_choices(const Plan& plan) {
  std::map<std::string, Names> by_curve;
  std::set<std::tuple<std::string, Scheme, Isa, bool, bool>> seen;
  for (const Cell& cell : plan.cells) {
    if (cell[Axis::backend] != "tuned") continue;
    const Task task = task_of(cell, plan.curves.at(cell[Axis::curve]));
    if (!seen.emplace(cell[Axis::curve], task.scheme, task.isa, task.terms > 0, task.batch > 1).second)
      continue;
    const TunedWork asked(task);
    const tuned::Design& design = asked.curve.design;
    Names& parts = by_curve[cell[Axis::curve]];
    const auto say = [&](const std::string& part) {
      if (std::find(parts.begin(), parts.end(), part) == parts.end()) parts.push_back(part);
    };
    if (asked.work == tuned::Work::xdh) {
      say("Montgomery's ladder");
    } else if (asked.work == tuned::Work::sums) {
      say(std::string("affine buckets for sums") + (design.glv ? ", with GLV" : ""));
    } else {
      say(formulas_text(design));
    }
    if (tuned::uses_words(asked.curve, asked.work, asked.pace, task.isa)) say(words_text(design.curve.p));
    if (tuned::uses_lanes(asked.curve, asked.work, asked.pace, task.isa))
      say(lanes_text(design.curve.p, task.isa));
  }
  Names lines;
  for (const auto& [curve, parts] : by_curve)
    lines.push_back("On " + curve + ", tuned uses:\n  " + joined(parts, "\n  "));
  return lines;
}

}  // namespace ecbench
