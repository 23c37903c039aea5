"""A spec as people type or save it gives the clean file's plan."""

import pytest

CLEAN = """\
grid:
  curve: [P-256, P-384]
  coordinates: modified-jacobian
  window: [4, 10]
  word_size: 64
inputs: {range: upper-half, seed: 10}
"""

VARIANTS = {
    "byte-order mark": "\ufeff" + CLEAN,
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "upper case": CLEAN.upper(),
    "underscores": CLEAN.replace("-", "_"),
    "hyphens": CLEAN.replace("_", "-"),
    "aliases": CLEAN.replace("P-256", "secp256r1").replace("P-384", "p384"),
    "object identifier": CLEAN.replace("P-256", "1.2.840.10045.3.1.7"),
    "quoted numbers": CLEAN.replace("10", '"10"').replace("64", "'64'"),
    "leading zeros": CLEAN.replace("10", "010"),
    "hexadecimal": CLEAN.replace("10", "0xA"),
    "ranges": CLEAN.replace("[4, 10]", "[4 .. 4, 010..10]"),
    "comments": "# крива, 曲线, منحنى\n" + CLEAN.replace("64\n", "64 # слово\n"),
    "document markers": f"%YAML 1.2\n---\n{CLEAN}...\n",
    "merge keys": "anchors: [&a {word_size: 64, Window: 2}, &b {word_size: 32}]\n"
    + CLEAN.replace("word_size: 64", "<<: [*a, *b]"),
    "json": '{"grid": [{"curve": ["P-256", "P-384"], "coordinates": "modified-jacobian", "window": [4, 10]}],'
    ' "inputs": {"range": "upper-half", "seed": 10}}',
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_same_plan(planner, variant):
    clean, typed = planner.plan(CLEAN), planner.plan(VARIANTS[variant])
    assert [cell["window"] for cell in typed["cells"]] == [4, 10, 4, 10]
    assert typed["inputs"] == {"range": "upper-half", "seed": 10}
    assert (typed["cells"], typed["hash"]) == (clean["cells"], clean["hash"])


def test_odd_text_stays_text(planner):
    plan = planner.plan("""{name: "=it's $HOME <50%> \\"é\\"", title: 010, grid: {}}""")
    assert (plan["name"], plan["title"]) == ('=it\'s $HOME <50%> "é"', "010")


def test_labels_are_keyed_as_the_grid_may_be(planner):
    plan = planner.plan(CLEAN + "tables: {name: t, labels: {secp256r1: A, 010: B, Word-Size: C, WNAF: D}}")
    assert plan["tables"][0]["labels"] == {"P-256": "A", "10": "B", "word_size": "C", "wnaf": "D"}
