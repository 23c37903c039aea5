"""Writes a study's result files."""

from pathlib import Path

import pandas as pd

from ecbench.claims import CLAIM_COLUMNS
from ecbench.files import replacing, write_json
from ecbench.measurements import DIGITS
from ecbench.study import Study


def write_csv(path: Path, frame: pd.DataFrame) -> None:
    """A spreadsheet runs text that starts with = + - or @ as a formula, unless an apostrophe leads it."""
    defused = {
        name: frame[name].str.replace(r"^(\s*[=+\-@])", r"'\1", regex=True)
        for name in frame.select_dtypes("str")
    }
    with replacing(path) as partial:
        frame.assign(**defused).to_csv(partial, index=False, float_format=f"%.{DIGITS}g")


def write_results(study: Study) -> None:
    """The manifest vouches for the other files, so it goes first and comes back last."""
    manifest = study.folder / "manifest.json"
    if (study.folder / "raw").exists():
        manifest.unlink(missing_ok=True)
    if not (study.folder / "plan.json").exists() or study.folder.parent.name == "other-cpus":
        write_json(study.folder / "plan.json", study.plan)
    write_csv(study.folder / "samples.csv", study.samples)
    write_csv(study.folder / "summary.csv", study.summary.reset_index())
    write_csv(study.folder / "controls.csv", study.controls.reset_index())
    write_csv(study.folder / "claims.csv", study.claims[CLAIM_COLUMNS])
    write_json(manifest, study.manifest, indent=2)
