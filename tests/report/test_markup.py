"""An author's own LaTeX: obeyed on request in a paper's files, and only read on the page."""

import pytest
from matplotlib.text import Text

from ecbench.report.figures.build import chart_of
from ecbench.report.figures.layout import draw
from ecbench.report.markup import authored, fault, lines_of, readable, typeset
from ecbench.report.pages.study import write_report
from ecbench.report.text import CLOSE_TEX, OPEN_TEX
from ecbench.report.views import View
from report.support import simulate, view
from simulator import grid

CELLS = grid(curve=["P-256", "my_curve"], method=["naf", "wnaf"])
WORDS = {
    "title": r"Time of $k \cdot P$",
    "caption": r"See~\cite{x} <b>",
    "labels": {"wnaf": r"$\mathrm{NAF}_2$"},
}


@pytest.mark.parametrize(
    ("source", "text"),
    [
        (r"$\lambda_2 \le 2^{8}$", "λ₂ ≤ 2⁸"),
        (r"$\mathbb{F}_p$, $2^{w-1}$, $x_{ab}$, $\frac{a+b}{2}$", "Fₚ, 2ʷ⁻¹, x_ab, (a+b)/2"),
        (r"\emph{our $\Delta$} 50\% -- {\bf G\"{o}del}~\cite{g}", "our Δ 50% – Gödel [g]"),
        (r"\ours{} and \input{/etc/hostname}", "ours and /etc/hostname"),
        (r"\sqrt" * 5000 + " x", None),
    ],
    ids=range(5),
)
def test_latex_has_a_readable_form_and_is_typeset_as_written(source, text):
    assert typeset(authored(source)) == source
    assert readable(authored(source)) == text if text else readable(authored(source)).endswith("x")


@pytest.mark.parametrize(
    "source", ["50%", "#1", "$x", "{x", "}{", "x\\", f"{CLOSE_TEX}x", "{" * 99 + "}" * 99]
)
def test_latex_that_would_spoil_its_file_stays_text(source):
    assert fault(source)
    assert authored(source) == source


def test_lines_break_between_words_of_latex_by_their_visible_length():
    lines = lines_of(authored(r"$\alpha + \beta$ and $\gamma + \delta$"), 9)
    assert list(map(readable, lines)) == ["α + β and", "γ + δ"]


def written(folder, spec=None, **keys):
    study = simulate(
        folder,
        CELLS,
        tables=[view(CELLS, "t", **keys)],
        figures=[view(CELLS, "f", kind="bars", **keys)],
        spec=spec or {},
    ).study
    write_report(study)
    return [(folder / name).read_text() for name in ("tables/t.tex", "tables/macros.tex", "report.html")]


def test_latex_reaches_the_paper_as_written_and_the_page_as_text(tmp_path, no_drawing):
    table, macros, page = written(tmp_path, markup="tex", **WORDS)
    caption = r"Time of $k \cdot P$. See~\cite{x} <b>."
    assert all(piece in table for piece in (caption, r"& $\mathrm{NAF}_2$ &", r"my\_curve", r"95\%"))
    assert rf"\ecbenchset{{simulated/caption/f}}{{{caption}" in macros
    for text in (page, (tmp_path / "tables" / "t.md").read_text()):
        assert all(piece in text for piece in ("Time of k · P", "NAF₂"))
        assert not any(piece in text for piece in (r"\cdot", OPEN_TEX, "[x] <b>"))


def test_without_the_key_latex_and_its_marks_stay_text(tmp_path, no_drawing):
    table, macros, _ = written(tmp_path, **WORDS | {"caption": rf"{OPEN_TEX}\cite{{x}}{CLOSE_TEX}"})
    assert [word for word in (r"\cdot", r"\cite", r"\mathrm") if word in table + macros] == []


def test_faulty_latex_gets_one_warning(tmp_path, no_drawing, capsys):
    table, _, page = written(tmp_path, markup="tex", title="$x$ saves 5%")
    assert r"\$x\$ saves 5\%" in table
    assert capsys.readouterr().err.count("is printed as text, as its LaTeX has a bare %") == 1
    assert "a bare %" in page


def test_the_study_s_labels_reach_the_tables_that_it_did_not_ask_for(tmp_path, no_drawing):
    cells = grid(method=["wnaf", "sliding"], window=[3, 4, 5], table="timed")
    spec = {"markup": "tex", "labels": {"wnaf": "$w$-NAF", "P-256": "$E_1$", "window": "$w$"}}
    write_report(simulate(tmp_path, cells, spec=spec).study)
    assert "scalar-mul on $E_1$ & $w$-NAF" in (tmp_path / "tables" / "best-widths.tex").read_text()
    assert "$w$ & $w$-NAF" in (tmp_path / "tables" / "times.tex").read_text()
    assert OPEN_TEX not in (tmp_path / "report.html").read_text()


@pytest.mark.parametrize(
    ("markup", "texts"),
    [
        ("tex", {r"$\mathbb{F}_p$ & $w \leq 4$", r"\$5", "ours"}),
        ("text", {r"\$\mathbb F_p\$ \& \$w \le 4\$", r"\\$5", r"\$\ours\$"}),
    ],
)
def test_a_figure_sets_formulas_on_request_and_spells_out_unknown_ones(tmp_path, markup, texts):
    words = {"x_label": r"$\mathbb F_p$ \& $w \le 4$", "y_label": r"\$5", "labels": {"naf": r"$\ours$"}}
    keys = {"kind": "ratios", "x": "method", "cells": [0, 1], "markup": markup}
    figure = draw(chart_of(simulate(tmp_path, CELLS), View.of(view(CELLS) | keys | words)))
    assert texts <= {text.get_text() for text in figure.findobj(Text)}
