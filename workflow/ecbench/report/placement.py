"""What a view leaves unsaid: where its other axes go, and what its ratios are taken against."""

from collections.abc import Sequence
from typing import NamedTuple

from ecbench.report.axes import Names, changed, filled, key_of, separating
from ecbench.report.cells import Cells
from ecbench.report.text import listing
from ecbench.report.views import Point, cells_of


def baseline_names(cells: Cells, names: Names, points: Sequence[Point]) -> list[str] | None:
    """The kinds of cell that the points' ratios are taken against; None if they are no ratios."""
    pairs = [(p.cell, cells.all[p.over]) for p in points if p.over is not None and p.over != p.number]
    if not pairs:
        return None
    axes = changed(pairs)
    keys = names.keys((over for _, over in pairs), axes)
    return [text for key in keys if (text := names.key(axes, key))]


def baseline_words(kinds: Sequence[str] | None) -> str:
    if kinds is None:
        return ""
    if not 0 < len(kinds) <= 3:
        return "Each cell is compared with its own baseline."
    return f"Baseline: {' or '.join(kinds)}."


class Placement(NamedTuple):
    axes: list[str]
    points: list[Point]
    remark: str


def place_rest(
    cells: Cells,
    points: Sequence[Point],
    placed: Sequence[str],
    axes: Sequence[str],
    most: int,
    names: Names | None = None,
) -> Placement:
    """Extends `axes` by those that still tell the points apart, up to `most` combinations.

    Of the cells that then coincide only the fastest is kept, which the remark says. Different work is
    never merged so: the axes of the task always get a place.
    """
    shown, extended, merged = cells_of(points), list(axes), []
    for axis in separating(shown, [*placed, *axes]):
        keys = {key_of(cell, [*extended, axis]) for cell in shown}
        if axis in cells.axes.task or (
            len(keys) <= 2 * most and len(filled(dict.fromkeys(keys, ()))) <= most
        ):
            extended.append(axis)
        else:
            merged.append((names or cells.names).axis(axis))
    if not merged:
        return Placement(extended, list(points), "")
    slowest_first = sorted(points, key=lambda point: -cells.times[point.number].value)
    fastest = {key_of(point.cell, [*placed, *extended]): point for point in slowest_first}
    remark = f"Each value is that of the fastest cell over {listing(merged, len(merged))}."
    return Placement(extended, sorted(fastest.values(), key=lambda point: point.number), remark)
