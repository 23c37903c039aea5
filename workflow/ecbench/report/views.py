"""A view is a table or figure as a spec asks for it. This module finds the values that it shows."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from statistics import median
from typing import NamedTuple

from ecbench.files import Json
from ecbench.report.axes import TASK, Cell, Names, changed, fullest, key_of, separating
from ecbench.report.cells import Cells
from ecbench.report.numbers import BYTES, NANOSECONDS, Estimate, unit_for
from ecbench.report.text import listing
from ecbench.timings import Pair


@dataclass(frozen=True)
class View:
    """The keys are those of docs/spec.md; `cells` and `pairs` are what its `filter` and `over` selected."""

    name: str
    cells: Sequence[int]
    title: str = ""
    caption: str = ""
    pairs: Sequence[Pair] | None = None
    value: Sequence[str] = ("time",)
    unit: str | None = None
    published: bool = False
    labels: Mapping[str, str] = field(default_factory=dict)
    rows: Sequence[str] = ()
    columns: Sequence[str] = ()
    split: Sequence[str] = ()
    kind: str = ""
    x: str | None = None
    y: str | None = None
    hue: str | None = None
    facets: Sequence[str] = ()
    width: str | None = None
    automatic: bool = False  # not asked for by the spec, and therefore kept small

    @classmethod
    def of(cls, entry: Json) -> "View":
        return cls(**{key.name: entry[key.name] for key in fields(cls) if entry.get(key.name) is not None})


class Quantity(NamedTuple):
    title: str
    column: str | None = None  # of the summary; None for what is derived from a ratio
    units: Mapping[str, float] | None = None


QUANTITIES = {
    "time": Quantity("time", "time_ns", NANOSECONDS),
    "predicted": Quantity("predicted time", "predicted_ns", NANOSECONDS),
    "table-build": Quantity("time to build the table", "table_build_ns", NANOSECONDS),
    "table-bytes": Quantity("table size", "table_bytes", BYTES),
    "field-mul": Quantity("multiplications", "field_mul"),
    "field-sqr": Quantity("squarings", "field_sqr"),
    "field-add": Quantity("additions", "field_add"),
    "field-inv": Quantity("inversions", "field_inv"),
    "ratio": Quantity("time ratio"),
    "ratio-range": Quantity("time ratio"),
    "speedup": Quantity("speed-up"),
    "speedup-range": Quantity("speed-up"),
    "excess": Quantity("extra time (%)"),
}


def is_ratio(value: str) -> bool:
    return QUANTITIES[value].column is None


@dataclass(frozen=True)
class Point:
    """One cell's value in a view."""

    number: int
    cell: Cell
    estimate: Estimate
    published: float = math.nan
    over: int | None = None  # the baseline of a ratio


def cells_of(points: Sequence[Point]) -> list[Cell]:
    return [point.cell for point in points]


def points_of(cells: Cells, view: View, value: str) -> list[Point]:
    """The view's cells that have this value."""
    if value == "time":
        points = [Point(n, cells.all[n], cells.times[n], cells.published_time(n)) for n in view.cells]
    elif column := QUANTITIES[value].column:
        numbers = cells.column(column)
        points = [Point(n, cells.all[n], Estimate(numbers[n])) for n in view.cells]
    else:
        quotients = cells.baselines if view.pairs is None else cells.quotients(view.pairs)
        points = [_ratio_point(cells, n, *quotients[n], value) for n in view.cells if n in quotients]
    return [point for point in points if math.isfinite(point.estimate.value)]


def _ratio_point(cells: Cells, number: int, over: int, ratio: Estimate, value: str) -> Point:
    published = cells.published_ratio(number, over)
    if value.startswith("speedup"):
        ratio, published = ratio.inverse(), 1 / published
    elif value == "excess":
        ratio, published = Estimate(*(100 * (end - 1) for end in ratio)), 100 * (published - 1)
    return Point(number, cells.all[number], ratio, published, over)


def in_unit(points: Sequence[Point], value: str, unit: str | None) -> tuple[list[Point], str]:
    """The points in the given unit or one that suits them, and the quantity's title with that unit."""
    title, _, units = QUANTITIES[value]
    if units is None:
        return list(points), title
    unit = "µs" if unit == "us" else unit
    if unit is None or unit not in units:
        unit = unit_for(median(point.estimate.value for point in points), units)
    scale = units[unit]
    scaled = [replace(p, estimate=p.estimate.over(scale), published=p.published / scale) for p in points]
    return scaled, f"{title} ({unit})"


def baseline_words(cells: Cells, names: Names, points: Sequence[Point]) -> str:
    """A sentence that says what the points' ratios are taken against."""
    pairs = [(p.cell, cells.all[p.over]) for p in points if p.over is not None and p.over != p.number]
    if not pairs:
        return ""
    axes = changed(pairs)
    keys = names.keys((over for _, over in pairs), axes)
    kinds = [text for key in keys if (text := names.key(axes, key))]
    if not 0 < len(kinds) <= 3:
        return "Each cell is compared with its own baseline."
    return f"Baseline: {' or '.join(kinds)}."


class Placement(NamedTuple):
    axes: list[str]
    points: list[Point]
    remark: str


def place_rest(
    cells: Cells, points: Sequence[Point], placed: Sequence[str], axes: Sequence[str], most: int
) -> Placement:
    """Extends `axes` by those that still tell the points apart, up to `most` combinations.

    Of the cells that then coincide only the fastest is kept, which the remark says. Different work is
    never merged so: the axes of the task always get a place.
    """
    shown, extended, merged = cells_of(points), list(axes), []
    for axis in separating(shown, [*placed, *axes]):
        keys = {key_of(cell, [*extended, axis]) for cell in shown}
        if axis in TASK or (len(keys) <= 2 * most and len(fullest(keys)) <= most):
            extended.append(axis)
        else:
            merged.append(cells.names.axis(axis))
    if not merged:
        return Placement(extended, list(points), "")
    slowest_first = sorted(points, key=lambda point: -cells.times[point.number].value)
    fastest = {key_of(point.cell, [*placed, *extended]): point for point in slowest_first}
    remark = f"Each value is that of the fastest cell over {listing(merged, len(merged))}."
    return Placement(extended, sorted(fastest.values(), key=lambda point: point.number), remark)
