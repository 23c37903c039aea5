"""The `run` and `reproduce` commands: specs go through the Snakemake workflow."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from ecbench import terminal
from ecbench.errors import WARNING, BadInputError, EcbenchError, explain
from ecbench.execution import kernel
from ecbench.execution.workflow import Workflow
from ecbench.report.screens.summary import print_summary
from ecbench.store import workspace
from ecbench.store.files import Json
from ecbench.store.plan import missing_jobs, pieces_to_compile


@dataclass(frozen=True)
class Settings:
    effort: str
    out: Path | None
    profile: str | None
    flags: Sequence[str]
    """For Snakemake. With any, its own output takes the place of the progress bar."""
    in_full: bool = False
    """Whether to print every ratio and reading."""


def run_specs(specs: Sequence[Path], settings: Settings) -> None:
    workflow = Workflow(settings.profile, settings.flags)
    studies: dict[Path, Json] = {}
    for spec in dict.fromkeys(specs):
        plan = kernel.plan(spec, settings.effort)
        if (folder := workspace.study_folder(plan, settings.out)) in studies:
            raise BadInputError(
                f"{spec}: an earlier spec has the name '{plan['name']}' too; give each its own"
            )
        studies[folder] = plan
    run_studies(studies, workflow, partial(print_summary, in_full=settings.in_full))


def run_studies(studies: dict[Path, Json], workflow: Workflow, show: Callable[[Path, Json], None]) -> None:
    """`studies` has the plans by their folders, which are all locked first.

    Then each is compiled, timed and shown before the next. A study that fails does not stop the next.
    """
    failed = False
    compiled: set[str] = set()
    with ExitStack() as locks:
        for folder in studies:
            locks.enter_context(workspace.locked_for_run(folder))
        for folder, plan in studies.items():
            try:
                _run_study(folder, plan, workflow, compiled)
                # A dry run leaves no results, or those of an earlier plan.
                if workspace.is_drawn(folder):
                    show(folder, plan)
            except BadInputError:
                raise
            except EcbenchError as error:
                explain(error)
                failed = True
            if (folder / workspace.COMPILED).exists():
                compiled.update(pieces_to_compile(plan))
    if failed:
        raise EcbenchError
    if len(studies) > 1 and all(map(workspace.is_drawn, studies)):
        print(f"All studies: {next(iter(studies)).parent / 'index.html'}")


def _run_study(folder: Path, plan: Json, workflow: Workflow, compiled: set[str]) -> None:
    workspace.prepare(folder, plan)
    terminal.announce(plan, missing_jobs(folder, plan), compiled)
    workflow.run(folder, plan)
    for log in (workspace.COMPILE_LOG, workspace.REPORT_LOG):
        for line in workspace.log_lines(folder / log):
            if line.startswith(WARNING):
                terminal.say(line)
