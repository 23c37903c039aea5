"""All that the package knows of an axis comes from the plan."""

import json
import subprocess
from dataclasses import replace

from ecbench.analysis.across_runs import compare
from ecbench.report import write_report
from ecbench.report.sections.winners import winners_section
from ecbench.store.axes import Axes
from ecbench.store.migration import axis_entries
from report.support import simulate
from simulator import AXES, grid


def test_a_released_plan_gets_the_entries_that_the_kernel_gives(kernel, tmp_path):
    (tmp_path / "spec.yaml").write_text("grid: {}")
    done = subprocess.run([kernel, "plan", tmp_path / "spec.yaml", "--json"], capture_output=True, check=True)
    plan = json.loads(done.stdout)
    assert [entry["name"] for entry in plan["axis_entries"]] == plan["axes"]
    released = Axes.of({"axes": AXES})
    assert list(released) == AXES
    # An axis may have come to follow a new one, which a released plan does not have.
    assert released == {
        name: replace(axis, follows=[leader for leader in axis.follows if leader in AXES])
        for name, axis in Axes.of(plan).items()
        if name in AXES
    }


def test_new_axes_need_no_code(tmp_path, no_drawing):
    terms = {"name": "terms", "title": "points summed", "role": "task", "numeric": True, "phrase": "{} terms"}
    trick = {"name": "trick", "title": "endomorphism", "role": "method", "numeric": False, "rivals": True}
    keys = {"axes": [*AXES, "terms", "trick"], "axis_entries": [*axis_entries({}), terms, trick]}
    cells = simulate(tmp_path, grid(terms=[2, 16], trick=["none", "glv"]), [100, 70, 900, 600], **keys)
    assert cells.study.summary["terms"].dtype == "Int64"
    small, large, contest = winners_section(cells).findings
    assert small.startswith("The fastest scalar-mul on P-256, 2 terms takes")
    assert large.partition(" That is ")[0].endswith("(glv).")
    assert contest == "Of 2 comparisons by endomorphism with all else equal, glv wins 2."
    write_report(cells.study)
    assert "points summed" in (tmp_path / "tables" / "times.md").read_text()
    best = compare({"a": [cells.study], "b": [cells.study]}).best
    assert best[["terms", "configuration"]].to_numpy().tolist() == [[2, "trick glv"], [16, "trick glv"]] * 2
