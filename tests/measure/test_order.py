"""A change to presentation alone, the order of a spec's lists too, times nothing anew."""

import copy
import json
import shutil

import pandas as pd
import pytest

import ecbench
from ecbench.analysis.result_files import write_results
from ecbench.analysis.study import analyse_folder
from ecbench.commands.bundle import pack
from ecbench.commands.report import redraw
from ecbench.errors import BadInputError
from ecbench.store import workspace
from ecbench.store.plan import read_plan

SPEC = {
    "title": "A title",
    "notes": ["A note"],
    "grid": [
        {"curve": ["P-192", "P-256"], "method": ["naf", "wnaf", "sliding"], "window": [3, 4]},
        {"operation": ["sign", "field-mul"], "backend": ["classical", "gmp", "ntl"]},
    ],
    "exclude": [{"method": "sliding", "window": 4}, {"backend": "ntl", "operation": "sign"}],
    "baseline": [{"method": ["naf", "sliding"]}, {"backend": "gmp"}],
    "controls": {"twin": {"backend": "classical"}, "planted": [{"backend": "ntl"}, {"method": "naf"}]},
    "claims": [
        {"id": "A", "of": {"curve": "P-256"}, "over": {"curve": "P-192"}, "range": [1, None]},
        {"id": "B", "of": {"window": 4}, "over": [{"window": 3}, {"backend": "gmp"}], "range": [0, 1]},
    ],
    "tables": [{"name": "t", "rows": "curve"}],
    "figures": [{"name": "f", "kind": "bars"}],
}


def mirrored(value):
    """With every list and mapping the other way round."""
    if isinstance(value, dict):
        return {key: value[key] if key == "range" else mirrored(value[key]) for key in reversed(value)}
    return [mirrored(item) for item in reversed(value)] if isinstance(value, list) else value


def by_values(plan):
    """The schedule, with each cell's values in place of its number."""

    def named(number):
        return plan["cells"][number] if number is not None and number < len(plan["cells"]) else number

    return {
        "blocks": [[list(map(named, block)) for block in group["blocks"]] for group in plan["groups"]],
        "paces": [group["paces"] for group in plan["groups"]],
        "controls": [control | {"of": named(control["of"])} for control in plan["controls"]],
        "calibration": [(named(number), plan["calibration"][number]) for number in plan["cell_order"]],
        "jobs": plan["jobs"],
        "hash": plan["hash"],
    }


CHANGES = {
    "entries": lambda spec: spec["grid"].reverse(),
    "axes": lambda spec: spec["grid"].insert(0, dict(reversed(spec["grid"].pop(0).items()))),
    "values": lambda spec: spec.update(grid=[mirrored(entry) for entry in spec["grid"]]),
    "claims": lambda spec: spec["claims"].reverse(),
    "filters": lambda spec: spec.update(mirrored({k: spec[k] for k in ("exclude", "baseline", "controls")})),
    "everything": lambda spec: spec.update(mirrored(spec)),
    "text": lambda spec: spec.update(title="Another", notes=[], description="More"),
    "table": lambda spec: spec["tables"][0].update(over={"curve": "P-192"}, labels={"naf": "NAF"}),
    "figure": lambda spec: spec["figures"].append({"name": "g", "kind": "ratios", "filter": {"window": 3}}),
    "claim": lambda spec: spec["claims"][0].update(id="C", says="So.", range=[2, 3], judge="each"),
}


@pytest.mark.parametrize("change", CHANGES)
def test_the_schedule_and_the_hash_stay(plan, change):
    spec = copy.deepcopy(SPEC)
    CHANGES[change](spec)
    assert json.dumps(spec) != json.dumps(SPEC)
    assert by_values(plan(json.dumps(spec))) == by_values(plan(json.dumps(SPEC)))


def test_the_cells_keep_the_order_of_the_spec(plan):
    for methods in (["naf", "binary", "wnaf"], ["wnaf", "naf", "binary"]):
        assert [cell["method"] for cell in plan(f"grid: {{method: {methods}}}")["cells"]] == methods


def test_of_equally_dear_tables_the_same_are_admitted(plan):
    # The scheme changes no cost, so all come in ties, and the time runs out somewhere among them.
    grid = {"operation": "public-keygen", "scheme": ["ecdsa", "gost"], "method": "window", "backend": "gmp"}
    for windows in ([17], [18], [19], [17, 18], [16, 17, 18]):
        spec = {"grid": grid | {"window": windows}}
        first, second = (plan(json.dumps(each)) for each in (spec, mirrored(spec)))
        assert first["hash"] == second["hash"]
        if len(first["skipped"]) % 2:
            return
    pytest.fail("no tie was split")


SMALL = {
    "grid": {
        "operation": ["field-add", "field-mul", "field-sqr"],
        "bits": 192,
        "curve": "P-192",
        "backend": "gmp",
    },
    "baseline": {"operation": "field-mul"},
}
ROTATED = SMALL | {"grid": SMALL["grid"] | {"operation": ["field-sqr", "field-add", "field-mul"]}}


