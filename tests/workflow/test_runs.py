"""A small spec through the real workflow and kernel, with what can befall a long run."""

import json
import os
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

import ecbench
from ecbench import locations

SPEC = """
name: "it's $a {1} [*]"
title: %s
grid: {curve: P-192, backend: gmp, method: [naf, binary]}
claims:
  - {id: C, says: Slower., of: {method: binary}, over: {method: naf}, range: [%s, null]}
"""
# Stands in for the kernel: counts the jobs, and runs the shell line in `mishap` before each.
WRAPPER = """#!/bin/bash
here={place}
if [[ $1 == measure ]]; then
  echo "$$" >>"$here/started"
  done=$(find raw -name 'g*.json' | wc -l)
  source "$here/mishap"
fi
exec {kernel} "$@"
"""


class Bench:
    def __init__(self, place: Path, kernel: Path):
        self.place, self.spec = place, place / "spec.yaml"
        self.out = place / 'out "{x}" $HOME'
        self.folder = self.out / "it's $a {1} [*]"
        self.spec.write_text(SPEC % ("First", 0.1))
        wrapper = place / "kernel"
        wrapper.write_text(WRAPPER.format(place=shlex.quote(str(place)), kernel=shlex.quote(str(kernel))))
        wrapper.chmod(0o755)
        self.options = {"env": os.environ | {"ECBENCH_KERNEL": str(wrapper)}, "cwd": place}
        self.arguments = ["run", self.spec, "--effort", "quick", "--out", self.out]

    def arrange(self, mishap=""):
        (self.place / "mishap").write_text(mishap)
        (self.place / "started").write_text("")

    def started(self):
        return [int(pid) for pid in (self.place / "started").read_text().split()]

    def raw(self):
        return {path: path.read_bytes() for path in self.folder.glob("raw/*/g*.json")}

    def start_and_stall(self, after):
        """Returns once the job that follows `after` finished ones has begun; that job never ends."""
        self.arrange(f'if ((done == {after})); then touch "$here/stalled"; exec sleep 600; fi')
        (stalled := self.place / "stalled").unlink(missing_ok=True)
        run = subprocess.Popen(
            [sys.executable, "-m", "ecbench", *self.arguments],
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
            **self.options,
        )
        wait_until(lambda: stalled.exists() or run.poll() is not None)
        assert run.poll() is None, run.stderr.read()
        return run


def wait_until(condition):
    deadline = time.monotonic() + 300
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.fixture(scope="module")
def bench(tmp_path_factory, kernel):
    return Bench(tmp_path_factory.mktemp("runs"), kernel)


def press_ctrl_c(bench, command):
    run = bench.start_and_stall(after=1)
    second = command(*bench.arguments, **bench.options)
    assert second.returncode == 2
    assert "another run is using this folder" in second.stderr
    os.killpg(run.pid, signal.SIGINT)
    said = run.communicate(timeout=120)[1]
    assert run.returncode == 130
    assert "Finished jobs are kept" in said
    assert "Traceback" not in said


def kill(bench):
    run = bench.start_and_stall(after=2)
    job = psutil.Process(bench.started()[-1])
    snakemake = job.parent()
    run.kill()
    run.communicate(timeout=120)
    wait_until(lambda: has_ended(snakemake))
    job.kill()


def fill_the_disk(bench, command):
    """A limit on the size of files makes the kernel's write fail half-way, as a full disk does."""
    bench.arrange("if ((done == 3)); then trap '' XFSZ; ulimit -f 4; fi")
    done = command(*bench.arguments, **bench.options)
    assert done.returncode == 1
    assert "File too large" in done.stderr
    assert "Once there is room" in done.stderr


@pytest.fixture(scope="module")
def completed(bench, command):
    """The raw files after each mishap, and the run that then completed the study."""
    kept = []
    for mishap in (press_ctrl_c, lambda bench, _: kill(bench), fill_the_disk):
        mishap(bench, command)
        kept.append(bench.raw())
    bench.arrange()
    return kept, command(*bench.arguments, **bench.options), len(bench.started())


def test_ctrl_c_a_kill_and_a_full_disk_lose_no_finished_job(bench, completed):
    kept, done, timed = completed
    assert done.returncode == 0, done.stderr
    assert [len(files) for files in kept] == [1, 2, 3]
    assert all(files.items() <= bench.raw().items() for files in kept)
    assert timed == len(json.loads((bench.folder / "plan.json").read_text())["jobs"]) - 3
    assert "supported" in done.stdout
    assert (bench.out / "index.html").is_file()
    assert ecbench.load(bench.folder).summary["method"].tolist() == ["naf", "binary"]


