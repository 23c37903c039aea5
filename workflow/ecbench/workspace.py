"""A study's folder: whose it is for now, and what must be there before Snakemake starts."""

import fcntl
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ecbench.errors import BadInputError
from ecbench.files import Json
from ecbench.plan import REQUESTED, raw_folder, store_plan

# Made after the last result file: after a kill the others may all exist, and yet be unfinished.
DRAWN = ".drawn"


def default_out(plan: Json) -> Path:
    return Path("results", plan["machine"]["name"])


def study_folder(plan: Json, out: Path | None) -> Path:
    return (out or default_out(plan)) / str(plan["name"])


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """The system frees the lock when its holder dies, however it dies. The kernel's `run` takes it too."""
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / ".lock").open("a") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise BadInputError(
                f"{folder}: another run is using this folder; wait for it, or choose another with --out"
            ) from None
        yield


def prepare(folder: Path, plan: Json) -> None:
    """To be called with the lock held."""
    # Snakemake's locks and marks of incomplete files would outlive a kill. The lock above stands in for the
    # first, and the second are not needed: a raw file that exists is whole.
    for leftover in (".snakemake", "logs"):
        shutil.rmtree(folder / leftover, ignore_errors=True)
    store_plan(raw_folder(folder, plan) / "plan.json", plan)
    store_plan(folder / REQUESTED, plan)
    if not (folder / "plan.json").exists():
        store_plan(folder / "plan.json", plan)
    if not (folder.parent / "index.html").exists():
        (folder / DRAWN).unlink(missing_ok=True)


def is_drawn(folder: Path) -> bool:
    """Whether the result files are those of the requested plan."""
    drawn = folder / DRAWN
    return drawn.exists() and drawn.stat().st_mtime >= (folder / REQUESTED).stat().st_mtime