def run(call, spec, out):
    (out / "study.yaml").write_text(json.dumps(spec))
    done = call("run", out / "study.yaml", "--effort", "quick", "--out", out)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def timed(call, tmp_path_factory):
    out = tmp_path_factory.mktemp("order")
    run(call, SMALL, out)
    write_results(ecbench.load(out / "study"))
    return out / "study"


@pytest.fixture
def reordered(call, timed, tmp_path):
    """Its plan.json is that of the reordered spec, and all its other files are those of the first."""
    shutil.copytree(timed, tmp_path / "study")
    assert "0 jobs timed" in run(call, ROTATED, tmp_path)
    return tmp_path / "study"


def samples(folder, leaving_out=-1):
    """By operation, and not by number."""
    study = ecbench.load(folder)
    frame = study.samples[study.samples["process"] != leaving_out].join(
        study.summary[["operation", "field_add", "field_mul"]], on="cell", how="inner"
    )
    return frame.drop(columns="cell").sort_values(["operation", "process", "round"], ignore_index=True)


def test_each_cell_gets_its_own_samples_from_the_raw_files(timed, reordered):
    assert ecbench.load(reordered).summary["operation"].tolist() == ROTATED["grid"]["operation"]
    pd.testing.assert_frame_equal(samples(reordered), samples(timed))


def test_each_cell_gets_its_own_samples_from_the_csv_files(timed, reordered):
    shutil.rmtree(reordered / "raw")
    pd.testing.assert_frame_equal(samples(reordered), samples(timed))
    write_results(ecbench.load(reordered))
    assert pd.read_csv(reordered / "summary.csv")["operation"].tolist() == ROTATED["grid"]["operation"]
    pd.testing.assert_frame_equal(samples(reordered), samples(timed))


def test_each_cell_gets_its_own_samples_from_a_bundle(timed, reordered, tmp_path):
    pack(reordered, tmp_path / "bundle.zip")
    shutil.unpack_archive(tmp_path / "bundle.zip", tmp_path / "unpacked")
    pd.testing.assert_frame_equal(samples(tmp_path / "unpacked/study"), samples(timed))


def test_a_drawing_of_the_other_order_is_drawn_over(timed, reordered, tmp_path, monkeypatch):
    monkeypatch.setattr("ecbench.report.pages.folder.write_report", lambda *_: None)
    drawing = tmp_path / "drawn/study"
    shutil.copytree(timed, drawing, ignore=shutil.ignore_patterns("raw"))
    redraw(reordered, drawing.parent)
    assert pd.read_csv(drawing / "summary.csv")["operation"].tolist() == ROTATED["grid"]["operation"]
    pd.testing.assert_frame_equal(samples(drawing), samples(timed))


def test_the_samples_of_another_cpu_follow_the_order_too(call, timed, tmp_path):
    def other_cpu(folder):
        _, other = analyse_folder(folder, read_plan(folder / "plan.json"))
        return other.summary.set_index("operation")["time_ns"].to_dict()

    folder = shutil.copytree(timed, tmp_path / "study")
    for path in folder.glob("raw/*/g0-p0[01].json"):
        raw = json.loads(path.read_text())
        raw["ecbench"]["machine"]["cpu"] = "Another"
        path.write_text(json.dumps(raw))
    for study in analyse_folder(folder, read_plan(folder / "plan.json")):
        write_results(study)
    before = other_cpu(folder)
    run(call, ROTATED, tmp_path)
    assert other_cpu(folder) == before
    shutil.rmtree(folder / "raw")
    assert other_cpu(folder) == before


def test_jobs_that_ran_under_either_order_join(call, timed, reordered):
    for lost in ("plan.json", "g0-p04.json"):
        next(reordered.glob(f"raw/*/{lost}")).unlink()
    assert "1 jobs timed" in run(call, ROTATED, reordered.parent)
    pd.testing.assert_frame_equal(samples(reordered, leaving_out=4), samples(timed, leaving_out=4))


def test_the_jobs_plan_keeps_its_order(timed, reordered):
    workspace.prepare(reordered, json.loads((reordered / "plan.json").read_text()))
    stored = json.loads(next(reordered.glob("raw/*/plan.json")).read_text())
    assert stored["cells"] == json.loads((timed / "plan.json").read_text())["cells"]


def test_an_order_that_is_none_is_refused(reordered):
    shutil.rmtree(reordered / "raw")
    manifest = json.loads((reordered / "manifest.json").read_text())
    (reordered / "manifest.json").write_text(json.dumps(manifest | {"cell_order": [0, 0, 1]}))
    with pytest.raises(BadInputError, match=r"manifest\.json.*cell_order"):
        ecbench.load(reordered)
