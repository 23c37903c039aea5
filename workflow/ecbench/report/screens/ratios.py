"""The main times and ratios, as lines for a terminal."""

import csv
import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain, zip_longest
from pathlib import Path
from typing import NamedTuple

from ecbench import terminal
from ecbench.report.axes import Names
from ecbench.report.naming import name_of_baseline, telling_axes, varied_axes
from ecbench.report.numbers import Estimate
from ecbench.report.text import one_line
from ecbench.store.axes import Axes, Cell
from ecbench.store.files import Json, reading
from ecbench.store.plan import assumptions

_FEWEST_ROWS = 6


class _Result(NamedTuple):
    cell: int
    time: float
    baseline: int | None
    ratio: Estimate

    @property
    def is_compared(self) -> bool:
        return self.baseline not in (None, self.cell)


class _Standings:
    """The timed cells by task, fastest first."""

    def __init__(self, folder: Path, plan: Json) -> None:
        axes = Axes.of(plan)
        self._cells: list[Cell] = [{axis: cell.get(axis) for axis in axes} for cell in plan["cells"]]
        self._names, self._easier = Names.of(self._cells, axes), assumptions(plan)
        self._varied = varied_axes(self._cells)
        self._results = _read_results(folder / "summary.csv")
        tasks = defaultdict(list)
        for result in self._results.values():
            tasks[one_line(axes.task_of(self._cells[result.cell]))].append(result)
        self._telling = {
            task: telling_axes([self._cells[r.cell] for r in own]) for task, own in tasks.items()
        }
        self._tasks = {task: sorted(own, key=self._rank) for task, own in tasks.items()}
        self.by_interest = _in_turn(map(_by_interest, self._tasks.values()))

    def _rank(self, result: _Result) -> tuple[bool, float]:
        """A paired ratio orders rivals more finely than their times. An easier task wins no contest."""
        time = result.time
        if result.baseline is not None:
            time = self._results[result.baseline].time * result.ratio.value
        return result.cell in self._easier, time

    def _baseline(self, result: _Result) -> str:
        if result.baseline is None or not result.is_compared:
            return ""
        cell, other = self._cells[result.cell], self._cells[result.baseline]
        return name_of_baseline(self._names, cell, other, self._varied)

    def lines(self, count: int) -> list[str]:
        """Of the `count` most interesting cells."""
        shown = {result.cell: self._baseline(result) for result in self.by_interest[:count]}
        baselines = set(shown.values()) - {""}
        rows = [["", "time", "ratio [95%]" if baselines else "", ""]]
        for task, rivals in self._tasks.items():
            for place, result in enumerate(result for result in rivals if result.cell in shown):
                name = self._names.cell(self._cells[result.cell], self._telling[task])
                name += f" ({self._easier[result.cell]})" if result.cell in self._easier else ""
                over = f"over {shown[result.cell]}" if shown[result.cell] and len(baselines) > 1 else ""
                ratio = _ratio(result) if baselines else ""
                words = "; ".join(filter(None, [name, over]))
                rows.append(["" if place else task, terminal.duration(result.time), ratio, words])
        heading = "Fastest first."
        if baselines:
            named = f", {min(baselines)}" if len(baselines) == 1 else ""
            heading += f" A ratio is the time over that of the baseline{named}: below 1 is faster."
        return [*terminal.wrapped(heading), *terminal.table_lines(rows), *self._left_out(count)]

    def _left_out(self, count: int) -> list[str]:
        if count >= len(self._results):
            return []
        tasks = f", for {count} of {len(self._tasks):,} tasks" if count < len(self._tasks) else ""
        return [f"  These are the leading {count} of {len(self._results):,}{tasks}; --long shows all."]


def ratio_lines(folder: Path, plan: Json, room: int | None) -> list[str]:
    """As many cells as `room` lines hold, or all."""
    standings = _Standings(folder, plan)
    count = len(standings.by_interest)
    if room is not None:
        count = min(count, max(room, _FEWEST_ROWS))
        while count > _FEWEST_ROWS and len(standings.lines(count)) > room:
            count -= 1
    return standings.lines(count)


def _read_results(path: Path) -> dict[int, _Result]:
    with reading(path), path.open(newline="", encoding="utf-8-sig") as file:
        return {
            int(row["cell"]): _Result(
                int(row["cell"]),
                float(row["time_ns"]),
                int(row["baseline"]) if row["ratio"] else None,
                Estimate(*(float(row[key] or math.nan) for key in ("ratio", "ratio_low", "ratio_high"))),
            )
            for row in csv.DictReader(file)
            if row["time_ns"]
        }


def _in_turn(queues: Iterable[Sequence[_Result]]) -> list[_Result]:
    """The first of each queue, then the second of each, and so on."""
    return [result for result in chain.from_iterable(zip_longest(*queues)) if result is not None]


def _by_interest(ranked: Sequence[_Result]) -> list[_Result]:
    """A task's fastest cell, then the best against each baseline, then the second best, and so on."""
    by_baseline = defaultdict(list)
    for result in ranked:
        if result.is_compared:
            by_baseline[result.baseline].append(result)
    return list(dict.fromkeys([ranked[0], *_in_turn(by_baseline.values()), *ranked]))


def _ratio(result: _Result) -> str:
    if result.is_compared:
        return terminal.interval(*result.ratio)
    return "" if result.baseline is None else "baseline"
