"""From stored samples to every result file. As a program, it is the workflow's last rule."""

import sys
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from ecbench.analysis.result_files import RESULT_FILES, write_results
from ecbench.analysis.study import OTHER_CPUS, analyse_folder
from ecbench.errors import exit_on_error
from ecbench.execution.processes import die_with_parent
from ecbench.report.figures.reuse import DIGESTS
from ecbench.report.pages.index import write_index
from ecbench.report.pages.study import write_report
from ecbench.store.files import Json
from ecbench.store.ownership import require_free_for_results, withdraw
from ecbench.store.plan import read_plan


def _remove_results(folder: Path) -> None:
    """A user's own files stay, and with them their folders."""
    withdraw(folder)
    for name in (*RESULT_FILES, DIGESTS):
        (folder / name).unlink(missing_ok=True)
    for emptied in (folder / "tables", folder / "figures", folder):
        with suppress(OSError):
            emptied.rmdir()


def draw(source: Path, plan: Json, target: Path, is_listed: bool = True) -> None:
    """Analyses the samples in `source`, and writes results and report into `target`."""
    studies = analyse_folder(source, plan)
    studies = [replace(study, folder=target / study.folder.relative_to(source)) for study in studies]
    require_free_for_results(target)
    others = {plan_file.parent for plan_file in target.glob(f"{OTHER_CPUS}/*/plan.json")}
    for outdated in others - {study.folder for study in studies}:
        _remove_results(outdated)
    for study in studies:
        write_results(study)
        write_report(study, is_listed)


if __name__ == "__main__":
    die_with_parent()
    with exit_on_error():
        requested = Path(sys.argv[1]).absolute()
        draw(requested.parent, read_plan(requested), requested.parent)
        write_index(requested.parents[1])
