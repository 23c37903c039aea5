"""Where the kernel and the data files are, in a checkout and in an installed package."""

import os
from pathlib import Path

from ecbench.errors import BadInputError

_PACKAGE = Path(__file__).resolve().parent
INSTALLED = (_PACKAGE / "share").is_dir()
# An installed package mirrors the checkout's layout under share/.
ROOT = _PACKAGE / "share" if INSTALLED else _PACKAGE.parents[1]
LAUNCHER = ROOT / "ecbench"
SNAKEFILE = ROOT / "Snakefile"
PROFILES = ROOT / "workflow" / "profiles"
STUDIES = ROOT / "configs" / "studies"


def build_folder() -> Path | None:
    """The CMake build that the kernel comes from; None if the kernel was built elsewhere."""
    if INSTALLED or os.environ.get("ECBENCH_KERNEL"):
        return None
    return Path(os.environ.get("ECBENCH_BUILD_DIR") or ROOT / "build").absolute()


def kernel() -> Path:
    built = (build_folder() or _PACKAGE / "bin") / "ecbench-kernel"
    path = Path(os.environ.get("ECBENCH_KERNEL") or built).absolute()
    if not path.is_file():
        raise BadInputError(f"{path}: no kernel there. In a checkout, `./ecbench setup` builds it.")
    return path
