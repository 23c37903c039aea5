"""Baselines, claims, tables and the paper file."""

import pytest


def baselines(planner, spec, *axes):
    """Each cell's values on the axes, with those of its baselines."""
    plan = planner.plan(spec)
    names = [" ".join(str(cell[axis]) for axis in axes if cell[axis] is not None) for cell in plan["cells"]]
    return {names[of]: [names[number] for number in over] for of, over in enumerate(plan["baselines"])}


def test_without_a_baseline_it_is_the_first_cell_of_the_curve_and_operation(planner):
    spec = "grid: {operation: [field-mul, field-sqr], curve: [P-192, P-256], backend: [ntl, gmp]}"
    assert planner.plan(spec)["baselines"] == [[0], [0], [2], [2], [4], [4], [6], [6]]


def test_an_axis_that_is_empty_in_either_cell_does_not_count(planner):
    spec = "grid: {method: [naf, sliding, wnaf], window: 3..4}\nbaseline: {method: wnaf}"
    assert baselines(planner, spec, "method", "window") == {
        "naf": ["wnaf 3", "wnaf 4"],
        "sliding 3": ["wnaf 3"],
        "sliding 4": ["wnaf 4"],
        "wnaf 3": ["wnaf 3"],
        "wnaf 4": ["wnaf 4"],
    }


@pytest.mark.parametrize("baseline", ["curve: P-192", "bits: 192"])
def test_bits_follows_curve(planner, baseline):
    assert planner.plan(f"grid: {{curve: [P-192, P-521]}}\nbaseline: {{{baseline}}}")["baselines"] == [
        [0],
        [0],
    ]


def test_a_default_does_not_keep_word_sizes_apart(planner):
    spec = "grid: {backend: [montgomery, dcf], word_size: [64, 32]}\nbaseline: {word_size: 64}"
    assert planner.plan(spec)["baselines"] == [[0], [0], [2], [2]]


def test_a_stated_value_does_keep_them_apart(planner):
    spec = "grid: {backend: dcf, word_size: [64, 32], limb_bits: [56, 28]}\nbaseline: {word_size: 64}"
    assert planner.plan(spec)["baselines"] == [[0], []]


def test_a_strict_match_is_preferred(planner):
    spec = """
grid: [{backend: dcf, method: [naf, binary]}, {backend: dcf, method: naf, limb_bits: 56}]
baseline: {method: naf}
"""
    assert planner.plan(spec)["baselines"] == [[0], [0], [2]]


def test_the_index_agrees_with_the_rule_applied_to_every_pair(planner):
    plan = planner.plan("""
grid:
  operation: [field-inv, scalar-mul, verify]
  curve: [P-192, P-224]
  method: [naf, wnaf, lim-lee]
  joint: [separate, jsf, interleaved-wnaf]
  window: 3..4
  table: [timed, untimed]
  backend: [gmp, ntl]
baseline: [{backend: gmp, method: [naf, lim-lee]}, {operation: field-inv}]
""")
    cells = plan["cells"]

    def fits(cell, other, stated):
        return all(
            other[axis] in stated[axis]
            if axis in stated
            else None in (value, other[axis]) or value == other[axis]
            for axis, value in cell.items()
        )

    alternatives = plan["spec"]["baseline"]
    expected = [
        [number for number, other in enumerate(cells) if any(fits(cell, other, s) for s in alternatives)]
        for cell in cells
    ]
    assert len(cells) == 96
    assert plan["baselines"] == expected


GRID = "grid: {method: [binary, naf, wnaf], window: 3..4}\n"


@pytest.mark.parametrize(
    ("of", "over", "pairs"),
    [
        ("{method: wnaf}", "{method: [binary, naf]}", {2: [0, 1], 3: [0, 1]}),
        ("{window: 4}", "{window: 2..10}", {3: [2, 3]}),
        ("{}", "{method: naf}", {0: [1], 2: [1], 3: [1]}),
        ("[{window: null, method: binary}, {window: 3}]", "{window: 4}", {2: [3]}),
        ("{window: [4, null]}", "{method: wnaf, window: 3}", {0: [2], 1: [2], 3: [2]}),
        ("{method: ladder}", "{method: naf}", {}),
    ],
)
def test_a_claims_pairs(planner, of, over, pairs):
    plan = planner.plan(f"{GRID}claims: [{{id: A, of: {of}, over: {over}, range: [null, 1.5]}}]")
    (claim,) = plan["claims"]
    assert {pair["of"]: pair["over"] for pair in claim["pairs"]} == pairs
    assert (claim["range"], claim["judge"]) == ([None, 1.5], "mean")


def test_a_claim_may_have_no_cells(planner):
    (claim,) = planner.plan(GRID + "claims: {id: 9, says: Perhaps, note: Not testable}")["claims"]
    assert (claim["id"], claim["pairs"], claim["range"]) == ("9", [], [None, None])


def test_tables_and_figures(planner):
    plan = planner.plan(
        GRID
        + """
tables: [{name: all, rows: Method, unit: µs, labels: {wnaf: "=w <NAF>"}}]
figures: [{name: gain, kind: Bars, x: window, filter: {method: [naf, wnaf]}, over: {method: naf}}]
"""
    )
    (table,), (figure,) = plan["tables"], plan["figures"]
    assert (table["cells"], table["rows"], table["value"]) == ([0, 1, 2, 3], ["method"], ["time"])
    assert (table["unit"], table["labels"]) == ("us", {"wnaf": "=w <NAF>"})
    assert "pairs" not in table
    assert (figure["kind"], figure["value"], figure["cells"]) == ("bars", ["ratio"], [1, 2, 3])
    assert figure["pairs"] == [{"of": number, "over": [1]} for number in (1, 2, 3)]


def test_the_paper_is_merged_in(planner):
    paper = """
title: Theirs
citation: A. Author
claims: [{id: A}]
published: {unit: ms, axes: [curve, window], rows: [[p256, 03, 1.5], [secp384r1, null, 2]]}
"""
    planner.write("paper.yaml", paper)
    plan = planner.plan(GRID + "paper: paper.yaml\ntitle: Ours\nclaims: [{id: B}]")
    assert (plan["title"], plan["citation"]) == ("Ours", "A. Author")
    assert [claim["id"] for claim in plan["claims"]] == ["A", "B"]
    assert plan["published"]["rows"] == [
        {"curve": "P-256", "window": 3, "time_ns": 1.5e6},
        {"curve": "P-384", "window": None, "time_ns": 2e6},
    ]
    assert plan["sources"]["paper.yaml"] == paper
    assert 'a second entry with id "A"' in planner.refusal(GRID + "paper: paper.yaml\nclaims: [{id: A}]")


def test_controls(planner):
    plan = planner.plan("""
grid: {backend: [gmp, classical]}
controls: {twin: {backend: classical}, planted: {backend: gmp}}
""")
    wanted = {(c["kind"], c["of"]) for c in plan["controls"] if c["kind"] in ("twin", "planted")}
    assert wanted == {("twin", 1), ("planted", 0)}
