"""What the Snakemake rules need to know."""

import math
import os
import re
import sys
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path

from ecbench import locations, terminal
from ecbench.errors import BadInputError, exit_on_error
from ecbench.execution import kernel
from ecbench.store import workspace
from ecbench.store.files import Json
from ecbench.store.plan import REQUESTED, missing_jobs, raw_file, read_plan

# Names a folder that is planned and locked. A cluster job reads the Snakefile again, and must do neither.
PREPARED = "ECBENCH_PREPARED_STUDY"
# Draws a study's report, given the file of its plan.
DRAW = (sys.executable, "-X", "utf8", "-P", "-m", "ecbench.report.pages.folder")
_USAGE = "snakemake --cores all --config spec=FILE [effort=quick|standard|full] [out=DIR]"
# Snakemake puts the path into a job's command between double quotes, and into sbatch's pattern for the log.
_UNSAFE_ON_CLUSTER = re.compile(r"""[$`\\\x00-\x1f]|%\d*[%AabJjNnstux]|'.*"|".*'""")
_held_until_exit = ExitStack()


def open_study(config: Mapping[str, object], is_main_process: bool = True) -> tuple[Path, Json]:
    """The study's folder, ready for the rules, and its plan."""
    with exit_on_error():
        if PREPARED not in os.environ:
            os.environ[PREPARED] = str(_prepare(config).absolute())
        elif config and is_main_process:
            raise BadInputError(
                "--config does nothing after `--`: give the spec, --effort and --out to ecbench"
            )
        folder = Path(os.environ[PREPARED])
        return folder, read_plan(folder / REQUESTED)


def _prepare(config: Mapping[str, object]) -> Path:
    if unknown := sorted(config.keys() - {"spec", "effort", "out"}):
        raise BadInputError(f"unknown config key '{unknown[0]}'. Usage: {_USAGE}")
    if "spec" not in config:
        raise BadInputError(f"no spec given. Usage: {_USAGE}")
    os.environ.update(locations.anchored_variables())
    # Snakemake turns a value that looks like a number into one.
    plan = kernel.plan(Path(str(config["spec"])), str(config.get("effort", "standard")))
    folder = workspace.study_folder(plan, Path(str(config["out"])) if "out" in config else None)
    _held_until_exit.enter_context(workspace.locked_for_run(folder))
    workspace.prepare(folder, plan)
    terminal.announce(plan, missing_jobs(folder, plan))
    return folder


def require_workdir(folder: Path) -> None:
    with exit_on_error():
        if not folder.samefile("."):
            raise BadInputError(f"--directory has no place here. Usage: {_USAGE}")


def require_safe_path(folder: Path, plan: Json, on_cluster: bool) -> None:
    with exit_on_error():
        if on_cluster and missing_jobs(folder, plan) and (found := _UNSAFE_ON_CLUSTER.search(str(folder))):
            raise BadInputError(
                f"{folder}: a cluster's job would misread the {found[0]!r} in this path; "
                "choose another --out, or another name for the study"
            )


def prerequisites(folder: Path, plan: Json, job: Json) -> list[str]:
    """A finished job has none, or Snakemake would time it again whenever something is compiled."""
    is_waiting = workspace.has_modules(plan) and not raw_file(folder, plan, job).exists()
    return [workspace.COMPILED] if is_waiting else []


def megabytes(job: Json) -> int:
    """To ask of a cluster: the estimate with a margin, and room for the Snakemake process around the job."""
    return math.ceil(1.25 * float(job["memory_bytes"]) / 1e6) + 500


def minutes(job: Json) -> int:
    """To ask of a cluster, whose nodes may be much slower than the estimate assumes."""
    return math.ceil(5 * float(job["seconds"]) / 60) + 10
