"""A table as rows of text, and its Markdown form."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, takewhile
from typing import Literal, NamedTuple

from ecbench.report.markup import readable
from ecbench.report.numbers import Estimate
from ecbench.report.text import markdown, sentences

Style = Literal["", "label", "text", "published", "best", "tie"]
_ROOMY_COLUMNS = 9


class Entry(NamedTuple):
    text: str
    margin: str = ""
    style: Style = ""

    @classmethod
    def of(cls, estimate: Estimate, style: Style = "") -> "Entry":
        return cls(*estimate.parts(), style)

    @property
    def flush_left(self) -> bool:
        return self.style in ("label", "text")


def label(text: str) -> Entry:
    return Entry(text, style="label")


class Heading(NamedTuple):
    text: str
    span: int


@dataclass(frozen=True)
class Table:
    name: str
    title: str
    caption: str
    columns: Sequence[Sequence[str]]  # each column's headings, the outermost first
    rows: Sequence[Sequence[Entry]]
    published: bool = False
    folded: bool = False  # on the page, until the reader opens it
    tex: bool = False  # whether its texts may hold the author's LaTeX

    def readable(self) -> "Table":
        """With plain text for the author's LaTeX."""
        if not self.tex:
            return self
        return replace(
            self,
            title=readable(self.title),
            caption=readable(self.caption),
            columns=[tuple(map(readable, column)) for column in self.columns],
            rows=[[entry._replace(text=readable(entry.text)) for entry in row] for row in self.rows],
            tex=False,
        )

    def head(self) -> list[list[Heading]]:
        """A line for each level, in which neighbours under the same headings share one."""
        depth = max(map(len, self.columns))
        # Groups hang from the top, and a column's own heading stands on the lowest line.
        paths = [(*column[:-1], *[""] * (depth - len(column)), column[-1]) for column in self.columns]
        groups = [
            [Heading(prefix[-1], len(list(run))) for prefix, run in groupby(path[:level] for path in paths)]
            for level in range(1, depth)
        ]
        return [*groups, [Heading(path[-1], 1) for path in paths]]

    def first(self, count: int) -> "Table":
        """Cut to so many rows, which the caption then says."""
        if len(self.rows) <= count:
            return self
        remark = f"These are the first {count} of {len(self.rows):,} rows."
        return replace(self, rows=self.rows[:count], caption=sentences(self.caption, remark))

    @property
    def dense(self) -> bool:
        """Whether it has so many columns that they must stand closer."""
        return len(self.columns) > _ROOMY_COLUMNS

    def flush_left(self) -> list[bool]:
        return [entry.flush_left for entry in self.rows[0]]

    def margin_lengths(self) -> list[int]:
        """Each column's longest. With all its margins padded to that, the values end one above another."""
        return [max(len(entry.margin) for entry in column) for column in zip(*self.rows, strict=True)]

    def blocks(self) -> list[list[list[Entry]]]:
        """The rows in runs that share the first of several labels. An outer label is not repeated."""
        outer = max(0, len(list(takewhile(bool, self.flush_left()))) - 1)
        blocks: list[list[list[Entry]]] = []
        above: Sequence[Entry] = ()
        for row in self.rows:
            same = next((n for n in range(outer) if row[: n + 1] != above[: n + 1]), outer)
            if not same:
                blocks.append([])
            blocks[-1].append([label("")] * same + list(row[same:]))
            above = row
        return blocks if len(blocks) < len(self.rows) else [[row for (row,) in blocks]]


def to_markdown(table: Table) -> str:
    def entry(item: Entry) -> str:
        mark = {"best": "**", "tie": "*"}.get(item.style, "")
        return mark + markdown(item.text) + mark + (f" ± {item.margin}" if item.margin else "")

    table = table.readable()
    lines: list[Iterable[str]] = [
        (markdown(": ".join(filter(None, column))) for column in table.columns),
        (":--" if left else "--:" for left in table.flush_left()),
        *(map(entry, row) for row in table.rows),
    ]
    grid = "\n".join(f"| {' | '.join(line)} |" for line in lines)
    return f"### {markdown(table.title)}\n\n{grid}\n\n{markdown(table.caption)}".rstrip() + "\n"
