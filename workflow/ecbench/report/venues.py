"""The page and the type of each venue, and a spec's `style`."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from ecbench.store.files import Json

POINTS_PER_INCH = 72.27  # TeX's


class Venue(NamedTuple):
    """Lengths are in inches. Each font comes with matplotlib, so it is the same everywhere."""

    column: float
    text_width: float
    text_height: float
    font: str
    math_font: str
    font_size: float
    """In points. Each is chosen so that a text takes about the same room in all venues."""


def _page(*points: float) -> tuple[float, float, float]:
    column, width, height = (length / POINTS_PER_INCH for length in points)
    return column, width, height


# \columnwidth, \textwidth and \textheight of llncs, iacrtrans, IEEEtran (conference) and acmart (sigconf).
VENUES = {
    "lncs": Venue(*_page(347.12, 347.12, 549.13), "cmr10", "cm", 8),
    "iacr": Venue(*_page(388.38, 388.38, 633.78), "cmr10", "cm", 8),
    "ieee": Venue(*_page(252, 516, 672), "STIXGeneral", "stix", 8),
    "acm": Venue(*_page(241.14, 506.29, 626), "STIXGeneral", "stix", 8),
}
# For a spec that names none: a figure suits most pages of two columns, and a table the smallest page.
NO_VENUE = Venue(3.4, 7.0, float("inf"), "DejaVu Sans", "dejavusans", 7)
SMALLEST_PAGE = VENUES["lncs"]


@dataclass(frozen=True)
class Look:
    """A spec's `style`."""

    venue: Venue = NO_VENUE
    font: str = ""
    rc: Mapping[str, object] = field(default_factory=dict)

    @classmethod
    def of(cls, plan: Json) -> "Look":
        style = plan["spec"].get("style") or {}
        return cls(VENUES.get(style.get("venue", ""), NO_VENUE), style.get("font", ""), style.get("rc", {}))

    @property
    def page_for_tables(self) -> Venue:
        return SMALLEST_PAGE if self.venue == NO_VENUE else self.venue
