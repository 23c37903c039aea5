"""Tables compiled under the publishers' classes, and measured on the page."""

import re

import pytest
from pypdf import PdfReader

from ecbench.report.tables.floats import to_latex
from ecbench.report.tables.model import Entry, Table, label
from ecbench.report.venues import POINTS_PER_INCH, SMALLEST_PAGE, VENUES
from report.support import pdflatex

CLASSES = {
    "llncs": ("", "lncs", ("llncs.cls",)),
    "IEEEtran": ("conference", "ieee", ("IEEEtran.cls", "ptmr7t.tfm")),
    "acmart": ("sigconf", "acm", ("acmart.cls", "totpages.sty")),
    "article": ("", None, ()),
}


def table(name, rows, columns, words="curve", caption="A caption."):
    """Each number occurs once, and begins with 7."""
    headings = [("a",), ("b",), *(("time", f"group {n // 4}", f"width {n}") for n in range(columns))]
    body = [
        [
            label(f"{words} {row // 7}"),
            label(f"[{row}]"),
            *(Entry(f"7{row:03}{n:02}", "12") for n in range(columns)),
        ]
        for row in range(rows)
    ]
    return Table(name, name, caption, headings, body)


TABLES = [
    table("small", 3, 2),
    table("wide", 6, 24),
    table("tall", 44, 3, caption="A long caption takes its share of the page. " * 14),
    table("long", 130, 9),
    table(
        "wordy", 9, 4, words="scalar-mul on brainpoolP512r1, modified-jacobian, table untimed, 64-bit words"
    ),
]


def numbers_on(page):
    """Each of the tables' numbers, with the size of its type."""
    found = {}

    def visit(text, outer, inner, _, size):
        found.update(dict.fromkeys(re.findall(r"7\d{5}", text), size * outer[0] * inner[0]))

    page.extract_text(visitor_text=visit)
    return found


@pytest.mark.parametrize("name", CLASSES)
def test_tables_fit_the_page_whole_and_legible(tmp_path, name):
    options, venue, needs = CLASSES[name]
    pages = dict.fromkeys([SMALLEST_PAGE, VENUES.get(venue, SMALLEST_PAGE)])
    floats = "".join(
        to_latex(each, f"{each.name}{n}", page) for n, page in enumerate(pages) for each in TABLES
    )
    (tmp_path / "main.tex").write_text(
        rf"\documentclass[{options}]{{{name}}}\usepackage{{booktabs,graphicx}}\begin{{document}}"
        r"\title{T}\author{A}\maketitle\typeout{page: \the\columnwidth\the\textwidth\the\textheight}"
        + floats.replace(r"\toprule", r"\toprule\noalign{\typeout{gap: \the\tabcolsep}}")
        # acmart balances the last page's columns, which goes wrong for any float that is still waiting.
        + r"\typeout{tables: \arabic{table}}\clearpage\end{document}"
    )
    log = pdflatex(tmp_path / "main.tex", needs, passes=1)
    assert re.findall("Overfull.*|Float too large.*", log) == []
    assert f"tables: {len(TABLES) * len(pages)}\n" in log
    assert min(map(float, re.findall(r"gap: (.*)pt", log))) >= 3
    sizes = [item for page in PdfReader(tmp_path / "main.pdf").pages for item in numbers_on(page).items()]
    assert dict(sizes).keys() == {entry.text for each in TABLES for row in each.rows for entry in row[2:]}
    assert min(size for _, size in sizes) > 5.5
    if venue:
        lengths = map(float, re.search("page: (.*)pt", log)[1].split("pt"))
        assert list(lengths) == pytest.approx(
            [POINTS_PER_INCH * inches for inches in VENUES[venue][:3]], abs=0.02
        )


def test_a_narrow_table_takes_one_column_and_a_wide_one_is_cut_between_its_groups():
    small, wide = (to_latex(each, "label") for each in TABLES[:2])
    assert (r"\begin{table}" in small, r"\begin{table*}" in wide) == (True, True)
    assert re.findall(r"\\multicolumn\{(\d+)\}\{[^ ]*\}\{group", wide) == ["4"] * 6


def test_more_parts_than_latex_can_keep_waiting_compile(tmp_path):
    page = SMALLEST_PAGE._replace(text_height=2)
    floats = to_latex(table("endless", 300, 1), "label", page)
    assert floats.count(r"\begin{table}") > 52
    preamble = r"\documentclass[twocolumn]{article}\usepackage{booktabs,graphicx}\begin{document}"
    (tmp_path / "main.tex").write_text(preamble + floats + r"\end{document}")
    pdflatex(tmp_path / "main.tex", passes=1)
