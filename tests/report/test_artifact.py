"""A bundle as a reviewer meets it: its README, `ecbench.load` and `rerun`."""

import json
import re
import shlex
import shutil
import zipfile
from pathlib import Path

import pandas as pd
import pytest

import ecbench
from ecbench.analysis.repetition import repeated_ratios, repeated_verdicts
from ecbench.analysis.result_files import write_results
from ecbench.commands import cli, rerun
from ecbench.commands.bundle import pack
from ecbench.errors import BadInputError
from ecbench.execution import kernel as kernel_calls
from ecbench.report.screens.repetition import print_repetition
from ecbench.store import bundle
from ecbench.store.plan import read_plan, study_folders
from ecbench.store.sources import spec_file
from report.support import simulate
from simulator import cell, grid, make_claim, make_plan, write_study

CHECKOUT = Path(__file__).parents[2]
RELEASED = CHECKOUT / "tests/promises/results/windows.ecbench.zip"
STARTS = CHECKOUT / "workflow/ecbench/commands/starts"
CELLS = grid(method=["naf", "binary"])


def bundled(tmp_path, *plans):
    for plan in plans:
        write_study(tmp_path / "results" / plan["name"], plan)
    pack(tmp_path / "results", archive := tmp_path / "paper.ecbench.zip")
    return archive


def with_spec(text, **files):
    """A simulated plan whose sources are real."""
    return make_plan(CELLS, rounds=4, sources={"simulated.yaml": text} | files)


@pytest.fixture
def planned(kernel, monkeypatch, tmp_path):
    """Gives the plans that `rerun` would time, by their folders."""
    monkeypatch.chdir(tmp_path)

    def planned(source, effort=None, out=None, trust=False):
        plans = {}
        monkeypatch.setattr(rerun, "run_studies", lambda studies, *_, **__: plans.update(studies))
        rerun.rerun_bundle(source, effort, out, trust, in_full=False)
        return plans

    return planned


def test_load_opens_a_bundle_and_asks_which_of_several_studies(tmp_path):
    archive = bundled(tmp_path, *(make_plan(grid(method=["naf", m]), name=m, rounds=4) for m in ("a", "b")))
    study = ecbench.load(archive, study="b")
    assert study.folder == archive / "b"
    pd.testing.assert_frame_equal(study.summary, ecbench.load(tmp_path / "results", study="b").summary)
    assert study.summary["method"].tolist() == ["naf", "b"]
    for name in (None, "c"):
        with pytest.raises(BadInputError, match=r"paper\.ecbench\.zip has .* one of 'a', 'b'"):
            ecbench.load(archive, study=name)
    assert len(ecbench.load(str(RELEASED)).summary) == 24


def test_the_readme_has_the_versions_and_names_the_code(tmp_path):
    plugin = {"name": "mine", "entry": {"library": "m.so"}, "loads": {}, "notice": "It runs m.so"}
    claims = [make_claim(CELLS, {"method": "binary"}, {"method": "naf"}, [0.1, 10])]
    spec = {"plugins": [plugin["entry"]]}
    plan = make_plan(CELLS, rounds=4, claims=claims, title="<b>\n# x", plugins=[plugin], spec=spec)
    text = zipfile.ZipFile(bundled(tmp_path, plan)).read("README.md").decode()
    for words in (
        *("ecbench 0.1.0, commit 0000000", "GNU 12.2.0 -O2", "gmp 6.2.1", f"pandas {pd.__version__}"),
        *("1 claim: 1 supported", "simulated/sources/simulated.yaml", r"\<b\> \# x"),
        *("--out again --trust\n", "It runs m.so", "Not in the bundle: the libraries of mine"),
    ):
        assert words in text


def test_the_readmes_commands_rerun_a_study(kernel, tmp_path, monkeypatch, capfd, no_drawing):
    """The stored samples are simulated, and say that an inverse is ten times as fast as a sum."""
    (spec := tmp_path / "tiny.yaml").write_text("""
grid: {operation: [field-add, field-inv], backend: gmp}
baseline: &sum {operation: field-add}
claims:
  - {id: A, says: Inverting is slower., of: {operation: field-inv}, over: *sum, range: [1, null]}
  - {id: B, says: It takes time., of: {operation: field-inv}, over: *sum, range: [0.01, null]}
""")
    write_study(tmp_path / "tiny", kernel_calls.plan(spec, "quick"), times=[1000, 100])
    pack(tmp_path / "tiny", tmp_path / "tiny.zip")
    spec.unlink()
    shutil.unpack_archive(tmp_path / "tiny.zip", tmp_path / "unzipped")
    monkeypatch.chdir(tmp_path / "unzipped")
    for line in re.findall(r"^ecbench (\w+ \. .*)", Path("README.md").read_text(), re.M):
        cli.app(shlex.split(line), standalone_mode=False)
    said = " ".join(capfd.readouterr().out.split())
    assert "2 verdicts: 1 held; 1 reversed." in said
    assert re.search(r"A: Inverting is slower\. reversed contradicted 0\.\d+ \[.*?\] supported \d", said)
    assert re.search("1 ratio of a cell's time over its baseline's: 0 held, [^;]*; 1 reversed", said)
    assert Path("drawn/index.html").is_file()
    assert Path("results/comparison/report.html").is_file()
    assert ecbench.load("again/tiny").manifest["effort"] == "quick"


