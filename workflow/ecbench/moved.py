"""Keeps the module names of release 0.1 importable, for the programs that were written against them."""

import importlib
from collections.abc import Sequence
from importlib.abc import InspectLoader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType

# A former module: the modules that hold its names. All are relative to `ecbench`.
MODULES = {
    "bundle": "store.bundle commands.bundle",
    "claims": "analysis.claims",
    "cli": "commands.cli",
    "compare": "analysis.across_runs",
    "draw": "report.pages.folder",
    "files": "store.files",
    "glue": "execution.glue",
    "intervals": "analysis.intervals",
    "kernel": "execution.kernel",
    "measurements": "store.measurements",
    "plan": "store.plan",
    "processes": "execution.processes",
    "redraw": "commands.report",
    "results": "analysis.result_files",
    "runner": "commands.run",
    "side_by_side": "commands.compare",
    "study": "analysis.study",
    "summary": "analysis.summary",
    "timings": "analysis.timings",
    "tune": "commands.tune",
    "workspace": "store.workspace",
    "report.appendix": "report.sections.appendix",
    "report.chart": "report.figures.model",
    "report.charting": "report.figures.build",
    "report.comparison": "report.pages.comparison",
    "report.controls": "report.sections.controls",
    "report.costs": "report.sections.costs",
    "report.defaults": "report.pages.defaults",
    "report.drawing": "report.figures.layout",
    "report.index": "report.pages.index",
    "report.macros": "report.pages.macros",
    "report.pivot": "report.tables.build",
    "report.plots": "report.figures.panels",
    "report.section": "report.sections.section report.pages.publishing store.ownership",
    "report.study_page": "report.pages.study",
    "report.style": "report.figures.style",
    "report.table": "report.tables.model report.tables.floats",
    "report.tradeoffs": "report.sections.tradeoffs report.sweeps",
    "report.verdicts": "report.sections.verdicts report.sections.statements",
    "report.winners": "report.sections.winners",
}
# A function that has left a package or module which is still there: the module that holds it.
FUNCTIONS = {
    "report.write_comparison": "report.pages.comparison",
    "report.write_index": "report.pages.index",
    "report.write_report": "report.pages.study",
    "terminal.print_summary": "report.screens.summary",
}
_ROOT = "ecbench."


class Importer(MetaPathFinder, InspectLoader):
    """Gives a former module the few lines of source that a file in its place would have."""

    def find_spec(
        self, fullname: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        is_moved = fullname.startswith(_ROOT) and fullname.removeprefix(_ROOT) in MODULES
        return ModuleSpec(fullname, self) if is_moved else None

    def get_source(self, fullname: str) -> str:
        homes = [_ROOT + home for home in MODULES[fullname.removeprefix(_ROOT)].split()]
        program = f"if __name__ == '__main__': __import__('runpy').run_module({homes[0]!r}, None, __name__)"
        return "\n".join([program, *(f"from {home} import *" for home in homes)])


def attribute(package: str, name: str) -> object:
    """For a package's `__getattr__`."""
    former = f"{package}.{name}".removeprefix(_ROOT)
    if former in FUNCTIONS:
        return getattr(importlib.import_module(_ROOT + FUNCTIONS[former]), name)
    if former in MODULES:
        return importlib.import_module(_ROOT + former)
    raise AttributeError(f"module {package!r} has no attribute {name!r}")
