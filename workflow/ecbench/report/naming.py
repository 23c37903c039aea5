"""Short names for rival cells and their baselines, which the findings and the terminal share."""

from collections.abc import Sequence

from ecbench.report.axes import Names, changed, separating, values_of
from ecbench.store.axes import BACKEND, Cell


def telling_axes(cells: Sequence[Cell], given: Sequence[str] = ()) -> list[str]:
    """Those that tell the cells apart, besides the `given` ones.

    Another library's cell is empty on our own axes. That tells it from ours too, but gives it no name.
    """
    first = [BACKEND] if len(values_of(cells, BACKEND)) > 1 else []
    chosen = {*first, *separating(cells, [*given, *first])}
    return [axis for axis in cells[0] if axis in chosen] if cells else []


def varied_axes(cells: Sequence[Cell]) -> set[str]:
    """Those that have several values. An empty one does not count."""
    return {axis for axis in cells[0] if len(values_of(cells, axis)) > 1}


def name_of_baseline(names: Names, cell: Cell, baseline: Cell, varied: set[str]) -> str:
    """By the values in which it differs from the cell."""
    axes = [axis for axis in changed([(cell, baseline)]) if axis in varied]
    return names.cell(baseline, axes) or names.cell(baseline, [BACKEND])
