"""Arranges a chart's panels, labels and legend, and saves it as PDF, SVG and PNG."""

import io
import logging
import math
import multiprocessing
import os
import re
import warnings
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from typing import Any

import matplotlib.style
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.text import Text
from matplotlib.transforms import Bbox
from PIL import Image

from ecbench.report.figures.lettering import lettered, with_fitting_font, wrapped
from ecbench.report.figures.model import Chart, Panel
from ecbench.report.figures.panels import PLOTS, PUBLISHED, RING, categories_of, present
from ecbench.report.figures.point_labels import place_in_rows, place_nearby, row_height
from ecbench.report.figures.style import CHARACTER, font_size, pens, settings
from ecbench.report.markup import length

_DPI = 200
_LINE = 0.125  # inches
_UPRIGHT_ROOM = 1.5  # inches, for a title up a panel's side
_LABEL_CHARACTERS = 44
_LONE_LABEL_CHARACTERS = 70  # beside a single panel
_PANEL_WIDTH = 1.39  # inches, at the least
_WIDE = 6  # inches, from which a figure has room for long labels
_PAGE_SHARE = 0.85  # of the text's height, which leaves room for a caption
_TIGHTEST = 0.7  # of its natural height, to which a figure may be pressed

# It remarks on the date in each of matplotlib's Computer Modern fonts.
logging.getLogger("fontTools.ttLib.tables._h_e_a_d").setLevel(logging.ERROR)


def render_all(charts: Sequence[Chart]) -> list[dict[str, bytes]]:
    """Each chart's files by suffix. Forked workers have matplotlib loaded already."""
    workers = min(len(os.sched_getaffinity(0)), len(charts))
    if workers < 2:
        return [render(chart) for chart in charts]
    with ProcessPoolExecutor(workers, multiprocessing.get_context("fork")) as pool:
        return list(pool.map(render, charts))


@contextmanager
def house_style(chart: Chart | None = None) -> Iterator[None]:
    """Ignores the user's matplotlibrc, so that the same samples give the same bytes everywhere."""
    own = settings(chart.look, chart.tex) if chart else settings()
    with matplotlib.style.context(["default", own]), warnings.catch_warnings():
        # A script that the font lacks shows as boxes in PDF and PNG; SVG and the page keep the text.
        warnings.filterwarnings("ignore", "Glyph .* missing from font")
        yield


class _StyledFigure(Figure):
    """Matplotlib reads some settings only when it saves, such as the kind of font to embed."""

    chart: Chart

    def savefig(self, *arguments: Any, **options: Any) -> None:
        with house_style(self.chart):
            super().savefig(*arguments, **options)


def render(chart: Chart) -> dict[str, bytes]:
    with house_style(chart):
        figure = draw(chart)
        png = io.BytesIO()
        pixels = Image.open(io.BytesIO(_saved(figure, format="png", pil_kwargs={"compress_level": 0})))
        # With a palette the file is a third of the size.
        pixels.convert("RGB").quantize(256, Image.Quantize.MAXCOVERAGE).save(png, "png", dpi=(_DPI, _DPI))
        return {
            "png": png.getvalue(),
            "pdf": _saved(figure, format="pdf", metadata={"CreationDate": None}),
            "svg": _compact(_saved(figure, format="svg", metadata={"Date": None})),
        }


def _saved(figure: Figure, **options: Any) -> bytes:
    buffer = io.BytesIO()
    figure.savefig(buffer, **options)
    return buffer.getvalue()


def _compact(svg: bytes) -> bytes:
    """Without indentation and millionths of a point, which are a third of its size. Text is left alone."""

    def shorten(tag: re.Match[bytes]) -> bytes:
        return re.sub(rb"\s+", b" ", re.sub(rb"(\.\d{3})\d+", rb"\1", tag[0]))

    return re.sub(rb"(?<=>)\n +", b"\n", re.sub(rb"<[^>]+>", shorten, svg))


def draw(chart: Chart) -> Figure:
    """The figure, laid out for good."""
    chart = with_fitting_font(chart)
    with house_style(chart):
        figure, grid = _laid_out(chart)
        fitting = [place_nearby(axes, chart.horizontal) for axes in grid]
        if chart.kind == "pareto" and not all(fitting):
            inches = row_height(grid)
            figure, grid = _laid_out(chart, inches)
            place_in_rows(grid, inches)
    return figure


def _zoom(chart: Chart) -> float:
    """Larger type is laid out as a narrower figure of the usual type, which is then enlarged."""
    return font_size(chart.look) / chart.look.venue.font_size


def _width(chart: Chart) -> float:
    return chart.inches / _zoom(chart)


