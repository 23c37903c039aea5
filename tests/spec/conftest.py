"""Drives the kernel's planning commands as a user would."""

import json
import subprocess
from pathlib import Path

import pytest


class Planner:
    def __init__(self, kernel: Path, folder: Path):
        self.kernel = kernel
        self.folder = folder

    def call(self, *arguments, **options) -> subprocess.CompletedProcess[str]:
        line = [self.kernel, *arguments]
        return subprocess.run(line, capture_output=True, text=True, timeout=60, cwd=self.folder, **options)

    def output(self, *arguments, **options) -> str:
        done = self.call(*arguments, **options)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def write(self, name: str, content: str | bytes) -> str:
        (self.folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return name

    def plan_file(self, path, effort="quick", **options) -> dict:
        return json.loads(self.output("plan", path, "--json", "--effort", effort, **options))

    def plan(self, spec: str | bytes, effort="quick", **options) -> dict:
        return self.plan_file(self.write("spec.yaml", spec), effort, **options)

    def cells(self, spec: str, *axes: str, **options) -> list:
        """Each cell's values on the axes: a tuple, or for one axis the value itself."""
        rows = [tuple(cell[axis] for axis in axes) for cell in self.plan(spec, **options)["cells"]]
        return [row[0] for row in rows] if len(axes) == 1 else rows

    def refusal(self, spec: str | bytes) -> str:
        done = self.call("plan", self.write("spec.yaml", spec))
        assert (done.returncode, done.stdout) == (2, ""), done.stderr
        return done.stderr


@pytest.fixture
def planner(kernel, tmp_path) -> Planner:
    return Planner(kernel, tmp_path)


@pytest.fixture
def configs() -> Path:
    return Path(__file__).parents[2] / "configs"