def test_plain_snakemake_redraws_a_changed_title_range_and_order_and_times_nothing(bench, completed):
    def times():
        return list(ecbench.load(bench.folder).summary[["method", "time_ns"]].itertuples(index=False))

    before = times()
    bench.spec.write_text((SPEC % ("A second title", 10)).replace("[naf, binary]", "[binary, naf]"))
    bench.arrange()
    config = [f"spec={bench.spec}", "effort=quick", f"out={bench.out}"]
    line = [
        sys.executable,
        "-m",
        "snakemake",
        "-s",
        locations.SNAKEFILE,
        "--cores",
        "all",
        "--config",
        *config,
    ]
    subprocess.run(line, check=True, capture_output=True, **bench.options)
    assert bench.started() == []
    assert "A second title" in (bench.folder / "report.html").read_text()
    assert "contradicted" in (bench.folder / "claims.csv").read_text()
    assert times() == before[::-1]


def test_a_second_run_times_and_draws_nothing(bench, completed, command):
    bench.arrange()
    drawn = (bench.folder / "report.html").stat().st_mtime_ns
    done = command(*bench.arguments, **bench.options)
    assert (done.returncode, bench.started()) == (0, [])
    assert "nothing to time" in done.stderr
    assert (bench.folder / "report.html").stat().st_mtime_ns == drawn


def test_a_changed_look_is_drawn_without_snakemake_and_a_failure_is_explained(bench, completed, command):
    bench.arrange()
    spec, table = bench.spec.read_text(), bench.folder / "tables" / "times.md"
    bench.spec.write_text(spec + "labels: {naf: Signed}\n")
    table.unlink()
    table.mkdir()
    failed = command(*bench.arguments, **bench.options)
    assert (failed.returncode, "while drawing its report" in failed.stderr) == (1, True), failed.stderr
    table.rmdir()
    assert command(*bench.arguments, **bench.options).returncode == 0
    assert ("Signed" in table.read_text(), bench.started()) == (True, [])
    assert not (bench.folder / ".snakemake").exists()


def test_a_changed_grid_starts_beside_the_samples_and_a_wrong_answer_stops_it(bench, completed, command):
    before, other = bench.raw(), bench.place / "other.yaml"
    other.write_text(bench.spec.read_text().replace("P-192", "P-224"))
    bench.arrange("echo 'wrong answer in cell 1' >&2; exit 1")
    done = command("run", other, *bench.arguments[2:], **bench.options)
    assert (done.returncode, len(bench.started())) == (1, 1)
    assert "wrong answer in cell 1" in done.stderr
    assert "same command" not in done.stderr
    assert bench.raw() == before
    assert len(list(bench.folder.glob("raw/*"))) == 2
    assert set(ecbench.load(bench.folder).summary["curve"]) == {"P-192"}


def test_a_timing_job_dies_with_its_parent(kernel, tmp_path):
    (spec := tmp_path / "long.yaml").write_text("grid: {curve: P-521, backend: ntl, window: 2..8}\n")
    with (plan := tmp_path / "plan.json").open("w") as file:
        subprocess.run([kernel, "plan", spec, "--effort", "full", "--json"], stdout=file, check=True)
    job = json.loads(plan.read_text())["jobs"][0]["id"]
    line = [kernel, "measure", plan, "--job", job, "--out", tmp_path / "raw.json"]
    parent = psutil.Popen(["bash", "-c", '"$@"; :', "-", *line])
    wait_until(lambda: parent.children() and sum(parent.children()[0].cpu_times()[:2]) > 0.1)
    (child,) = parent.children()
    parent.kill()
    parent.wait()
    wait_until(lambda: has_ended(child))
    assert not (tmp_path / "raw.json").exists()


def test_odd_surroundings_stop_no_run(kernel, tmp_path):
    """Braces in the programs' paths, a damaged sibling, no home, an ASCII locale, and others' profiles."""
    (place := tmp_path / "{checkout}").mkdir()
    (place / "venv").symlink_to(sys.prefix)
    python = place / "venv" / Path(sys.executable).relative_to(sys.prefix)
    bench = Bench(place, kernel)
    bench.arrange()
    (sibling := bench.out / "sibling").mkdir(parents=True)
    for name in ("report.html", "manifest.json", "plan.json"):
        (sibling / name).touch()
    bench.spec.write_text((SPEC % ("Ширина", 0.1)).replace("[*]", "окно"), encoding="utf-8")
    (profile := place / "profiles/default").mkdir(parents=True)
    (profile / "config.yaml").write_text("executor: no-such-cluster\n")
    bench.options["env"] |= {
        "SNAKEMAKE_PROFILE": str(profile),
        "XDG_CACHE_HOME": str(bench.spec / "not-a-folder"),
        "LC_ALL": "C",
        "PYTHONUTF8": "0",
    }
    line = [python, "-m", "ecbench", *bench.arguments]
    done = subprocess.run(line, capture_output=True, encoding="utf-8", **bench.options)
    assert done.returncode == 0, done.stderr
    assert "Ширина" in done.stdout
    assert (bench.out / "it's $a {1} окно/report.html").is_file()
    assert "SNAKEMAKE_PROFILE is ignored" in done.stderr
    assert "index.html leaves out a study" in done.stderr
