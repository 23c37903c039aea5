"""One page over all the studies of a folder, from their result files alone."""

import csv
from pathlib import Path
from urllib.parse import quote

from ecbench.files import Json, read_json, reading
from ecbench.plan import read_plan
from ecbench.report.numbers import Estimate
from ecbench.report.section import page, write_file


def write_index(out_dir: Path) -> None:
    """Writes index.html. A study that has no finished report is left out."""
    folders = [report.parent for report in sorted(out_dir.glob("*/report.html"))]
    studies = [_entry(folder) for folder in folders if (folder / "manifest.json").exists()]
    write_file(out_dir / "index.html", page("index.html", studies=studies))


def _entry(folder: Path) -> Json:
    plan = read_plan(folder / "plan.json")
    with reading(path := folder / "claims.csv"), path.open(encoding="utf-8", newline="") as file:
        claims: dict[tuple[str, str], list[Json]] = {}
        for row in csv.DictReader(file):
            texts = {key: _as_typed(text) for key, text in row.items()}
            measured = Estimate(*(float(row[key] or "nan") for key in ("measured", "low", "high")))
            claims.setdefault((texts["id"], texts["claim"]), []).append(texts | {"measured": measured})
    return {
        "link": quote(f"{folder.name}/report.html"),
        "others": {
            report.parent.name: quote(report.relative_to(folder.parent).as_posix())
            for report in sorted(folder.glob("other-cpus/*/report.html"))
        },
        "title": plan["title"] or plan["name"],
        "description": plan["description"],
        "cells": len(plan["cells"]),
        "manifest": read_json(folder / "manifest.json"),
        "claims": claims,
    }


def _as_typed(text: str) -> str:
    """Without the apostrophe that keeps a spreadsheet from running the text as a formula."""
    return text[1:] if text.startswith("'") and text[1:].lstrip().startswith(tuple("=+-@")) else text