def _laid_out(chart: Chart, label_row: float = 0) -> tuple[Figure, list[Axes]]:
    """Each panel gets `label_row` inches more."""
    width = _width(chart)
    columns = _columns(chart)
    rows = math.ceil(len(chart.panels) / columns)
    side = (
        CHARACTER * min(max(map(length, chart.categories)), _side_characters(chart))
        if chart.horizontal
        else 0
    )
    room = (width - side) / columns - (0.15 if chart.horizontal else 0.45)
    layout = ConstrainedLayoutEngine(hspace=0.06, wspace=0.04)
    figure = _StyledFigure(dpi=_DPI, layout=layout)
    figure.chart = chart
    FigureCanvasAgg(figure)
    grid = list(figure.subplots(rows, columns, squeeze=False).flat)
    for axes in grid[len(chart.panels) :]:
        axes.remove()
    grid = grid[: len(chart.panels)]
    _share_scales(grid, chart)
    for index, (axes, panel) in enumerate(zip(grid, chart.panels, strict=True)):
        PLOTS[chart.kind](axes, chart, panel)
        heading = [wrapped(chart, panel.title, room + 0.1), wrapped(chart, panel.note, room + 0.1, None)]
        axes.set_title("\n".join(filter(None, heading)))
        _label_categories(axes, chart, panel, room, first=index % columns == 0)
        if (
            index % columns
            and chart.reference is not None
            and chart.kind != "heatmap"
            and not chart.horizontal
        ):
            axes.tick_params(labelleft=False)
    across, up = _label_axes(figure, grid, chart, columns, room)
    if chart.kind == "heatmap":
        _colour_bars(figure, grid, chart, _panel_height(chart, room, rows))
    height = rows * (_panel_height(chart, room, rows) + max(map(_text_height, grid)))
    height = _zoom(chart) * (height + 0.25 + _legend(figure, chart, width)) + rows * label_row
    if not chart.horizontal:
        height = max(min(height, _PAGE_SHARE * chart.look.venue.text_height), _TIGHTEST * height)
    figure.set_size_inches(chart.inches, height)
    figure.align_ylabels(grid)
    layout.execute(figure)
    figure.set_layout_engine(None)
    # Matplotlib centres a common title on the figure, with its labels and legend.
    panels = Bbox.union([axes.get_position() for axes in grid])
    if across:
        across.set_x(panels.x0 + panels.width / 2)
    if up:
        up.set_y(panels.y0 + panels.height / 2)
    for axes in grid:
        _thin_numbers(axes)
        if chart.kind == "heatmap":
            _hide_crowded_values(axes)
    return figure, grid


def _share_scales(grid: Sequence[Axes], chart: Chart) -> None:
    for first, *others in chart.scales() if chart.kind != "heatmap" else ():
        for number in others:
            (grid[number].sharex if chart.horizontal else grid[number].sharey)(grid[first])


def _colour_bars(figure: Figure, grid: Sequence[Axes], chart: Chart, height: float) -> None:
    """One for all panels, or one each if their scales differ."""
    groups = [grid] if len(chart.scales()) == 1 else [[axes] for axes in grid]
    for group, panel in zip(groups, chart.panels, strict=False):
        label = wrapped(chart, panel.value_title, min(_UPRIGHT_ROOM, height + 0.2))
        figure.colorbar(group[0].collections[0], ax=list(group), label=label, pad=0.02).outline.set_visible(
            False
        )


def _columns(chart: Chart) -> int:
    count, most = len(chart.panels), min(max(1, int(_width(chart) / _PANEL_WIDTH)), 5)
    if chart.kind == "heatmap":
        small = len(chart.categories) <= 5 and len(chart.scales()) == 1
        most = min(most, 3 if small and _width(chart) >= _WIDE else 2)
    if 1 < chart.columns <= most and count % chart.columns == 0:
        return 2 * chart.columns if 2 * chart.columns <= most and count > 3 * chart.columns else chart.columns
    return count if count <= most else math.ceil(count / math.ceil(count / min(most, 4)))


def _side_characters(chart: Chart) -> int:
    if _width(chart) < _WIDE:
        return int(_LABEL_CHARACTERS * _width(chart) / 6.75)
    return _LONE_LABEL_CHARACTERS if chart.horizontal and len(chart.panels) == 1 else _LABEL_CHARACTERS


def _side_labels(chart: Chart, names: Sequence[str]) -> list[str]:
    return [wrapped(chart, name, CHARACTER * _side_characters(chart), 2) for name in names]


def _panel_height(chart: Chart, room: float, rows: int) -> float:
    if chart.horizontal or chart.kind == "heatmap":
        labels = _side_labels(chart, chart.categories if chart.horizontal else chart.series)
        lines = 1 + max(label.count("\n") for label in labels)
        marks = 1 if chart.kind in ("stack", "heatmap") else len(chart.series)
        return max(0.9, len(labels) * max(0.04 + lines * _LINE, 0.07 * marks))
    return min(max(0.75 * room, 1.2), 1.9 if rows == 1 else 1.35)


def _text_height(axes: Axes) -> float:
    """Of what stands above and below a panel."""
    turned = [min(len(text.get_text()), 24) for text in axes.get_xticklabels() if text.get_rotation()]
    return _LINE * (2.5 + axes.get_title().count("\n")) + CHARACTER * max(turned, default=0) * 0.8


