"""Turns a view into a chart: decides which axes go where, and which cells go into each panel."""

import math
from collections.abc import Sequence

from ecbench.report.axes import TASK, Key, Names, agrees, combinations, fullest, key_of, separating, values_of
from ecbench.report.cells import Cells
from ecbench.report.chart import Chart, Mark, Panel
from ecbench.report.numbers import Estimate
from ecbench.report.placement import baseline_words, place_rest
from ecbench.report.text import numbered, sentences
from ecbench.report.views import Point, View, cells_of, in_unit, is_ratio, points_of

MOST_PANELS = 20
_AUTOMATIC_PANELS = 6
_PANELS_ACROSS = 5
_MARKS_DOWN = 72
MOST_SERIES = 10
MOST_PLACES = 24
_USUAL_PLACE = {"scaling": "bits", "width": "window"}
_RINGS = {"width": "best width", "pareto": "Pareto front"}
_INTERVALS = "Error bars are 95% intervals."
_LEGENDS = {
    "heatmap": "",
    "width": "Error bars are 95% intervals. The best width is found by paired ratios, which are finer.",
    "pareto": "No cell is both smaller and faster than one on the front.",
    "distribution": "A box holds the middle half of a cell's samples, its whiskers 90% of them.",
}


def chart_of(cells: Cells, view: View) -> Chart | None:
    """None if no cell of the view has a value to draw."""
    value = "time" if view.kind == "distribution" else view.value[0]
    points = [point for point in points_of(cells, view, value) if _belongs(view, point)]
    return _Builder(cells, view, value, points).chart() if points else None


def _belongs(view: View, point: Point) -> bool:
    """A baseline's ratio to itself is the reference line; a heat map would have a hole without it."""
    return point.over != point.number or view.kind == "heatmap"


