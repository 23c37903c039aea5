"""The commands that time nothing."""

import json
import os
import re
import signal
import subprocess
import sys

import pytest

import simulator
from ecbench import locations


@pytest.fixture
def spec(tmp_path):
    (path := tmp_path / "-my $pec.yaml").write_text("grid: {method: [naf, binary], backend: gmp}\n")
    return path


def test_plan_gives_the_kernels_json(command, kernel, spec):
    done = command("plan", "--json", "--effort", "Quick", "--", spec.name, cwd=spec.parent)
    plan = json.loads(done.stdout)
    assert ([cell["method"] for cell in plan["cells"]], plan["effort"]) == (["naf", "binary"], "quick")


@pytest.mark.parametrize(("name", "words"), [("plan", "  naf\n  binary\n"), ("list", "double and add")])
def test_long_reaches_the_kernel(command, kernel, spec, name, words):
    given = [spec] if name == "plan" else []
    options = {"env": os.environ | {"ECBENCH_KERNEL": str(kernel)}}
    assert words in command(name, "--long", *given, **options).stdout
    assert words not in command(name, *given, **options).stdout


def test_the_command_line_starts_without_the_large_libraries():
    code = "import sys, ecbench.commands.cli, ecbench.commands.run; print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert not {"numpy", "pandas", "matplotlib", "snakemake"} & set(modules.split())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["reproduce", "babenco"], "babenko"),
        (["run", "absent.yaml"], "absent.yaml"),
        (["run", "good.yaml", "bad.yaml"], "jacobian"),
        (["run", "good.yaml", "twin/good.yaml"], "an earlier spec has the name 'good'"),
        (["run", "good.yaml", "--out", "bad.yaml"], "bad.yaml/good: Not a directory"),
        (["run", "good.yaml", "--profile", "slrum"], "give slurm"),
        (["compare", "a", "b", "--fail-above", "-1"], "--fail-above"),
    ],
)
def test_bad_input_exits_2_before_anything_is_timed(command, kernel, tmp_path, arguments, message):
    (tmp_path / "twin").mkdir()
    for name in ("good.yaml", "twin/good.yaml"):
        (tmp_path / name).write_text("grid: {backend: gmp}\n")
    (tmp_path / "bad.yaml").write_text("grid: {coordinates: jacobean}\n")
    done = command(*arguments, cwd=tmp_path)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr
    assert not (tmp_path / "results").exists()


def drawn_files(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.suffix != ".json")
    return {str(path.relative_to(folder)): path.read_bytes() for path in files if "sources" not in path.parts}


def test_report_draws_the_same_bytes_from_a_bundle_and_needs_no_kernel(command, tmp_path):
    plan = simulator.make_plan(simulator.grid(method=["naf", "binary"]), rounds=8)
    simulator.write_study(tmp_path / "board/simulated", plan)
    options = {"cwd": tmp_path, "env": os.environ | {"ECBENCH_KERNEL": str(tmp_path / "absent")}}
    assert command("report", "board", **options).returncode == 0
    assert command("bundle", "board", **options).stdout == "board.ecbench.zip\n"
    assert command("report", "board.ecbench.zip", **options).returncode == 0
    drawn = drawn_files(tmp_path / "board")
    assert {"index.html", "simulated/report.html", "simulated/summary.csv"} <= drawn.keys()
    assert drawn_files(tmp_path / "board.ecbench") == drawn


def test_the_version_needs_no_kernel_and_the_launcher_no_set_up(command):
    done = command("--version", env=os.environ | {"ECBENCH_KERNEL": "absent"})
    assert re.fullmatch(r"ecbench \d+\.\d+\.\d+\n", done.stdout)
    launched = subprocess.run([locations.LAUNCHER, "--version"], capture_output=True, text=True, check=True)
    assert (launched.stdout, launched.stderr) == (done.stdout, "")


def test_a_variable_that_does_nothing_is_named(command, kernel):
    done = command("schema", env=os.environ | {"ECBENCH_KERNEL": str(kernel), "ECBENCH_CMAKE_FLAGS": "-DX=1"})
    assert "warning: ECBENCH_CMAKE_FLAGS does nothing" in done.stderr


def test_ctrl_c_while_python_starts_exits_130(command):
    def press_while_held_back():
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        signal.raise_signal(signal.SIGINT)

    done = command("--help", preexec_fn=press_while_held_back)
    assert (done.returncode, done.stdout, done.stderr) == (130, "", "")


def test_ctrl_c_while_a_library_loads_exits_130(command, tmp_path):
    (tmp_path / "typer.py").write_text("try: raise KeyboardInterrupt\nfinally: raise ImportError")
    done = command("--help", cwd=tmp_path)
    assert (done.returncode, done.stderr) == (130, "")
