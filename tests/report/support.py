"""Small simulated studies for the report's tests."""

import shutil
import subprocess
from pathlib import Path

import pytest

import ecbench
from ecbench.report.cells import Cells
from simulator import Noise, make_plan, write_study

# Nearly exact, so that a test can state the digits that it expects.
QUIET = Noise(sample=0.002, process=0.002, placement=0.001, drift=0, burst_rate=0)
# Markup in each of HTML, JSON, Markdown, LaTeX and matplotlib, and scripts that pdfLaTeX lacks.
HOSTILE = '$\\x{$ </script><img src=x onerror=alert(1)> % & #1 _ ^ ~ | *b* [x] "q"\n\nЖук 漢 é ð {{7*7}}'


def simulate(folder: Path, cells: list[dict], times: list[float] | None = None, **keys) -> Cells:
    return Cells(
        ecbench.load(write_study(folder, make_plan(cells, **({"rounds": 8} | keys)), times, noise=QUIET))
    )


def view(cells: list[dict], name: str = "view", **keys) -> dict:
    """An entry of a plan's `tables` or `figures`."""
    return {"name": name, "cells": list(range(len(cells))), "value": ["time"], **keys}


def texts(table) -> list[list[str]]:
    return [[entry.text for entry in row] for row in table.rows]


def pdflatex(source: Path, needs: tuple[str, ...] = (), passes: int = 2) -> str:
    """Returns the log. The second pass is for the references; `needs` are files beyond LaTeX's own."""
    if shutil.which("pdflatex") is None:
        pytest.skip("pdflatex is not on PATH")
    if needs and subprocess.run(["kpsewhich", *needs], capture_output=True).returncode != 0:
        pytest.skip(f"LaTeX lacks {' or '.join(needs)}")
    for _ in range(passes):
        line = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", source.name]
        done = subprocess.run(line, cwd=source.parent, capture_output=True, text=True, errors="replace")
        assert done.returncode == 0, done.stdout[-2000:]
    return done.stdout