class _Builder:
    def __init__(self, cells: Cells, view: View, value: str, points: list[Point]) -> None:
        self.cells, self.view, self.value, self.points = cells, view, value, points
        self.names: Names = cells.names.labelled(view.labels)
        self.remarks: list[str] = []
        self.table_bytes = cells.column("table_bytes") if view.kind == "pareto" else []
        self.horizontal = view.kind in ("ratios", "distribution", "bars") and view.x is None
        self.place: list[str] = []
        self.hue: list[str] = []
        self.facets = list(view.facets)
        self._choose_axes()
        self.numeric = view.kind == "pareto" or (view.kind in _USUAL_PLACE and self._places_are_numbers())
        heatmap = view.kind == "heatmap"
        self.series = self._labels(
            self.hue, MOST_PLACES if heatmap else MOST_SERIES, "series", titled=heatmap
        )
        self.categories = (
            {} if self.numeric else self._labels(self.place, MOST_PLACES, "categories", titled=True)
        )

    def _choose_axes(self) -> None:
        """What the view leaves open goes to the places, then the colours, then the panels."""
        view, heatmap = self.view, self.view.kind == "heatmap"
        place = view.x or (None if heatmap else view.y) or _USUAL_PLACE.get(view.kind)
        self.place = [place] if place and view.kind != "pareto" else []
        self.hue = [hue] if (hue := (view.y if heatmap else None) or view.hue) else []
        if view.kind == "pareto":
            self.facets += [axis for axis in self._unplaced() if axis in TASK]
            self.hue = self.hue or self._unplaced()[:1]
            return
        if not self.place:
            self.place = self._leading(self._unplaced(), MOST_PLACES, 1 if heatmap else None) or ["curve"]
        if not self.hue:
            self.hue = self._colours()
        most = _PANELS_ACROSS if self.horizontal else _AUTOMATIC_PANELS if view.automatic else MOST_PANELS
        self.facets, self.points, remark = place_rest(
            self.cells, self.points, self.place + self.hue, self.facets, most
        )
        self.remarks.append(remark)

    def _colours(self) -> list[str]:
        """The axes for the series: no more of them than the legend and the page's height allow."""
        if self.view.kind == "heatmap":
            return self._unplaced()[:1]
        shown = cells_of(self.points)
        most = min(
            MOST_SERIES, _MARKS_DOWN // combinations(shown, self.place) if self.horizontal else MOST_SERIES
        )
        return self._leading(
            [a for a in self._unplaced() if a not in TASK and combinations(shown, [a]) <= most], 4
        )

    def _unplaced(self) -> list[str]:
        return separating(cells_of(self.points), self.place + self.hue + self.facets)

    def _leading(self, axes: list[str], most: int, length: int | None = None) -> list[str]:
        """The first of the axes, and those after it while they have at most `most` combinations."""
        shown = cells_of(self.points)
        return [
            a for n, a in enumerate(axes[:length]) if n == 0 or combinations(shown, axes[: n + 1]) <= most
        ]

    def _places_are_numbers(self) -> bool:
        return all(isinstance(value, int) for value in values_of(cells_of(self.points), self.place[0]))

    def _first(self, keys: list[Key], most: int, noun: str) -> list[Key]:
        if len(keys) > most:
            self.remarks.append(f"Only the first {most} of {len(keys)} {noun} are drawn.")
        return keys[:most]

    def _labels(self, axes: list[str], most: int, noun: str, titled: bool) -> dict[Key, str]:
        """`titled`: whether a single axis's title will stand beside its values."""
        keys = self._first(self.names.keys(cells_of(self.points), axes), most, noun)
        texts = [
            self.names.value(axes[0], key[0]) if titled and len(axes) == 1 else self.names.key(axes, key)
            for key in keys
        ]
        empty = f"no {self.names.axis(axes[0])}" if len(axes) == 1 and not titled else "none" if axes else ""
        return dict(zip(keys, numbered(text or empty for text in texts), strict=True))

    def _title(self, axes: list[str]) -> str:
        return self.names.axis(axes[0]) if len(axes) == 1 else ""

    def _place_of(self, point: Point) -> str | float | None:
        if self.view.kind == "pareto":
            size = self.table_bytes[point.number]
            return 0 if math.isnan(size) else size
        key = key_of(point.cell, self.place)
        return key[0] if self.numeric else self.categories.get(key)

    def _members(self) -> dict[Key, list[Point]]:
        """A cell that lacks a facet's axis, as NAF lacks a table, goes into each panel that it fits."""
        drawn = [p for p in self.points if key_of(p.cell, self.hue) in self.series]
        drawn = [p for p in drawn if self.numeric or self._place_of(p) is not None]
        keys = self.names.keys(cells_of(drawn), self.facets)
        found: dict[Key, list[Point]] = {key: [] for key in keys}
        for point in drawn:
            found[key_of(point.cell, self.facets)].append(point)
        panels: dict[Key, list[Point]] = {}
        for key in fullest(keys):
            members = [point for other in keys if agrees(other, key) for point in found[other]]
            panels[key] = list({self._spot(point): point for point in members}.values())
        sweeps = {
            key: members
            for key, members in panels.items()
            if len(set(map(self._place_of, members)) - {None}) > 1
        }
        return (sweeps or panels) if self.view.kind == "width" else panels

    def _spot(self, point: Point) -> object:
        return point.number if self.view.kind == "pareto" else key_of(point.cell, self.place + self.hue)

    def _arranged(self, members: dict[Key, list[Point]]) -> tuple[list[Panel], int]:
        """The panels and their columns. Titles have the facets that differ; the caption gets the others."""
        keys = self._first(list(members), _AUTOMATIC_PANELS if self.view.automatic else MOST_PANELS, "panels")
        facets = [dict(zip(self.facets, key, strict=True)) for key in keys]
        axes = [axis for axis in self.facets if combinations(facets, [axis]) > 1]
        if common := self.names.cell(facets[0], [axis for axis in self.facets if axis not in axes]):
            self.remarks.insert(0, f"For {common}.")
        panels = [
            self._panel(self.names.key(axes, key_of(facet, axes)), members[key])
            for facet, key in zip(facets, keys, strict=True)
        ]
        return panels, combinations(facets, axes[-1:]) if len(axes) > 1 else 0

    def chart(self) -> Chart | None:
        if not (members := self._members()):
            return None
        panels, columns = self._arranged(members)
        published = any(math.isfinite(mark.published) for panel in panels for mark in panel.marks)
        if published and not is_ratio(self.value):
            panels, columns = _with_published_panels(panels), len(panels)
        view, used = self.view, {mark.series for panel in panels for mark in panel.marks}
        baseline = baseline_words(self.cells, self.names, self.points)
        return Chart(
            name=view.name,
            title=view.title or view.name,
            caption=sentences(view.caption, baseline, *self.remarks, _LEGENDS.get(view.kind, _INTERVALS)),
            kind="lines" if view.kind in _USUAL_PLACE else view.kind,
            place_title="table size" if view.kind == "pareto" else self._title(self.place),
            panels=panels,
            series=[series for series in self.series.values() if series in used],
            series_title=self._title(self.hue),
            categories=list(self.categories.values()),
            columns=columns,
            horizontal=self.horizontal,
            reference=(0 if self.value == "excess" else 1) if is_ratio(self.value) else None,
            ring=_RINGS.get(view.kind, ""),
            one_column=view.width == "one-column" if view.width else len(panels) == 1 and not self.horizontal,
            published=published,
        )

    def _panel(self, title: str, points: list[Point]) -> Panel:
        scaled, value_title = in_unit(points, self.value, self.view.unit)
        best = self._best_widths(points) if self.view.kind == "width" else set()
        marks = [
            Mark(
                self._place_of(point),
                self.series[key_of(point.cell, self.hue)],
                point.estimate,
                point.published if self.view.published else math.nan,
                point.number in best,
                self._samples(point) if self.view.kind == "distribution" else (),
            )
            for point in scaled
        ]
        return Panel(title, value_title, _with_front(marks) if self.view.kind == "pareto" else marks)

    def _best_widths(self, points: list[Point]) -> set[int]:
        series = self.cells.grouped((point.number for point in points), self.hue).values()
        return {best for best, _ in self.cells.rankings([numbers for numbers in series if len(numbers) > 1])}

    def _samples(self, point: Point) -> list[float]:
        samples, scale = self.cells.study.samples, point.estimate.value / self.cells.times[point.number].value
        return list((samples["time_ns"][samples["cell"] == point.number] * scale).tolist())


def _with_published_panels(panels: Sequence[Panel]) -> list[Panel]:
    """Another machine's times need a scale of their own."""

    def titled(panel: Panel, source: str) -> Panel:
        return panel._replace(title="\n".join(filter(None, [source, panel.title])))

    theirs, ours = [], []
    for panel in panels:
        marks = [
            Mark(m.place, m.series, Estimate(m.published)) for m in panel.marks if math.isfinite(m.published)
        ]
        if marks:
            theirs.append(titled(panel._replace(marks=marks), "Published"))
        ours.append(
            titled(panel._replace(marks=[m._replace(published=math.nan) for m in panel.marks]), "Measured")
        )
    return theirs + ours


def _with_front(marks: Sequence[Mark]) -> list[Mark]:
    """By size, with a ring on each mark that beats all before it."""
    ordered, best = [], math.inf
    for mark in sorted(marks, key=lambda mark: (mark.place, mark.estimate.value)):
        ordered.append(mark._replace(ringed=mark.estimate.value < best))
        best = min(best, mark.estimate.value)
    return ordered
