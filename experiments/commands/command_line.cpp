#include "experiments/commands/command_line.hpp"

#include <CLI/CLI.hpp>
#include <csignal>
#include <iostream>

#include "core/field/isa.hpp"
#include "experiments/catalogue/axes.hpp"
#include "experiments/check/check.hpp"
#include "experiments/commands/formulas.hpp"
#include "experiments/commands/list.hpp"
#include "experiments/commands/measure.hpp"
#include "experiments/commands/plan.hpp"
#include "experiments/input/resources.hpp"
#include "experiments/modules/build.hpp"
#include "experiments/modules/watch.hpp"

namespace ecbench {
namespace {

enum ExitStatus { done = 0, failed = 1, bad_input = 2 };

/// The arguments of all commands; each fills in its own.
struct Arguments {
  std::string file, job, out, effort = "standard";
  std::vector<std::string> files;
  std::optional<std::string> spec, axis;
  bool json = false, in_full = false;

  OutputForm form() const {
    return json ? OutputForm::json : in_full ? OutputForm::in_full : OutputForm::summary;
  }

  Effort chosen_effort() const {
    const Names names = to_names(effort_names);
    const std::string* name = find_name(names, effort);
    if (name == nullptr) throw InputError("--effort: " + unknown_name("effort", effort, names));
    return enumerator<Effort>(effort_names, *name);
  }

  std::vector<std::filesystem::path> paths() const { return {files.begin(), files.end()}; }
};

/// An empty path is mostly a shell variable that was never set.
std::string not_empty(const std::string& path) { return path.empty() ? "the path is empty" : ""; }

void add_effort(CLI::App& command, Arguments& given) {
  command.add_option("--effort", given.effort, "quick, standard or full")->capture_default_str();
}

void add_planning_commands(CLI::App& app, Arguments& given) {
  CLI::App& plan =
      *app.add_subcommand("plan", "Show a spec's cells, what is skipped, and the estimated time");
  plan.add_option("SPEC", given.file, "A spec")->required();
  add_effort(plan, given);
  plan.add_flag("--json", given.json, "Print the whole plan as JSON");
  plan.add_flag("--long", given.in_full, "List every cell");
  plan.callback([&] { print_plan(std::cout, given.file, given.chosen_effort(), given.form()); });

  CLI::App& resolve = *app.add_subcommand("resolve", "Print a spec as JSON, and run none of its code");
  resolve.add_option("SPEC", given.file, "A spec")->required();
  resolve.callback([&] { print_resolved(std::cout, given.file); });

  CLI::App& list = *app.add_subcommand("list", "Describe the values that this build and CPU offer");
  list.add_option("AXIS", given.axis, "One axis; all by default");
  list.add_flag("--json", given.json, "Print JSON");
  list.add_flag("--long", given.in_full, "Describe every value of every axis");
  list.callback([&] { list_axes(std::cout, given.axis, given.form()); });

  app.add_subcommand("schema", "Print a JSON Schema of specs")->callback([] { print_schema(std::cout); });

  CLI::App& modules = *app.add_subcommand("modules", "Name the build targets of loadable back ends");
  modules.add_option("SPEC", given.spec, "Only those that this spec names");
  modules.callback([&] { print_modules(std::cout, given.spec); });
}

void add_computing_commands(CLI::App& app, Arguments& given, ExitStatus& status) {
  CLI::App& run = *app.add_subcommand("run", "Plan specs and run their missing jobs, without Python");
  run.add_option("SPEC", given.files, "Specs")->required();
  add_effort(run, given);
  run.add_option("--out", given.out, "The folder of results")->required()->check(not_empty);
  run.callback([&] { run_command(given.paths(), given.chosen_effort(), given.out); });

  CLI::App& compile = *app.add_subcommand("compile", "Compile the arithmetic that a stored plan needs");
  compile.add_option("PLAN", given.file, "A plan.json")->required();
  compile.callback([&] { compile_command(given.file); });

  CLI::App& measure = *app.add_subcommand("measure", "Run one job of a stored plan");
  measure.add_option("PLAN", given.file, "A plan.json")->required();
  measure.add_option("--job", given.job, "The job's id")->required();
  measure.add_option("--out", given.out, "The raw file to write")->required()->check(not_empty);
  measure.callback([&] { measure_command(given.file, given.job, given.out); });

  CLI::App& judge = *app.add_subcommand("formulas", "Judge formulas, and time nothing");
  judge.add_option("PATH", given.files, "Formula files and trees")->required()->check(not_empty);
  judge.add_flag("--json", given.json, "Print JSON");
  judge.callback([&] { status = judge_formulas(std::cout, given.files, given.json) ? done : failed; });

  CLI::App& check = *app.add_subcommand("check", "Run known-answer lines");
  check.add_option("FILE", given.files, "Files of JSON lines")->required();
  check.add_option("--spec", given.spec, "Use this spec's configurations and curves");
  check.callback([&] { status = check_command(given.paths(), given.spec) ? done : failed; });
}

void check_environment() {
  try {
    best_isa();
  } catch (const std::invalid_argument& error) {
    throw InputError(error.what());
  }
}

ExitStatus dispatch(int argc, char** argv) {
  CLI::App app("Checks and times elliptic-curve arithmetic.", "ecbench-kernel");
  app.set_version_flag("--version", std::string("ecbench-kernel ") + build::version);
  app.require_subcommand(1);
  Arguments given;
  ExitStatus status = done;
  add_planning_commands(app, given);
  add_computing_commands(app, given, status);
  exit_if_memory_runs_out();
  check_environment();
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? done : bad_input;
  }
  if (!std::cout.flush()) throw std::runtime_error("cannot write to standard output");
  return status;
}

}  // namespace

int run_command_line(int argc, char** argv) {
  std::signal(SIGXFSZ, SIG_IGN);  // past `ulimit -f` a write then fails, and can say why and tidy up
  ExitStatus status = failed;
  try {
    status = dispatch(argc, argv);
  } catch (const std::exception& error) {
    std::cerr << "error: " << error.what() << '\n';
    const bool is_bad_input = dynamic_cast<const InputError*>(&error) != nullptr;
    if (is_bad_input) status = bad_input;
  }
  watch_until_exit();
  return status;
}

}  // namespace ecbench
