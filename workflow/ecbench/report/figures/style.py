"""The look of every figure."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from typing import Any, NamedTuple

from ecbench.report.text import one_line
from ecbench.report.venues import NO_VENUE, Look

FONT_SIZE = NO_VENUE.font_size
# The width of a character of the font, in inches, somewhat above its mean.
CHARACTER = 0.62 * FONT_SIZE / 72
INK, GREY, WASH = "#1c2330", "#8a93a0", "#f4f6f9"

# Okabe and Ito's colours for colour-blind readers, ordered so that neighbours differ in lightness too.
COLOURS = ["#0072b2", "#e69f00", "#222222", "#56b4e9", "#d55e00", "#009e73", "#cc79a7"]
# From Paul Tol's muted scheme, for an axis with more values.
COLOURS += ["#882255", "#999933", "#332288", "#999999"]
# For grey print, each series also has a shape of its own. The diamond is kept for published values.
_MARKERS = "os^vPX<>p*"
Dashes = str | tuple[float, tuple[float, ...]]
_DASHES: list[Dashes] = ["-", "--", "-.", ":", (0, (9, 2)), (0, (5, 1.5, 1, 1.5, 1, 1.5))]
_HATCHES = ["", "", "", "////", "\\" * 4, "xxxx", "----", "||||", "++++", "//"]
TEX_ROMAN = "cmr10"
# A spec is data, and may come in a bundle. Other settings run LaTeX or Python, or name files.
_SETTABLE = (
    *("axes.", "boxplot.", "font.", "grid.", "hatch.", "legend.", "lines.", "mathtext.", "patch.", "xtick."),
    *("ytick.", "text.color", "figure.facecolor", "figure.label", "pdf.fonttype", "svg.fonttype"),
)
_LEAST_TYPE, _LARGEST_SIZE = 3, 72  # points


class Pen(NamedTuple):
    colour: str
    marker: str
    dashes: Dashes
    hatch: str


def pens(series: Sequence[str], numbers: Sequence[int] = ()) -> dict[str, Pen]:
    """The lists differ in length, so two pens of one colour differ in all else."""

    def pen(n: int) -> Pen:
        marker, dashes = _MARKERS[n % len(_MARKERS)], _DASHES[n % len(_DASHES)]
        return Pen(COLOURS[n % len(COLOURS)], marker, dashes, _HATCHES[n % len(_HATCHES)])

    return dict(zip(series, map(pen, numbers or count()), strict=False))


def font_size(look: Look) -> float:
    return float(str(look.rc.get("font.size", look.venue.font_size)))


def settings(look: Look | None = None, formulas: bool = False) -> dict[str, Any]:
    """For matplotlib, on top of its defaults."""
    look = look or Look()
    size = font_size(look)
    sizes = ["font.size", "axes.labelsize", "axes.titlesize", "legend.fontsize", "legend.title_fontsize"]
    # Those after the first lend it the letters that it lacks.
    fonts = list(dict.fromkeys(filter(None, [look.font, look.venue.font, "STIXGeneral", NO_VENUE.font])))
    is_plain = look == Look() and not formulas
    return {
        **dict.fromkeys([*sizes, "figure.labelsize"], size),
        **dict.fromkeys(["xtick.labelsize", "ytick.labelsize"], size - 0.5),
        **dict.fromkeys(["xtick.major.size", "ytick.major.size", "xtick.major.pad", "ytick.major.pad"], 2),
        **dict.fromkeys(["axes.linewidth", "xtick.major.width", "ytick.major.width", "grid.linewidth"], 0.5),
        **dict.fromkeys(["axes.spines.top", "axes.spines.right", "legend.frameon"], False),
        **dict.fromkeys(
            ["text.color", "axes.edgecolor", "axes.labelcolor", "xtick.color", "ytick.color"], ".15"
        ),
        # With a family of fonts at its end, a browser that lacks the font takes a like one.
        "font.family": "sans-serif" if is_plain else fonts,
        **({"font.sans-serif": [NO_VENUE.font]} if is_plain else {}),
        "mathtext.fontset": look.venue.math_font,
        "axes.axisbelow": True,
        "axes.titlepad": 4,
        "axes.formatter.useoffset": False,
        "axes.formatter.use_mathtext": fonts[0] == TEX_ROMAN,  # which has no minus sign
        "grid.color": "#e4e7ec",
        "hatch.linewidth": 0.4,
        "lines.linewidth": 0.9,
        "lines.markersize": 3.2,
        "lines.markeredgewidth": 0,
        "lines.solid_capstyle": "round",
        "patch.edgecolor": "white",
        "patch.force_edgecolor": True,
        "pdf.fonttype": 42,  # TrueType: publishers refuse Type 3
        # A browser has none of the other fonts, so their letters are drawn as shapes.
        "svg.fonttype": "none" if is_plain else "path",
        "svg.hashsalt": "ecbench",
        **look.rc,
    }


def usable(look: Look) -> tuple[Look, list[str]]:
    """Without the font or settings that cannot be had, and a warning for each."""
    if not look.font and not look.rc:
        return look, []
    # Imported here, since a report whose figures have not changed draws none.
    from matplotlib.font_manager import get_font_names

    faults = {key: fault for key, value in look.rc.items() if (fault := _fault(key, value))}
    warnings = [f"style.rc: {one_line(key)} is ignored, as {fault}" for key, fault in faults.items()]
    font = next((name for name in get_font_names() if name.casefold() == look.font.casefold()), "")
    if look.font and not font:
        warnings.append(
            f"style.font: matplotlib knows no font “{one_line(look.font)}”, so the usual one is used"
        )
    return replace(look, font=font, rc={k: v for k, v in look.rc.items() if k not in faults}), warnings


def _fault(key: str, value: object) -> str:
    from matplotlib import RcParams

    if key not in RcParams.validate:
        return "matplotlib has no such setting"
    if not key.startswith(_SETTABLE) or key == "axes.prop_cycle":
        return "it is not among those that a spec may set"
    try:
        read = RcParams.validate[key](value)
    except (ValueError, TypeError):
        return f"matplotlib does not take the value “{one_line(str(value))}”"
    if "size" in key and isinstance(read, float):
        least = _LEAST_TYPE if key == "font.size" else 0
        if not least <= read <= _LARGEST_SIZE:
            return f"it is outside the limits {least} to {_LARGEST_SIZE}"
    return ""
