"""The best width, the number of products that pay for a table, and the batch from which batching wins."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ecbench.analysis.timings import CONTENDERS, Pair
from ecbench.report.axes import key_of, separating
from ecbench.report.cells import Cells
from ecbench.report.numbers import MISSING, Estimate, duration, fixed, size
from ecbench.report.sections.section import Section
from ecbench.report.sweeps import batch_contests, sweeps_over
from ecbench.report.tables.model import Entry, Table, label
from ecbench.report.text import counted, sentences
from ecbench.store.axes import BACKEND, BATCH, WINDOW, Value, table_timings, window_is_timed

_MOST_ROWS = 80


def tradeoffs_section(cells: Cells) -> Section:
    section = Section()
    for finding, table in (*_widths(cells), *_payoffs(cells), *_batches(cells)):
        section.findings.append(finding)
        section.tables.append(replace(table, tex=cells.tex).first(_MOST_ROWS))
    return section


def _span(numbers: Sequence[float]) -> str:
    return " to ".join(f"{end:,.0f}" for end in sorted({min(numbers), max(numbers)}))


def _sweep_table(
    cells: Cells,
    numbers: Sequence[int],
    axis: str,
    entries: Sequence[Sequence[Entry]],
    headings: Sequence[str],
) -> tuple[list[tuple[str, ...]], list[list[Entry]]]:
    """The columns and rows of a table with a row for each sweep over `axis`, given by one of its cells."""
    shown = [{**cell, axis: None} for cell in cells[numbers]]
    choices = separating(shown, cells.axes.task) or [BACKEND]
    order = {key: rank for rank, key in enumerate(cells.names.keys(shown, [*cells.axes.task, *choices]))}
    rows = {
        order[key_of(cell, [*cells.axes.task, *choices])]: [
            label(cells.task(number, cells.labelled)),
            label(cells.labelled.cell(cell, choices)),
            *rest,
        ]
        for number, cell, rest in zip(numbers, shown, entries, strict=True)
    }
    return [(name,) for name in ("task", "configuration", *headings)], [rows[rank] for rank in sorted(rows)]


def _stores(cells: Cells, number: int) -> set[Value]:
    return table_timings(cells.all[number], cells.axes.with_role("method"))


def _widths(cells: Cells) -> Iterator[tuple[str, Table]]:
    if not (sweeps := sweeps_over(cells, WINDOW, 3)):
        return
    width, table_bytes = [int(cell[WINDOW] or 0) for cell in cells.all], cells.column("table_bytes")
    rankings = cells.rankings(sweeps)
    entries = [
        [
            Entry(f"{width[best]}{'†' if best == sweep[-1] else ''}", style="best"),
            Entry(", ".join(str(width[tie]) for tie in ties) or MISSING),
            Entry(duration(cells.times[best])),
            Entry(size(table_bytes[best]) if table_bytes[best] > 0 else MISSING),
        ]
        for sweep, (best, ties) in zip(sweeps, rankings, strict=True)
    ]
    winners = [ranking.best for ranking in rankings]
    parts = [
        f"{_span(found)} with {words}"
        for timed, words in ((True, "a table built inside the clock"), (False, "tables built beforehand"))
        if (found := [width[best] for best in winners if window_is_timed(cells.all[best]) == timed])
    ]
    widest = sum(best == sweep[-1] for best, sweep in zip(winners, sweeps, strict=True))
    edge = f"In {widest:,} of {counted(len(sweeps), 'sweep')} it is the widest that ran" if widest else ""
    tied = sum(bool(ranking.ties) for ranking in rankings)
    doubt = f"In {tied:,} of {counted(len(sweeps), 'sweep')} another cannot be told from it" if tied else ""
    layout = _sweep_table(cells, winners, WINDOW, entries, ["best width", "ties", "time", "table size"])
    caption = "Ties cannot be told from the best. † marks the widest that ran."
    yield (
        sentences("The best width is " + ", and ".join(parts), edge, doubt),
        Table("best-widths", "The best width", caption, *layout),
    )


def products_to_pay(build_ns: float, time_ns: float, ratio: Estimate) -> float:
    """After how many products a table has saved its cost: infinite if it slows them, NaN if no saving shows.

    A product with the table takes `time_ns`, which is `ratio` times what it takes without.
    """
    if ratio.high < 1:
        return math.ceil(build_ns / (time_ns / ratio.value - time_ns))
    return math.inf if ratio.low > 1 else math.nan


def _paying_counts(cells: Cells) -> dict[int, float]:
    """For each cell whose tables are all built beforehand, against the fastest like it that keeps none."""
    build = cells.column("table_build_ns")
    pairs: list[Pair] = []
    for group in cells.alike_but_for(cells.timed, *cells.axes.with_role("method")):
        if plain := [number for number in group if "untimed" not in _stores(cells, number)]:
            stored = [
                n for n in group if _stores(cells, n) == {"untimed"} and cells.all[n][WINDOW] and build[n] > 0
            ]
            rivals = sorted(plain, key=lambda number: cells.times[number].value)[:CONTENDERS]
            pairs += [{"of": number, "over": rivals} for number in stored]
    return {
        n: products_to_pay(build[n], cells.times[n].value, q.ratio) for n, q in cells.quotients(pairs).items()
    }


def _payoffs(cells: Cells) -> Iterator[tuple[str, Table]]:
    if not (counts := _paying_counts(cells)):
        return
    groups = cells.alike_but_for(counts, WINDOW)
    # Beside real sweeps, a lone width is left out: its only rival may be a poor one.
    groups = [group for group in groups if len(group) > 1] or groups
    by_width = [{int(cells.all[number][WINDOW] or 0): counts[number] for number in group} for group in groups]
    widths = sorted({width for row in by_width for width in row})
    entries = [[Entry(_products(row[w]) if w in row else MISSING) for w in widths] for row in by_width]
    columns, rows = _sweep_table(cells, [group[0] for group in groups], WINDOW, entries, [])
    columns += [("width", str(width)) for width in widths]
    caption = (
        "The time to build the table, over what it saves on each multiplication against the fastest method "
        "here that keeps no table. A question mark: no saving shows."
    )
    all_groups = counted(len(groups), "sweep" if len(groups[0]) > 1 else "configuration")
    finding = f"In {all_groups}, no table built beforehand shows a saving over the fastest method with none."
    if paying := [own for group in groups if (own := [n for n in group if math.isfinite(counts[n])])]:
        found = [counts[ranking.best] for ranking in cells.rankings(paying)]
        ends = " to ".join(dict.fromkeys(map(_products, (min(found), max(found)))))
        rest = len(groups) - len(paying)
        finding = sentences(
            f"In {len(paying):,} of {all_groups}, a table built beforehand pays for itself",
            f"At its best width that takes {ends} multiplications",
            f"In the other {rest:,}, no width shows a saving" if rest else "",
        )
    yield (
        finding,
        Table(
            "table-payoff", "Multiplications after which a table has paid for itself", caption, columns, rows
        ),
    )


def _products(count: float) -> str:
    """To two digits: it is a quotient of a difference."""
    if not math.isfinite(count):
        return "?" if math.isnan(count) else "never"
    return fixed(count, min(0, 2 - len(str(int(count)))))


def _batches(cells: Cells) -> Iterator[tuple[str, Table]]:
    if not (contests := batch_contests(cells)):
        return
    entries = [
        [
            label(cells.labelled.cell(cells.all[rival], [BACKEND, BATCH])),
            Entry("never" if first is None else str(cells.all[first][BATCH])),
            Entry(str(cells.all[best][BATCH])),
            Entry.of(speedup),
        ]
        for rival, first, best, speedup in contests
    ]
    headings = ["rival", "wins from batch", "best batch", "speed-up there"]
    layout = _sweep_table(cells, [contest.best for contest in contests], BATCH, entries, headings)
    batched_rivals = any(cells.all[contest.rival][BATCH] not in (None, 1) for contest in contests)
    caption = sentences(
        "The rival is the fastest cell that does one operation at a time",
        "Where there is none, it is the least batch" if batched_rivals else "",
        "A win holds for every larger batch that ran",
    )
    wins = [int(cells.all[c.first_win][BATCH] or 0) for c in contests if c.first_win is not None]
    finding = f"Batches win in {len(wins):,} of {counted(len(contests), 'sweep')}"
    finding += f", from a batch of {_span(wins)} on." if wins else "."
    yield finding, Table("batches", "The batch from which batching wins", caption, *layout)
