"""Finds each mark's label a place, once the layout is final."""

import math
from collections.abc import Iterator, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.text import Annotation
from matplotlib.ticker import FixedLocator
from matplotlib.transforms import Bbox
from numpy.typing import NDArray

from ecbench.report.figures.style import GREY

POINT_LABEL, RINGS = "point-label", "rings"
# Lengths are in points.
_NEAR, _FAR = (2.5, 4.5), (10, 17)  # a line leads to a far label
_RING_RADIUS = 3.5
_COVERING_COST = 9  # for each mark or piece of a line under a label
_FAN = 12  # the height of the lines that lead to a row of labels
_ABOVE_FIRST = ((0, 1), (0, -1), (1, 0), (-1, 0), (-1, -1), (1, 1), (1, -1), (-1, 1))
Pixels = NDArray[np.float64]


def _labels(axes: Axes) -> list[Annotation]:
    return [text for text in axes.texts if isinstance(text, Annotation) and text.get_gid() == POINT_LABEL]


def _point(axes: Axes) -> float:
    """In pixels."""
    return axes.figure.dpi / 72


def place_nearby(axes: Axes, horizontal: bool) -> bool:
    """Returns whether all found room; the others are hidden. `horizontal`: whether values run across."""
    if not (labels := _labels(axes)):
        return True
    point, ink, frame = _point(axes), _ink(axes), axes.get_window_extent()
    rings = (xy for line in axes.lines if line.get_gid() == RINGS for xy in np.asarray(line.get_xydata()))
    spots = (spot for spot in map(axes.transData.transform, rings) if np.isfinite(spot).all())
    solid = [Bbox([spot, spot]).padded(_RING_RADIUS * point) for spot in spots]
    solid += [bar.get_window_extent() for bars in axes.containers for bar in bars]
    written: list[Bbox] = []
    leaders = np.empty((0, 2))
    for label in labels:
        spot, choices = axes.transData.transform(label.xy), []
        for distance, box in _boxes(spot, label.get_window_extent(), point, horizontal):
            leader = np.linspace(spot, np.clip(spot, box.min, box.max), 12 if distance in _FAR else 0)
            is_inside = frame.contains(*box.min) and frame.contains(*box.max)
            is_free = not box.padded(point / 2).count_overlaps(solid + written)
            is_crossed = box.count_contains(leaders) or any(other.count_contains(leader) for other in written)
            if is_inside and is_free and not is_crossed:
                choices.append((distance + _COVERING_COST * box.count_contains(ink), box, leader))
        label.set_visible(bool(choices))
        if choices:
            _, box, leader = min(choices, key=lambda choice: choice[0])
            _move(axes, label, box.get_points().mean(axis=0), leader[-1] if len(leader) else None)
            written.append(box)
            leaders = np.concatenate([leaders, leader])
    return all(label.get_visible() for label in labels)


def row_height(grid: Sequence[Axes]) -> float:
    """The inches that `place_in_rows` takes from each panel."""
    widths = []
    for axes in grid:
        for label in _labels(axes):
            label.set_visible(True)  # a hidden text has no size
            widths.append(label.get_window_extent().width / _point(axes))
    return (max(widths) + _FAN + 2) / 72


def place_in_rows(grid: Sequence[Axes], inches: float) -> None:
    """Upright, in a row under the marks. They keep the marks' order, so no two of their lines cross."""
    # Panels may share a scale, so all is read before any is changed.
    for axes, (low, high), ticks in [(axes, axes.get_ylim(), axes.get_yticks()) for axes in grid]:
        scale = axes.yaxis.get_transform()
        bottom, top = scale.transform([low, high])
        share = min(0.8, 72 * _point(axes) * inches / axes.get_window_extent().height)
        axes.set_ylim(scale.inverted().transform([top - (top - bottom) / (1 - share)])[0], high)
        axes.yaxis.set_major_locator(FixedLocator([tick for tick in ticks if low <= tick <= high]))
    for axes in grid:
        if labels := _labels(axes):
            _place_in_row(axes, labels, (72 * inches - _FAN) * _point(axes))


def _place_in_row(axes: Axes, labels: Sequence[Annotation], height: float) -> None:
    """If they are more than the row holds, every second or third is named."""
    frame, pitch = axes.get_window_extent(), 1.15 * float(labels[0].get_fontsize()) * _point(axes)
    shown = labels[:: math.ceil(len(labels) / max(1, int(frame.width / pitch)))]
    places = [axes.transData.transform(label.xy)[0] for label in shown]
    for n in range(len(places)):
        places[n] = max(places[n], places[n - 1] + pitch if n else frame.x0 + pitch / 2)
    for n in reversed(range(len(places))):
        places[n] = min(places[n], places[n + 1] - pitch if n + 1 < len(places) else frame.x1 - pitch / 2)
    for label in labels:
        label.set(visible=label in shown, rotation=90, va="top")
    for label, x in zip(shown, places, strict=True):
        top = np.array([x, frame.y0 + height])
        _move(axes, label, top, top)


def _move(axes: Axes, label: Annotation, anchor: Pixels, leader_end: Pixels | None) -> None:
    label.xyann = tuple((anchor - axes.transData.transform(label.xy)) / _point(axes))
    if leader_end is not None:
        x, y = axes.transData.inverted().transform(leader_end)
        line = {"arrowstyle": "-", "color": GREY, "linewidth": 0.4, "shrinkA": 0.5, "shrinkB": _RING_RADIUS}
        axes.annotate("", label.xy, (x, y), arrowprops=line)


def _boxes(spot: Pixels, text: Bbox, point: float, horizontal: bool) -> Iterator[tuple[float, Bbox]]:
    for distance in (*_NEAR, *_FAR):
        for direction in _ABOVE_FIRST:
            right, up = direction[::-1] if horizontal else direction
            step = distance * point / math.hypot(right, up)
            left = spot[0] + right * step + (right - 1) * text.width / 2
            bottom = spot[1] + up * step + (up - 1) * text.height / 2
            yield distance, Bbox.from_bounds(left, bottom, text.width, text.height)


def _ink(axes: Axes) -> Pixels:
    """Points on the marks and lines."""
    points = [np.empty((0, 2))]
    for line in axes.lines:
        path = line.get_transform().transform_path(line.get_path())
        points.append(np.asarray((path if line.get_linestyle() == "None" else path.interpolated(8)).vertices))
    for marks in axes.collections:
        if isinstance(marks, LineCollection):
            bars = (axes.transData.transform(ends) for ends in marks.get_segments() if len(ends) == 2)
            points += [np.linspace(ends[0], ends[1], 9) for ends in bars]
        else:
            points.append(marks.get_offset_transform().transform(marks.get_offsets()))
    return np.concatenate(points)
