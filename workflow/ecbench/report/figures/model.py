"""A figure as plain data, which says all that is drawn and needs no plotting library."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ecbench.report.markup import readable
from ecbench.report.numbers import Estimate
from ecbench.report.venues import Look

_ALIKE = 1.6  # panels whose greatest values lie within this factor share a scale
_NARROW = 4  # inches; a page shows a figure under this width as one of a single column


class Mark(NamedTuple):
    place: str | float | None
    """A category, or a position on a numeric axis; None for a line across the whole panel."""
    series: str
    estimate: Estimate
    published: float = math.nan
    ringed: bool = False
    samples: Sequence[float] = ()
    label: str = ""
    """Written beside the mark."""


class Panel(NamedTuple):
    title: str
    value_title: str
    marks: Sequence[Mark]
    note: str = ""
    """Stands under the title."""

    @property
    def peak(self) -> float:
        return max(mark.estimate.value for mark in self.marks)


@dataclass(frozen=True)
class Chart:
    name: str
    title: str
    caption: str
    kind: str
    """A key of `panels.PLOTS`."""
    place_title: str
    panels: Sequence[Panel]
    series: Sequence[str]
    """In the order of the legend; the rows of a heat map."""
    series_title: str = ""
    categories: Sequence[str] = ()
    """In order; empty if the places are numbers."""
    columns: int = 0
    """Of panels; 0 for as many as fit."""
    horizontal: bool = False
    """Whether the categories run down the side."""
    reference: float | None = None
    """The value that means no difference. Panels that have one share their scale."""
    ring: str = ""
    """What a ring around a mark means."""
    one_column: bool = False
    published: bool = False
    pens: Sequence[int] = ()
    """The number of each series' colour and shape; by default they count from 0."""
    width: float | None = None
    """In inches, in place of the venue's."""
    x_label: str | None = None
    y_label: str | None = None
    digits: int | None = None
    """Of a heat map's numbers."""
    tex: bool = False
    """Whether its texts may hold the author's LaTeX."""
    look: Look = field(default_factory=Look)

    @property
    def inches(self) -> float:
        return self.width or (self.look.venue.column if self.one_column else self.look.venue.text_width)

    def drawn_texts(self) -> list[str]:
        texts = [self.place_title, self.series_title, self.x_label or "", self.y_label or ""]
        for panel in self.panels:
            texts += [panel.title, panel.note, panel.value_title, *(m.label for m in panel.marks if m.label)]
        return [*texts, *self.series, *self.categories]

    def for_page(self) -> "Chart":
        """What a page says and shows around the picture."""
        words = readable if self.tex else str
        return replace(
            self, title=words(self.title), caption=words(self.caption), one_column=self.inches < _NARROW
        )

    def scales(self) -> list[list[int]]:
        """The panels' numbers, in groups that share a scale: scales that are nearly equal mislead the eye."""
        if self.reference is not None:
            return [list(range(len(self.panels)))]
        groups: list[list[int]] = []
        for number, panel in sorted(
            enumerate(self.panels), key=lambda item: (item[1].value_title, item[1].peak)
        ):
            least = self.panels[groups[-1][0]] if groups else None
            if least and least.value_title == panel.value_title and panel.peak <= _ALIKE * least.peak:
                groups[-1].append(number)
            else:
                groups.append([number])
        return groups

    def values_beside(self, panel: Panel) -> list[float]:
        """All that the panel's scale must hold."""
        group = next(group for group in self.scales() if any(self.panels[n] is panel for n in group))
        marks = [mark for number in group for mark in self.panels[number].marks]
        return [value for m in marks for value in (m.estimate.value, m.published) if math.isfinite(value)]
