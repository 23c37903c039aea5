"""Every number of a study as a LaTeX macro, so that a paper's prose follows the measurements."""

import json
from collections.abc import Iterator, Sequence

from ecbench.report.axes import separating
from ecbench.report.cells import Cells
from ecbench.report.figures.model import Chart
from ecbench.report.markup import typeset
from ecbench.report.numbers import MISSING, duration, percent
from ecbench.report.sections.controls import verdict_resolution, worst_control
from ecbench.report.sections.statements import Statement
from ecbench.report.text import keys_apart, latex, name_key, numbered, sentences, study_key

_PREAMBLE = r"""% Written by ecbench. Read this file with \input, then write \ecbench{KEY}.
\providecommand*\ecbenchset[2]{\expandafter\gdef\csname ecbench:#1\endcsname{#2}}
\ifdefined\ecbench\else\DeclareRobustCommand*\ecbench[1]{\ifcsname ecbench:#1\endcsname
  \csname ecbench:#1\endcsname\else\PackageError{ecbench}{No number has the key #1}{}\fi}\fi
"""


def macros(cells: Cells, statements: Sequence[Statement], charts: Sequence[Chart] = ()) -> str:
    study = study_key(cells.study.plan["name"])
    entries = [(key, latex(text)) for key, text in (*_setting(cells), *_claims(statements), *_cells(cells))]
    entries += [
        (f"caption/{chart.name}", (typeset if chart.tex else latex)(sentences(chart.title, chart.caption)))
        for chart in charts
    ]
    keys = numbered(key for key, _ in entries)
    lines = (rf"\ecbenchset{{{study}/{key}}}{{{text}}}" for key, (_, text) in zip(keys, entries, strict=True))
    return _PREAMBLE + "\n".join(lines) + "\n"


def _setting(cells: Cells) -> Iterator[tuple[str, str]]:
    for key in ("cpu", "compiler", "effort"):
        yield key, cells.study.manifest[key]
    yield "cells", str(len(cells.timed))
    yield "resolution", percent(cells.study.resolution)
    yield "worst-control", worst_control(cells) or MISSING
    yield "verdict-resolution", verdict_resolution(cells) or MISSING


def _claims(statements: Sequence[Statement]) -> Iterator[tuple[str, str]]:
    readings = {f"{s.id}\n{reading.name}": (s.id, reading) for s in statements for reading in s.readings}
    keys = {name: "/".join(map(name_key, filter(None, [id_, r.name]))) for name, (id_, r) in readings.items()}
    for name, key in keys_apart(keys).items():
        reading = readings[name][1]
        low, high = reading.measured.ends()
        values = {
            "measured": str(reading.measured),
            "verdict": reading.verdict,
            "published": reading.published,
            "low": low,
            "high": high,
            "judged": reading.judged,
            "pairs": str(reading.count),
            "outside": str(reading.outside),
        }
        yield from ((f"{key}/{part}", text) for part, text in values.items())


def _cells(cells: Cells) -> Iterator[tuple[str, str]]:
    axes = separating(cells[cells.timed])
    values = [{a: cell[a] for a in axes if cell[a] is not None} for cell in cells[cells.timed]]
    paths = {json.dumps(own): "".join(f"/{name_key(str(v))}" for v in own.values()) for own in values}
    for number, path in zip(cells.timed, keys_apart(paths).values(), strict=True):
        yield f"time{path}", duration(cells.times[number])
        if (quotient := cells.baselines.get(number)) and quotient.over != number:
            yield f"ratio{path}", str(quotient.ratio)
