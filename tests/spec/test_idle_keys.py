"""A key of a table or figure that its other keys leave with nothing to do gets a note."""

import pytest

SPEC = """
grid: {method: [naf, wnaf], isa: portable}
published: {unit: ms, axes: [method], rows: [[naf, 2]]}
claims: [{id: A, of: {method: wnaf}, over: {method: naf}, range: [0, 1]}]
"""


def remarks(planner, more):
    return [said for said in planner.plan(SPEC + more)["remarks"] if "ECBENCH" not in said]


@pytest.mark.parametrize(
    ("entry", "remark"),
    [
        ("value: time, over: {method: naf}", "over is ignored"),
        ("value: [ratio, table-bytes], unit: ms", "unit is ignored"),
        ("value: predicted, published: true", "published is ignored"),
        ("rows: method, split: [curve, batch]", "split names batch, which applies to none"),
        ("kind: bars, hue: nonce", "hue names nonce, which applies to none"),
        ("kind: bars, value: speedup-range", "speedup-range draws each cell by itself"),
        ("kind: ratios, x: method, y: curve", "y is ignored beside x"),
        ("kind: pareto, x: method", "x is ignored"),
        ("kind: pareto, y: method", "y is ignored"),
        ("kind: heatmap, y: method, hue: curve", "hue is ignored"),
        ("kind: bars, digits: 2", "digits is ignored"),
        ("kind: heatmap, point_labels: method", "the axes in point_labels are ignored"),
        ("kind: pareto, point_labels: [method, nonce]", "point_labels names nonce, which applies to none"),
        ("kind: width, order: {window: [5, 4]}", "the order of window is ignored, as it is drawn to scale"),
        ("order: {method: binary}", "the order of method is ignored, as none of its cells"),
    ],
)
def test_an_idle_key_is_named(planner, entry, remark):
    kind = "figure" if "kind" in entry else "table"
    (said,) = remarks(planner, f"{kind}s: [{{name: v, {entry}}}]")
    assert said.startswith(f'{kind} "v", {remark}')


def test_keys_that_take_effect_get_no_note(planner):
    views = """
tables: [{name: t, value: [time, ratio-range], over: {method: naf}, unit: ms, published: true, rows: window}]
figures:
  - {name: a, kind: heatmap, x: window, y: method, value: table-build, unit: us}
  - {name: b, kind: distribution, y: method, hue: curve, value: excess, published: true}
  - {name: c, kind: bars, point_labels: true, digits: 2, order: {method: [binary, wnaf], window: null}}
"""
    assert remarks(planner, views) == []


def test_a_published_row_that_is_given_twice_is_counted(planner):
    plan = planner.plan(SPEC.replace("[naf, 2]", "[naf, 2], [wnaf, 2], [NAF, 3]"))
    assert "published: a later row with the same values overrules 1 of the rows" in plan["remarks"]
