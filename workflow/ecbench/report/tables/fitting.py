"""Cuts a table into parts that are legible on a page.

The sizes are estimates, in points. LaTeX knows the true ones, and shrinks a part that is still too large.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise, takewhile
from string import ascii_uppercase

from ecbench.report.markup import length, lines_of, readable
from ecbench.report.tables.model import Entry, Table
from ecbench.report.venues import POINTS_PER_INCH, Venue

# Of \small type in a class of 10 points; a margin is smaller.
_CHARACTER, _MARGIN_DIGIT, _PLUS_MINUS, _LINE = 4.6, 4.0, 8.0, 11.0
_CHARACTERS = dict.fromkeys(" .,:;'()[]-ijlftr", 3.1) | dict.fromkeys(ascii_uppercase + "mw%±−", 6.9)
_ROOMY, _CLOSE = 10, 7  # between columns
_GAP = 0.5  # lines, between blocks of rows
_CAPTION_LINES = 6
# A table may shrink so far before it is cut. Type of 9 points then has 6 and 7.7.
_LEAST_ACROSS, _LEAST_DOWN = 0.67, 0.85
_LABEL_CHARACTERS, _HEADING_CHARACTERS = 30, 10


def column_gap(table: Table, page: Venue) -> int:
    return _ROOMY if width_of(table, _ROOMY) <= page.text_width else _CLOSE


def _text_width(text: str) -> float:
    return max(sum(_CHARACTERS.get(char, _CHARACTER) for char in line) for line in readable(text).split("\n"))


def _entry_width(entry: Entry, margin_length: int) -> float:
    margin = _PLUS_MINUS + _MARGIN_DIGIT * margin_length if entry.margin else 0
    return _text_width(entry.text) + margin


def _body_widths(table: Table) -> list[float]:
    columns = zip(zip(*table.rows, strict=True), table.margin_lengths(), strict=True)
    return [max(_entry_width(entry, margin) for entry in column) for column, margin in columns]


def _widths(table: Table, gap: int) -> list[float]:
    """A heading that is wider than its columns widens the last of them."""
    widths = [width + gap for width in _body_widths(table)]
    for headings in reversed(table.head()):
        for (text, span), end in zip(headings, accumulate(span for _, span in headings), strict=True):
            widths[end - 1] += max(0, _text_width(text) + gap - sum(widths[end - span : end]))
    return widths


def width_of(table: Table, gap: int) -> float:
    """In inches."""
    return (sum(_widths(table, gap)) - gap) / POINTS_PER_INCH


def _broken(text: str, characters: int) -> str:
    """Only between words."""
    longest = max(map(length, text.split()), default=0)
    return "\n".join(lines_of(text, max(characters, longest)))


def _narrowed(table: Table) -> Table:
    """With long labels, and headings that are wider than their column, on several lines."""
    rows = [
        [e._replace(text=_broken(e.text, _LABEL_CHARACTERS)) if e.flush_left else e for e in row]
        for row in table.rows
    ]
    widths = _body_widths(replace(table, rows=rows))
    columns = [
        (
            *(_broken(group, _LABEL_CHARACTERS) for group in column[:-1]),
            _broken(column[-1], max(_HEADING_CHARACTERS, int(width / _CHARACTER))),
        )
        for column, width in zip(table.columns, widths, strict=True)
    ]
    return replace(table, columns=columns, rows=rows)


def _with_columns(table: Table, numbers: Sequence[int]) -> Table:
    rows = [[row[n] for n in numbers] for row in table.rows]
    return replace(table, columns=[table.columns[n] for n in numbers], rows=rows)


def _shared_headings(left: Sequence[str], right: Sequence[str]) -> int:
    return len(list(takewhile(bool, map(str.__eq__, left, right))))


def _bands(table: Table, room: float) -> Iterator[Table]:
    """Runs of columns, each after the rows' labels. They are about even, and end where a group ends."""
    widths, labels = _widths(table, _CLOSE), len(list(takewhile(bool, table.flush_left())))
    # Labels that leave little room are repeated all the same, and the band shrinks more.
    room = max(room - sum(widths[:labels]), room / 3)
    start = labels
    while (rest := sum(widths[start:])) > room and start + 1 < len(widths):
        even = rest / math.ceil(rest / room)
        taken = dict(enumerate(accumulate(widths[start:-1]), start + 1))
        ends = [end for end, width in taken.items() if 0.6 * even <= width <= room] or [start + 1]
        end = min(ends, key=lambda e: (_shared_headings(*table.columns[e - 1 : e + 1]), abs(taken[e] - even)))
        yield _with_columns(table, [*range(labels), *range(start, end)])
        start = end
    yield _with_columns(table, [*range(labels), *range(start, len(widths))])


def _lines(texts: Sequence[str]) -> int:
    return 1 + max(text.count("\n") for text in texts)


def _head_lines(table: Table) -> float:
    """With the rules."""
    return 1.5 + sum(_lines([heading.text for heading in headings]) for headings in table.head())


def _row_lines(table: Table) -> list[float]:
    return [
        _lines([entry.text for entry in row]) + (_GAP if number == 0 else 0)
        for block in table.blocks()
        for number, row in enumerate(block)
    ]


def _runs_of_rows(table: Table, room: float) -> Iterator[Table]:
    """About even. A run ends with a block of rows if one ends nearby."""
    lines, room = _row_lines(table), max(room - _head_lines(table), room / 2)
    opening = set(accumulate(map(len, table.blocks())))
    cuts = [0]
    while (rest := sum(lines[cuts[-1] :])) > room and (start := cuts[-1]) + 1 < len(lines):
        even = rest / math.ceil(rest / room)
        taken = dict(enumerate(takewhile(room.__ge__, accumulate(lines[start:-1])), start + 1))
        ends = [end for end in taken if end in opening and taken[end] >= 0.9 * even] or list(taken)
        cuts.append(min(ends, key=lambda end: abs(taken[end] - even), default=start + 1))
    for start, end in pairwise([*cuts, len(lines)]):
        yield replace(table, rows=table.rows[start:end])


def pages_of(table: Table, page: Venue) -> list[list[Table]]:
    """The parts that stand one above another on each page. Their texts may have line breaks."""
    if width_of(table, _CLOSE) > page.text_width:
        table = _narrowed(table)
    room = (page.text_height * POINTS_PER_INCH / _LINE - _CAPTION_LINES) / _LEAST_DOWN
    pages: list[list[Table]] = []
    left = 0.0
    for band in _bands(table, page.text_width * POINTS_PER_INCH / _LEAST_ACROSS):
        for part in _runs_of_rows(band, room):
            lines = _head_lines(part) + sum(_row_lines(part))
            if lines > left:
                pages.append([])
                left = room
            pages[-1].append(part)
            left -= lines
    return pages
