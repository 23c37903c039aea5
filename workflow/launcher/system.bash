# Part of ./ecbench: finds what the system lacks, and installs it from Debian's packages or conda-forge.
: "${root:?}" "${build:?}" "${conda_prefix:?}"

# Group, test, its argument, and the Debian packages that make it pass. An optional line may stay unmet.
needs() {
  cat <<'NEEDS'
python required find_python -                     python3 python3-venv ca-certificates
python required have_wheels -                     python3-dev gcc
build  required have_cmake  -                     cmake
build  required have        ninja                 ninja-build
build  required have_cxx20  -                     g++
build  required have_header gmpxx.h               libgmp-dev
build  required have_header NTL/ZZ_p.h            libntl-dev
build  required have_header benchmark/benchmark.h libbenchmark-dev
build  required have_header yaml-cpp/yaml.h       libyaml-cpp-dev
build  required have_header CLI/CLI.hpp           libcli11-dev
build  required have_json   -                     nlohmann-json3-dev
build  required have_header gtest/gtest.h         libgtest-dev
build  required have_ssl3   -                     libssl-dev
build  optional have_header cln/cln.h             libcln-dev
test   optional have_header gcrypt.h              libgcrypt20-dev
test   optional have        valgrind              valgrind
test   optional have        chromium              chromium
test   optional have        pdflatex              texlive-latex-base texlive-latex-recommended
test   optional have_tex    llncs.cls             texlive-publishers
test   optional have_tex    ptmr7t.tfm            texlive-fonts-recommended
test   optional have_tex    totpages.sty          texlive-latex-extra
lint   optional have        clang-format          clang-format
lint   optional have        clang-tidy-22         clang-tidy-22
lint   optional have        shellcheck            shellcheck
NEEDS
}

# Whether a Python can make a virtual environment, and passes a test.
python_passes() { "$1" -c "import ensurepip, os, sys, sysconfig; sys.exit(not ($2))" 2>/dev/null; }

# Every pinned package has a wheel for these versions. For a later one, pip must compile `immutables`.
readonly has_wheels='(3, 11) <= sys.version_info < (3, 14)'

find_python() {
  local name test
  for test in "$has_wheels" 'sys.version_info >= (3, 11)'; do
    for name in python3 python3.{11..19}; do
      python_passes "$name" "$test" && echo "$name" && return
    done
  done
  return 1
}

# Or else can compile what lacks one. With no Python at all, there is nothing to ask for yet.
have_wheels() {
  local python
  python=$(find_python) || return 0
  python_passes "$python" "$has_wheels" ||
    { have gcc && python_passes "$python" "os.path.exists(sysconfig.get_path('include') + '/Python.h')"; }
}

have_cmake() { have cmake && printf '3.20\n%s\n' "$(cmake --version | awk '{ print $3; exit }')" | sort -V -C; }

preprocesses() {
  # shellcheck disable=SC2086 # each of these holds several words
  ${CXX:-c++} ${CPPFLAGS:-} ${CXXFLAGS:-} -std=c++20 -x c++ -E - <<<"$1" &>/dev/null
}

have_cxx20() { preprocesses '#include <span>'; }

have_header() { preprocesses "#if !__has_include(<$1>)"$'\n#error\n#endif'; }

# Whether a header is there, and its macros meet a condition.
have_version() { preprocesses "#include <$1>"$'\n'"#if !($2)"$'\n#error\n#endif'; }

have_json() { have_version nlohmann/json.hpp 'NLOHMANN_JSON_VERSION_MAJOR * 100 + NLOHMANN_JSON_VERSION_MINOR >= 311'; }

have_ssl3() { have_version openssl/opensslv.h 'OPENSSL_VERSION_MAJOR >= 3'; }

# Beside the publishers' classes, IEEEtran needs Times and acmart some further packages.
have_tex() { have kpsewhich && kpsewhich "$1"; }

# Prints the packages for the unmet lines of a kind (a pattern), in the groups that follow.
unmet() {
  local wanted=$1 group kind test argument packages
  while read -r group kind test argument packages; do
    [[ " ${*:2} " == *" $group "* && $kind =~ $wanted ]] || continue
    "$test" "$argument" >/dev/null </dev/null || printf '%s ' "$packages"
  done < <(needs)
}

