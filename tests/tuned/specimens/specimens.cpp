#include "tests/tuned/specimens/specimens.hpp"

#include <cstdlib>
#include <map>

#include "core/tuned/curves.hpp"
#include "experiments/catalogue/curve_file.hpp"
#include "experiments/input/files.hpp"
#include "experiments/input/hash.hpp"
#include "experiments/modules/on_demand/compiler.hpp"

namespace ecbench::tuned::test {
namespace {

std::vector<Path> paths_of(const Subject& subject) {
  if (!is_listed(subject.id)) {
#ifdef ECBENCH_CHECK_BOUNDS
    return {{Pace::singly, Isa::portable},
            {Pace::in_lanes, Isa::portable}};  // no sanitizer sees into the assembly
#endif
    std::vector<Path> paths{{Pace::singly, best_isa()},
                            {Pace::in_lanes, best_isa() == Isa::ifma ? Isa::ifma : Isa::portable}};
    if (best_isa() >= Isa::avx2) paths.push_back({Pace::in_lanes, Isa::avx2});
    return paths;
  }
  std::vector<Path> paths;
  for (int level = 0; level <= static_cast<int>(best_isa()); ++level) {
    const auto isa = static_cast<Isa>(level);
    paths.push_back({Pace::singly, isa});
    if (isa != Isa::adx) paths.push_back({Pace::in_lanes, isa});  // its lanes are the portable ones
  }
  return paths;
}

struct Shelf {
  CurveBook book;
  std::vector<std::string> names;

  Shelf() {
    const char* given = std::getenv("ECBENCH_TEST_CURVES");
    if (given == nullptr) {
      names.assign(curve_names.begin(), curve_names.end());
      names.insert(names.end(), {"curve448", "brainpoolP256r1"});
    }
    const std::filesystem::path file = given != nullptr ? given : AWKWARD_CURVES;
    std::size_t room = 1000;
    for (const std::string& name : read_curve_file(file_bytes(file), file, room, book).names)
      names.push_back(name);
  }

  Specimen take(const std::string& name) {
    const Curve& curve = book.complete(name);
    const Subject subject(curve);
    return {curve, subject, paths_of(subject)};
  }

  bool compile_the_others() {
    std::vector<Piece> all;
    for (const std::string& name : names) {
      const Specimen each = take(name);
      for (const Path& path : each.paths) {
        for (const Piece& piece : pieces(each.subject, Work::operations, path.pace, path.isa))
          all.push_back(piece);
      }
    }
    compile_and_load(recipes_for(all));
    return true;
  }
};

Shelf& shelf() {
  static Shelf instance;
  return instance;
}

}  // namespace

std::string Path::name() const {
  return std::string(isa_names[static_cast<std::size_t>(isa)]) +
         (pace == Pace::singly ? ", singly" : ", in lanes");
}

std::vector<std::string> specimen_names() { return shelf().names; }

const Specimen& specimen(const std::string& name) {
  static std::map<std::string, Specimen> taken;
  if (!taken.contains(name)) taken.emplace(name, shelf().take(name));
  if (!is_listed(taken.at(name).subject.id)) {
    [[maybe_unused]] static const bool compiled = shelf().compile_the_others();
  }
  return taken.at(name);
}

}  // namespace ecbench::tuned::test
