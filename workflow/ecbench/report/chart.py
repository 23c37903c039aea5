"""A figure as plain data, which says all that is drawn and needs no plotting library."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ecbench.report.numbers import Estimate


class Mark(NamedTuple):
    place: str | float | None
    """A category, or a position on a numeric axis; None for a line across the whole panel."""
    series: str
    estimate: Estimate
    published: float = math.nan
    ringed: bool = False
    samples: Sequence[float] = ()


class Panel(NamedTuple):
    title: str
    value_title: str
    marks: Sequence[Mark]


@dataclass(frozen=True)
class Chart:
    name: str
    title: str
    caption: str
    kind: str
    """A key of `plots.PLOTS`."""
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
