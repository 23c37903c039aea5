"""Runs the Snakemake workflow on a prepared study, and shows its progress."""

import os
import subprocess
import sys
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from pathlib import Path

from ecbench import locations, terminal
from ecbench.errors import BadInputError, warn
from ecbench.execution import failures
from ecbench.execution.glue import DRAW, PREPARED
from ecbench.execution.processes import die_with_parent, interrupt
from ecbench.store import workspace
from ecbench.store.files import Json
from ecbench.store.plan import REQUESTED, missing_jobs

POLL_SECONDS = 1
# `--quiet all` would hide errors too.
_QUIET = ["--quiet", "progress", "rules", "host", "reason"]
_PROFILE_VARIABLE = "SNAKEMAKE_PROFILE"


class Workflow:
    def __init__(self, profile: str | None, flags: Sequence[str]) -> None:
        """With any `flags`, Snakemake's own output takes the place of the progress bar."""
        self._verbose = bool(flags)
        # The default scheduler starts a solver for each job, and jobs that take every core leave it no
        # choice. Unless told otherwise, Snakemake obeys any profiles/default in the current folder.
        self._flags = ["--scheduler", "greedy", "--workflow-profile", "none"]
        if profile is not None:
            self._flags += ["--profile", str(_profile_folder(profile))]
        elif not any(flag.startswith("--profile") for flag in flags):
            self._flags += ["--cores", "all"]
            if os.environ.get(_PROFILE_VARIABLE):
                warn(f"{_PROFILE_VARIABLE} is ignored, and the jobs run here; --profile chooses a cluster")
        self._flags += flags or _QUIET

    def run(self, folder: Path, plan: Json) -> None:
        if not (self._verbose or missing_jobs(folder, plan) or workspace.is_drawn(folder)):
            _draw(folder, plan)
            return
        command = [sys.executable, "-P", "-m", "snakemake", "--snakefile", str(locations.SNAKEFILE)]
        with subprocess.Popen(
            [*command, "--directory", str(folder.absolute()), *self._flags],
            env=_environment(folder.absolute()),
            # The compiler's progress comes on standard output, and Snakemake's own words on standard error.
            stdout=None if self._verbose else sys.__stderr__,
            stderr=None if self._verbose else subprocess.PIPE,
            preexec_fn=die_with_parent,
        ) as child:
            try:
                said = self._follow(child, folder, plan)
            except KeyboardInterrupt:
                interrupt(child)
                terminal.say(f"Interrupted. {failures.RESUME}")
                raise
        if child.returncode != 0:
            raise failures.explained(folder, plan, child.returncode, said.decode(errors="replace"))

    def _follow(self, child: subprocess.Popen[bytes], folder: Path, plan: Json) -> bytes:
        """Returns what Snakemake said, once it has ended. The bar waits until compiling is over."""
        jobs = missing_jobs(folder, plan)
        compiles = bool(jobs) and workspace.has_modules(plan)
        update: Callable[[Sequence[Json]], None] | None = None
        with ExitStack() as stack:
            while True:
                try:
                    return child.communicate(timeout=POLL_SECONDS)[1] or b""
                except subprocess.TimeoutExpired:
                    if not self._verbose and (not compiles or (folder / workspace.COMPILED).exists()):
                        update = update or stack.enter_context(terminal.progress(plan, jobs))
                        update(missing_jobs(folder, plan))


def _draw(folder: Path, plan: Json) -> None:
    """The last rule alone, for a spec whose presentation has changed. Snakemake would double the wait."""
    (folder / workspace.DRAWN).unlink(missing_ok=True)
    log = folder / workspace.REPORT_LOG
    log.parent.mkdir(exist_ok=True)
    with log.open("wb") as output:
        command = [*DRAW, str(folder.absolute() / REQUESTED)]
        done = subprocess.run(command, stdout=output, stderr=output, preexec_fn=die_with_parent)
    if done.returncode != 0:
        # The program's own status would pass for Snakemake's refusal to run.
        raise failures.explained(folder, plan, min(done.returncode, 1), "")
    (folder / workspace.DRAWN).touch()


def _profile_folder(name: str) -> Path:
    built_in = {path.name: path for path in locations.PROFILES.iterdir()}
    folder = built_in.get(name, Path(name))
    if not folder.is_dir():
        raise BadInputError(f"no profile '{name}': give {', '.join(built_in)} or a profile's folder")
    return folder.absolute()


def _environment(folder: Path) -> dict[str, str]:
    variables = {name: value for name, value in os.environ.items() if name != _PROFILE_VARIABLE}
    if not _can_write_in(Path(os.environ.get("XDG_CACHE_HOME") or "~/.cache", "snakemake")):
        # Snakemake does not start without a cache. This one is on the file system that a cluster shares.
        variables["XDG_CACHE_HOME"] = str(folder / workspace.SNAKEMAKE_STATE / "cache")
    return variables | locations.anchored_variables() | {PREPARED: str(folder)}


def _can_write_in(folder: Path) -> bool:
    try:
        folder.expanduser().mkdir(parents=True, exist_ok=True)
    except (OSError, RuntimeError):
        return False
    return os.access(folder.expanduser(), os.W_OK)