def test_a_bundle_of_the_release_is_planned_with_all_its_cells(planned):
    ((folder, plan),) = planned(RELEASED).items()
    stored = ecbench.load(RELEASED).plan
    assert (folder, plan["effort"]) == (Path("results/rerun-windows/windows"), "quick")
    axes = [axis for axis in stored["axes"] if axis != "isa"]
    assert [[c[axis] for axis in axes] for c in plan["cells"]] == [
        [c[a] for a in axes] for c in stored["cells"]
    ]
    assert [claim["pairs"] for claim in plan["claims"]] == [claim["pairs"] for claim in stored["claims"]]
    assert planned(RELEASED, "full", Path("o"))[Path("o/windows")]["effort"] == "full"


@pytest.mark.parametrize("name", ["papers", "own-code"])
def test_the_spec_is_told_from_the_other_sources(name):
    with bundle.opened(CHECKOUT / f"results/reference/{name}.ecbench.zip") as folder:
        for study in study_folders(folder):
            path = study / spec_file(read_plan(study / "plan.json"))
            assert path.name == f"{study.name}.yaml"
            assert "\ngrid:" in path.read_text()


def test_files_from_anywhere_on_the_authors_machine_are_found_in_the_bundle(planned, tmp_path):
    author = tmp_path / "author"
    shutil.copytree(STARTS / "curve", author / "curves")
    shutil.copytree(STARTS / "formula", author / "specs")
    (author / "paper.yaml").write_text("title: From above\n")
    (spec := author / "specs/mine").write_text(f"""
paper: ../paper.yaml
curves: {author}/curves/curve.yaml
formulas: formulas.yaml
grid: [{{curve: my-curve}}, {{double_formula: dbl-mine}}]
""")
    archive = bundled(tmp_path, stored := kernel_calls.plan(spec, "quick"))
    shutil.rmtree(author)
    (plan,) = planned(archive).values()
    assert (plan["title"], plan["hash"]) == ("From above", stored["hash"])


@pytest.mark.parametrize("key", ["plugins", "Plug-ins", '"plug\\x69ns"'])
def test_without_trust_no_code_runs_whatever_the_stored_plan_says(planned, tmp_path, monkeypatch, key):
    monkeypatch.setenv("ECBENCH_CACHE_DIR", str(cache := tmp_path / "cache"))
    text = f"{key}: [{{name: mine, sources: mine.c}}]\ngrid: {{backend: mine}}\n"
    archive = bundled(tmp_path, with_spec(text, **{"mine.c": "#error the compiler has read this\n"}))
    with pytest.raises(
        BadInputError, match=r"(?s)zip/simulated/sources/simulated\.yaml .*mine\.c.*add --trust"
    ):
        planned(archive)
    assert not cache.exists()
    with pytest.raises(BadInputError, match="the compiler has read this"):
        planned(archive, trust=True)


def test_a_rerun_is_not_made_of_the_stored_samples(planned, tmp_path):
    archive = bundled(tmp_path, with_spec("grid: {}"))
    write_results(ecbench.load(tmp_path / "results/simulated"))
    with pytest.raises(BadInputError, match="holds the bundle's own samples"):
        planned(archive, out=tmp_path / "results")
    with pytest.raises(BadInputError, match=r"simulated\.yaml is missing; give an archive"):
        planned(tmp_path / "results")


def test_each_outcome_of_a_ratio_and_of_a_verdict(tmp_path, capsys):
    methods = ["naf", "same", "more", "opposite", "level", "absent"]

    def run(name, times, **keys):
        cells = grid(method=methods[: len(times)])
        claims = [
            make_claim(cells, {"method": m}, {"method": "naf"}, [1, None], id=m) | {"of": [{"method": [m]}]}
            for m in methods[1:]
        ]
        return simulate(tmp_path / name, cells, times, claims=claims, **keys).study

    stored = run("stored", [100, 150, 150, 150, 150, 150])
    here = run(
        "here", [300, 450, 600, 200, 300], skipped=[cell(method="absent") | {"reason": "not installed"}]
    )
    assert [each.outcome for each in repeated_ratios(stored, here)] == [
        "held",
        "same way",
        "reversed",
        "moved",
    ]
    outcomes = [each.outcome for each in repeated_verdicts(stored, here)]
    assert outcomes == ["held", "held", "reversed", "undecided", "untested"]
    print_repetition(stored, here, in_full=False)
    said = " ".join(capsys.readouterr().out.split())
    assert "absent: A simulated claim. (not installed)" in said
    assert re.search("Not compared: 1 ratio, .* Skipped here: not installed", said)


def test_a_ratio_over_other_rivals_is_not_compared(tmp_path):
    def run(name, backends):
        cells = grid(backend=backends)
        return simulate(tmp_path / name, cells, baseline={"backend": ["a", "b"]}).study

    stored = run("stored", ["ours", "a", "b"])
    assert len(list(repeated_ratios(stored, run("same", ["b", "a", "ours"])))) == 2
    assert list(repeated_ratios(stored, run("fewer", ["ours", "a"]))) == []


def test_a_damaged_plan_is_bad_input(planned, tmp_path):
    shutil.unpack_archive(RELEASED, tmp_path / "unzipped")
    path = tmp_path / "unzipped/windows/plan.json"
    path.write_text(json.dumps(read_plan(path) | {"sources": {}}))
    with pytest.raises(BadInputError, match=r"plan\.json: damaged"):
        planned(tmp_path / "unzipped")
