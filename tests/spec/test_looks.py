"""The keys that say how tables and figures look."""

import json

import jsonschema
import pytest
import yaml

GRID = "grid: {method: [naf, wnaf]}\n"
SPEC = r"""
style: {venue: lncs, font: Some Font, rc: {font.size: 9, axes.grid: true, lines.dashed_pattern: [2, 1]}}
markup: tex
labels: {wnaf: '$w$-NAF'}
figures:
  - name: f
    kind: bars
    markup: text
    order: {method: [wnaf, naf], window: [5, 2..4, null]}
    digits: 2
    legend_note: false
    x_label: ''
    y_label: '$\mu$s'
    point_labels: true
    width: 12.7cm
"""


def test_the_plan_carries_them_and_the_schema_knows_them(planner):
    plan = planner.plan(GRID + SPEC)
    rc = {"font.size": "9", "axes.grid": "true", "lines.dashed_pattern": ["2", "1"]}
    assert plan["spec"]["style"] == {"venue": "lncs", "font": "Some Font", "rc": rc}
    assert (plan["spec"]["markup"], plan["spec"]["labels"]) == ("tex", {"wnaf": "$w$-NAF"})
    (given,) = yaml.safe_load(SPEC)["figures"]
    read = {"width": pytest.approx(5), "order": {"method": ["wnaf", "naf"], "window": [5, 2, 3, 4, None]}}
    assert {key: plan["figures"][0][key] for key in given} == given | read
    jsonschema.validate(yaml.safe_load(GRID + SPEC), json.loads(planner.output("schema")))


def test_a_paper_may_hold_them_and_they_time_nothing_anew(planner):
    planner.write("paper.yaml", SPEC)
    plan = planner.plan(GRID + "paper: paper.yaml")
    assert (plan["spec"]["style"]["venue"], plan["spec"]["labels"]) == ("lncs", {"wnaf": "$w$-NAF"})
    assert plan["hash"] == planner.plan(GRID)["hash"]


def test_a_width_is_a_name_or_a_length(planner):
    widths = {
        "One Column": "one-column",
        "3.5in": 3.5,
        "127 mm": 5,
        "216.81pt": 3,
        "3cm": 3 / 2.54,
        "30mm": 3 / 2.54,
    }
    figures = [{"name": f"f{n}", "kind": "bars", "width": width} for n, width in enumerate(widths)]
    plan = planner.plan(GRID + f"figures: {json.dumps(figures)}")
    assert [figure["width"] for figure in plan["figures"]] == pytest.approx(list(widths.values()))


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ("width: 12", "is no width; give one-column, two-column, or a length in cm"),
        ("width: -4cm", "is no width"),
        ("width: 1.2.3cm", "is not a number"),
        ("width: 2pt", "outside the limits 3cm to 60cm"),
        ("width: one-colum", "one-column"),
        ("digits: 0", "outside the limits 1..9"),
        ("markup: html", "text, tex"),
        ("order: {method: [nope]}", "nope"),
        ("order: {methd: [naf]}", "method"),
        ("point_labels: windw", "window"),
    ],
)
def test_a_wrong_value_is_refused(planner, keys, words):
    assert words in planner.refusal(GRID + f"figures: [{{name: f, kind: bars, {keys}}}]")


def test_a_wrong_style_is_refused_and_an_idle_label_named(planner):
    said = planner.refusal(GRID + "style: {venue: springer, rc: {font: {size: 9}}}")
    assert all(words in said for words in ("lncs, iacr, ieee, acm", "style.rc.font"))
    assert "labels: no cell has binary" in planner.plan(GRID + "labels: {binary: B}")["remarks"]
