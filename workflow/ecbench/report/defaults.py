"""The tables and figures of a spec that asks for none, chosen from the axes that vary."""

from collections.abc import Iterator

from ecbench.report.axes import TASK, combinations, separating, values_of
from ecbench.report.cells import Cells
from ecbench.report.charting import MOST_PLACES, MOST_SERIES
from ecbench.report.views import View

_MOST_COLUMNS = 7


def default_tables(cells: Cells) -> Iterator[View]:
    shown = cells[cells.timed]
    axes = separating(shown)
    split = [axis for axis in axes if axis == "operation"]
    across = [
        axis
        for axis in ("curve", "backend", "method", "coordinates")
        if axis in axes and combinations(shown, [axis]) <= _MOST_COLUMNS
    ][:1]
    if not across or len(axes) == 1 + len(split):
        rows = [] if len(axes) > len(split) else ["curve"]
        yield View(
            "times", cells.timed, "Time per operation", value=["time", "ratio"], rows=rows, split=split
        )
        return
    yield View("times", cells.timed, "Time per operation", columns=across, split=split)
    yield View(
        "ratios", cells.timed, "Time over the baseline's", value=["ratio"], columns=across, split=split
    )


def default_figures(cells: Cells) -> Iterator[View]:
    timed, shown = cells.timed, cells[cells.timed]
    choices = [axis for axis in separating(shown) if axis not in TASK]
    # Names make better colours and categories than numbers do.
    named = [axis for axis in choices if all(isinstance(value, str) for value in values_of(shown, axis))]
    hue = next((axis for axis in named if combinations(shown, [axis]) <= MOST_SERIES), None)
    sweeps = {axis for axis in ("bits", "window", "batch") if len(values_of(shown, axis)) >= 3}
    if "batch" in sweeps:
        yield View(
            "batch", timed, "Time per operation against the batch's size", kind="scaling", x="batch", hue=hue
        )
    if "window" in sweeps:
        recoding = next((axis for axis in ("method", "joint") if axis in choices), hue)
        yield View("width", timed, "Time against the window's width", kind="width", hue=recoding)
    if "bits" in sweeps:
        yield View("scaling", timed, "Time against the field's size", kind="scaling", hue=hue)
    if not sweeps and len(timed) > 1:
        yield _bars(cells, choices)
    if len(sizes := [size for size in set(cells.column("table_bytes")) if size > 0]) >= 3 and max(
        sizes
    ) > 4 * min(sizes):
        yield View("pareto", timed, "Table size against time", kind="pareto", hue=hue)
    if len(timed) > MOST_PLACES and len(choices) >= 2:
        x, y = sorted(choices, key=lambda axis: -combinations(shown, [axis]))[:2]
        yield View("heatmap", _commonest_task(cells), _titled(cells, "Time"), kind="heatmap", x=x, y=y)
    tasks = [axis for axis in separating(shown) if axis in TASK]
    yield View("ratios", timed, "Time over the baseline's", kind="ratios", value=["ratio"], facets=tasks)
    if len(timed) <= MOST_PLACES:
        yield View(
            "samples",
            timed,
            "The samples",
            kind="distribution",
            facets=tasks[:1] if "operation" in tasks else (),
        )


def _bars(cells: Cells, choices: list[str]) -> View:
    shown = cells[cells.timed]
    axes = [axis for axis in separating(shown) if axis == "curve"] + choices
    facets = ["operation"] if axes and len(values_of(shown, "operation")) > 1 else []
    x = axes[0] if len(axes) > 1 else None
    return View("times", cells.timed, "Time per operation", kind="bars", x=x, facets=facets)


def _commonest_task(cells: Cells) -> list[int]:
    return max(cells.grouped(cells.timed, TASK).values(), key=len)


def _titled(cells: Cells, quantity: str) -> str:
    return f"{quantity} of {cells.task(_commonest_task(cells)[0])}"