def _label_categories(axes: Axes, chart: Chart, panel: Panel, room: float, first: bool) -> None:
    if not (names := categories_of(chart, panel)):
        return
    centre = 0.5 if chart.kind == "heatmap" else 0
    if chart.kind == "heatmap":
        series = present(chart.series, [mark.series for mark in panel.marks])
        axes.set_yticks([centre + index for index in range(len(series))], _side_labels(chart, series))
        room -= 0.6 + CHARACTER * min(max(map(length, series)), _side_characters(chart))
    places = [centre + index for index in range(len(names))]
    if chart.horizontal:
        axes.set_yticks(places, _side_labels(chart, names) if first else [""] * len(names))
        axes.tick_params(axis="y", length=0)
    elif CHARACTER * (max(map(length, names)) + 0.5) * len(names) <= room:
        axes.set_xticks(places, [lettered(chart, name) for name in names])
    else:
        slanted = room / len(names) > 1.4 * _LINE
        labels = [wrapped(chart, name, 24 * CHARACTER, 1) for name in names]
        angle, level = (45, "top") if slanted else (90, "center")
        axes.set_xticks(places, labels, rotation=angle, ha="right", va=level, rotation_mode="anchor")


def _label_axes(
    figure: Figure, grid: Sequence[Axes], chart: Chart, columns: int, room: float
) -> tuple[Text | None, Text | None]:
    """A title that a row or column of panels would repeat is the figure's instead; those are returned."""
    values, places = [panel.value_title for panel in chart.panels], [chart.place_title] * len(grid)
    across, up = (values, places) if chart.horizontal else (places, values)
    if chart.kind == "heatmap":
        up = [chart.series_title] * len(grid)
    if chart.x_label is not None:
        across = [chart.x_label] * len(grid)
    if chart.y_label is not None:
        up = [chart.y_label] * len(grid)
    # An author's own title is never cut short.
    lines_across, lines_up = (2 if chart.x_label is None else None), (3 if chart.y_label is None else None)
    same_across, same_up = len(set(across)) == 1, len(set(up)) == 1
    common_across = same_across and columns > 1 and across[0]
    common_up = same_up and len(grid) > columns and up[0]
    for index, axes in enumerate(grid):
        own_across = not common_across and (not same_across or index + columns >= len(grid))
        own_up = not common_up and (not same_up or index % columns == 0)
        axes.set_xlabel(wrapped(chart, across[index], room + 0.3, lines_across) if own_across else "")
        axes.set_ylabel(wrapped(chart, up[index], _UPRIGHT_ROOM, lines_up) if own_up else "")
    return (
        figure.supxlabel(wrapped(chart, across[0], columns * room, lines_across)) if common_across else None,
        figure.supylabel(wrapped(chart, up[0], 2 * _UPRIGHT_ROOM, lines_up), ma="center")
        if common_up
        else None,
    )


def _hide_crowded_values(axes: Axes) -> None:
    """A heat map's numbers, unless each fits into its square."""
    square = axes.get_window_extent().width / abs(axes.get_xlim()[1] - axes.get_xlim()[0])
    if any(text.get_window_extent().width > 0.95 * square for text in axes.texts):
        for text in axes.texts:
            text.set_visible(False)


def _thin_numbers(axes: Axes) -> None:
    """Hides each label along the bottom that would touch the one before it."""
    edge = -math.inf
    low, high = sorted(axes.get_xlim())
    for text in axes.get_xticklabels():
        if text.get_rotation() or not low <= text.get_position()[0] <= high:
            continue
        box = text.get_window_extent()
        if box.x0 < edge + CHARACTER * _DPI / 2:
            text.set_visible(False)
        else:
            edge = box.x1


def _legend(figure: Figure, chart: Chart, width: float) -> float:
    """Adds it above the panels, and returns its height."""
    entries: list[tuple[Artist, str]] = []
    marks = [mark for panel in chart.panels for mark in panel.marks]
    for name, pen in pens(chart.series if chart.kind != "heatmap" else [], chart.pens).items():
        if chart.kind in ("bars", "stack", "distribution"):
            handle: Artist = Patch(facecolor=pen.colour, hatch=pen.hatch, edgecolor="white", linewidth=0)
        else:
            placed = any(mark.place is not None for mark in marks if mark.series == name)
            dashes = pen.dashes if chart.kind == "lines" else "none"
            handle = Line2D([], [], color=pen.colour, marker=pen.marker if placed else "", ls=dashes)
        if name:
            entries.append((handle, name))
    if any(math.isfinite(mark.published) for mark in marks):
        entries.append((Line2D([], [], **PUBLISHED), "published"))
    if any(mark.ringed for mark in marks):
        entries.append((Line2D([], [], **RING), chart.ring))
    if not entries:
        return 0
    labels = [wrapped(chart, name, _LABEL_CHARACTERS * CHARACTER, 1) for _, name in entries]
    widths = [0.3 + CHARACTER * min(length(name), _LABEL_CHARACTERS) for _, name in entries]
    rows = 1 if sum(widths) <= width else math.ceil(len(labels) / max(1, int(width / max(widths))))
    handles = [handle for handle, _ in entries]
    figure.legend(
        handles,
        labels,
        loc="outside upper center",
        ncols=math.ceil(len(labels) / rows),
        columnspacing=1.2,
        handletextpad=0.4,
    )
    return 0.1 + 1.2 * _LINE * rows