install_from_debian() {
  local as_root=()
  have apt-get || return
  if ((EUID != 0)); then
    say "Debian's packages need root; trying sudo for: $*"
    have sudo && { sudo -n true 2>/dev/null || { [[ -t 0 ]] && sudo -v; }; } || return
    as_root=(sudo)
  fi
  say "installing Debian's packages: $*"
  "${as_root[@]}" apt-get update -qq || say "apt-get update failed; trying the package lists at hand"
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends \
    -o DPkg::Lock::Timeout=300 -o Dpkg::Use-Pty=0 "$@" >/dev/null
}

install_from_conda() {
  local tool
  for tool in micromamba mamba conda ""; do have "$tool" && break; done
  [[ $tool ]] || die "missing: $*
Install these Debian packages or their counterparts. One that is installed is too old: ecbench needs Python 3.11,
CMake 3.20, nlohmann/json 3.11 and OpenSSL 3. Or put micromamba, mamba or conda on the PATH."
  say "installing environment.yml from conda-forge into $conda_prefix, by $tool"
  rm -rf "$conda_prefix"
  CONDA_ALWAYS_YES=true MAMBA_ALWAYS_YES=true \
    "$tool" env create --quiet --prefix "$conda_prefix" --file "$root/environment.yml" ||
    die "$tool could not create the environment"
  cp "$root/environment.yml" "$conda_prefix/environment.yml"
  use_conda_if_present
}

# What `conda activate` does, which would need conda's shell hooks.
use_conda_if_present() {
  local script chosen=${CXX:-}
  [[ -f $conda_prefix/environment.yml && ${CONDA_PREFIX:-} != "$conda_prefix" ]] || return 0
  export CONDA_PREFIX=$conda_prefix PATH=$conda_prefix/bin:$PATH
  set +eu
  for script in "$conda_prefix"/etc/conda/activate.d/*.sh; do
    # shellcheck disable=SC1090 # the environment's own scripts
    [[ -f $script ]] && source "$script" >/dev/null
  done
  set -eu
  [[ -z $chosen ]] || export CXX=$chosen
}

# An environment that is merely active, as conda's base often is, must not mix its libraries into the build.
builds_in_conda() {
  [[ ${CONDA_PREFIX:-} ]] &&
    [[ $CONDA_PREFIX == "$conda_prefix" || $(command -v "${CXX:-c++}") == "$CONDA_PREFIX"/* ]]
}

# Makes sure of the named groups. Probing takes a second, so a stamp records each group's success.
ensure_system() {
  local group groups=() missing settings
  settings="$(needs) $(<"$root/environment.yml") ${CXX:-} ${ECBENCH_SETUP:-}"
  for group; do stamped "$root/.setup/$group" "$settings" || groups+=("$group"); done
  ((${#groups[@]})) || return 0
  [[ -z ${CXX:-} ]] || have "${CXX%% *}" || die "CXX is $CXX, and there is no such program"

  if [[ -f $conda_prefix/environment.yml || ${ECBENCH_SETUP:-} == conda ]]; then
    cmp -s "$root/environment.yml" "$conda_prefix/environment.yml" || install_from_conda "a conda environment"
  else
    read -ra missing <<<"$(unmet . "${groups[@]}")"
    ((${#missing[@]} == 0)) || builds_in_conda ||
      install_from_debian "${missing[@]}" || say "Debian's packages could not be installed"
    # Only once a Python is there does it show whether it needs its headers.
    [[ " ${missing[*]} " != *" python3 "* ]] || have_wheels || install_from_debian python3-dev gcc || true
    read -ra missing <<<"$(unmet required "${groups[@]}")"
    ((${#missing[@]} == 0)) || install_from_conda "${missing[@]}"
  fi

  read -ra missing <<<"$(unmet required "${groups[@]}")"
  ((${#missing[@]} == 0)) || die "still missing: ${missing[*]}"
  read -ra missing <<<"$(unmet optional "${groups[@]}")"
  ((${#missing[@]} == 0)) || say "going on without ${missing[*]}; what needs them is skipped"
  # Has CMake look again for what it did not find before.
  [[ ! -f $build/CMakeCache.txt ]] || touch "$build/CMakeCache.txt"
  for group in "${groups[@]}"; do echo "$settings" >"$root/.setup/$group"; done
}
