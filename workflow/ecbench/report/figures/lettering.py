"""A chart's texts as matplotlib takes them. It sets an author's formulas itself, and never runs LaTeX."""

import functools
import re
from dataclasses import replace

from matplotlib.mathtext import MathTextParser

from ecbench.report.figures.model import Chart
from ecbench.report.figures.style import CHARACTER, TEX_ROMAN
from ecbench.report.markup import converted, lines_of, spelt_out
from ecbench.report.venues import VENUES

_TIMES = VENUES["ieee"]
_FORMULA = re.compile(
    r"(?<!\\)\$(.+?)(?<!\\)\$|\\\((.+?)\\\)|(\\(?:text(?:bf|it|sf|tt)|emph)\{[A-Za-z0-9 ]+\})"
)
_FONT_COMMAND = re.compile(r"\\(?:text(bf|it|sf|tt|rm)|emph)\{([^{}]*)\}")
_BARE_ARGUMENT = re.compile(r"(\\math[a-z]+) +([A-Za-z0-9])")
_SYNONYMS = {r"\le": r"\leq", r"\ge": r"\geq", r"\tfrac": r"\frac", r"\bmod": r"\;\mathrm{mod}\;"}
_HELD = "\N{OBJECT REPLACEMENT CHARACTER}"
# Matplotlib's Computer Modern has ASCII only, with other signs in the places of some. Formulas have these.
_BY_FORMULA = {
    **{sign: f"${{{sign}}}$" for sign in "<>|±×·"},
    **{sign: rf"$\{sign}$" for sign in "_{}"},
    **dict.fromkeys("\N{MICRO SIGN}\N{GREEK SMALL LETTER MU}", r"$\mu$"),
    "\\": r"$\backslash$",
    "\N{MINUS SIGN}": "${-}$",
    "…": "...",
}
_NOT_IN_TEX_ROMAN = re.compile(r'[^ -~]|["^`~]')


def with_fitting_font(chart: Chart) -> Chart:
    """A chart with a letter that Computer Modern lacks is set in the font of the venues that use Times."""
    if (chart.look.font or chart.look.venue.font) != TEX_ROMAN:
        return chart
    texts = (lettered(chart, line) for text in chart.drawn_texts() for line in text.split("\n"))
    if not any(_NOT_IN_TEX_ROMAN.search(_FORMULA.sub("", text)) for text in texts):
        return chart
    venue = chart.look.venue._replace(font=_TIMES.font, math_font=_TIMES.math_font)
    return replace(chart, look=replace(chart.look, venue=venue, font=""))


def lettered(chart: Chart, text: str) -> str:
    signs = {"$": r"\$"} | (_BY_FORMULA if (chart.look.font or chart.look.venue.font) == TEX_ROMAN else {})

    def plain(text: str) -> str:
        return text.translate(str.maketrans(signs))

    def tex(source: str) -> str:
        formulas = [
            _as_mathtext(match[match.lastindex or 0]) or plain(spelt_out(match[0]))
            for match in _FORMULA.finditer(source)
        ]
        # The words may lie in a command that encloses a formula too, so they are read in one piece.
        words = plain(spelt_out(_FORMULA.sub(_HELD, source)))
        return re.sub(_HELD, lambda _: formulas.pop(0) if formulas else "", words)

    return converted(text, plain, tex) if chart.tex else plain(text)


def wrapped(chart: Chart, text: str, room: float, lines: int | None = 3) -> str:
    """For a width of `room` inches."""
    characters = max(8, int(room / CHARACTER))
    found = (line for paragraph in text.split("\n") for line in lines_of(paragraph, characters, lines))
    return "\n".join(lettered(chart, line) for line in found)


@functools.cache
def _as_mathtext(formula: str) -> str:
    """Empty if matplotlib cannot set it, as with a command of the author's own."""
    formula = _FONT_COMMAND.sub(lambda m: rf"\math{m[1] or 'it'}{{" + m[2].replace(" ", r"\ ") + "}", formula)
    formula = _BARE_ARGUMENT.sub(r"\1{\2}", formula)
    formula = re.sub(r"\\[a-z]+", lambda command: _SYNONYMS.get(command[0], command[0]), formula)
    try:
        MathTextParser("path").parse(f"${formula}$")
    except (ValueError, RecursionError):
        return ""
    return f"${formula}$"
