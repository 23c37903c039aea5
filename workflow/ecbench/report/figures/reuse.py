"""Draws only the figures that have changed since the folder's last report."""

import functools
import hashlib
import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path

from ecbench.errors import BadInputError
from ecbench.report.figures.model import Chart
from ecbench.store.files import read_json

DIGESTS = ".figure-digests"
_SUFFIXES = ("pdf", "png", "svg")


@functools.cache
def _drawing_code() -> bytes:
    report = Path(__file__).parents[1]
    sources = sorted([*report.glob("*.py"), *report.glob("figures/*.py")])
    versions = " ".join(map(version, ("matplotlib", "seaborn", "pillow", "fonttools")))
    return b"".join(map(Path.read_bytes, sources)) + versions.encode()


def _digest(chart: Chart, files: Mapping[str, bytes]) -> str:
    """It covers the files too, so one that was edited or cut short is drawn again."""
    drawn = ascii(replace(chart, title="", caption="")).encode()
    return hashlib.sha256(
        b"".join([_drawing_code(), drawn, *map(files.__getitem__, sorted(files))])
    ).hexdigest()


def _unchanged(charts: Sequence[Chart], folder: Path) -> dict[str, dict[str, bytes]]:
    try:
        digests = read_json(folder / DIGESTS)
    except BadInputError:
        return {}
    found = {}
    for chart in charts:
        with suppress(OSError):
            files = {
                suffix: (folder / "figures" / f"{chart.name}.{suffix}").read_bytes() for suffix in _SUFFIXES
            }
            if digests.get(chart.name) == _digest(chart, files):
                found[chart.name] = files
    return found


def figure_files(charts: Sequence[Chart], folder: Path | None) -> dict[str, bytes]:
    """By path within `folder`, with the digests by which the next report will know them."""
    drawn = _unchanged(charts, folder) if folder else {}
    if changed := [chart for chart in charts if chart.name not in drawn]:
        # Imported here because matplotlib takes half a second to load.
        from ecbench.report.figures.layout import render_all

        drawn |= {chart.name: files for chart, files in zip(changed, render_all(changed), strict=True)}
    files = {
        f"figures/{c.name}.{suffix}": content for c in charts for suffix, content in drawn[c.name].items()
    }
    if folder:
        files[DIGESTS] = json.dumps(
            {chart.name: _digest(chart, drawn[chart.name]) for chart in charts}
        ).encode()
    return files
