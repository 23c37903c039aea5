"""Which marks of a panel get a ring, and what is written beside them."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from ecbench.report.axes import Names, changed, key_of, separating, values_of
from ecbench.report.cells import Cells
from ecbench.report.figures.model import Mark
from ecbench.report.views import Point
from ecbench.store.axes import Cell, Value


def with_values(marks: Sequence[Mark], digits: int | None) -> list[Mark]:
    return [mark._replace(label=mark.estimate.parts(digits)[0]) for mark in marks]


def best_of_lines(
    cells: Cells,
    points: Sequence[Point],
    place: Sequence[str],
    hue: Sequence[str],
    sign: int,
    reference: float | None,
) -> dict[int, list[int]]:
    """From each line's best cell to all of its cells. `sign` is -1 where more is better."""
    lines = defaultdict(list)
    for point in points:
        lines[key_of(point.cell, hue)].append(point)
    found = {}
    for line in lines.values():
        best = min(line, key=lambda point: sign * point.estimate.value)
        # A baseline that belongs to the line is not drawn on it, and may be its best point.
        is_beaten = (
            best.over is not None
            and reference is not None
            and changed([(best.cell, cells.all[best.over])]) == list(place)
            and sign * best.estimate.value > sign * reference
        )
        if len(line) > 1 and not is_beaten:
            found[best.number] = [point.number for point in line]
    return found


def named_front(
    marks: Sequence[Mark],
    cells: Sequence[Cell],
    sign: int,
    names: Names,
    hue: Sequence[str],
    axes: Sequence[str] | None,
) -> tuple[list[Mark], str]:
    """The marks by size, with a ring and a name on each that beats all before it; and what those share.

    Unless `axes` are given, a name leaves out what the colour says and what most of the front shares.
    """
    order = sorted(range(len(marks)), key=lambda n: (marks[n].place, sign * marks[n].estimate.value))
    front, best = {}, math.inf
    for n in order:
        if (value := sign * marks[n].estimate.value) < best:
            front[n], best = cells[n], value
    labels, note = (
        _short_names(front, cells, names, hue)
        if axes is None
        else ({n: names.cell(cell, axes) for n, cell in front.items()}, "")
    )
    return [marks[n]._replace(ringed=n in front, label=labels.get(n, "")) for n in order], note


def _short_names(
    front: Mapping[int, Cell], cells: Sequence[Cell], names: Names, hue: Sequence[str]
) -> tuple[dict[int, str], str]:
    telling = separating(cells, hue)
    usual: dict[str, Value] = {}
    for axis in (axis for axis in telling if not names.axes[axis].numeric):
        counts = Counter(cell[axis] for cell in front.values() if cell[axis] is not None)
        for value, count in counts.most_common(1):
            if count > max(1, counts.total() / 2):
                usual[axis] = value
    labels = {}
    for number, cell in front.items():
        own = [axis for axis in telling if cell[axis] != usual.get(axis)]
        labels[number] = (
            names.key(own, key_of(cell, own)) or names.cell(cell, hue) or names.cell(cell, telling)
        )
    if not usual:
        return labels, ""
    is_shared = all(values_of(front.values(), axis) == {value} for axis, value in usual.items())
    return (
        labels,
        f"front: {names.key(list(usual), tuple(usual.values()))}{'' if is_shared else ', unless named'}",
    )
