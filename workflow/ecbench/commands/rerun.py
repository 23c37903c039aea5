"""The `rerun` command: measures a bundle's studies here, and says what held."""

import json
import tempfile
from pathlib import Path

from ecbench.analysis.study import Study, load_study
from ecbench.commands.run import run_studies
from ecbench.errors import BadInputError
from ecbench.execution import kernel
from ecbench.execution.workflow import Workflow
from ecbench.report.screens.repetition import print_repetition
from ecbench.store import bundle, workspace
from ecbench.store.files import Json, read_json
from ecbench.store.plan import stored_hash, study_folders
from ecbench.store.sources import CODE_KEYS, SOURCES, copy_spec


def rerun_bundle(source: Path, effort: str | None, out: Path | None, trust: bool, in_full: bool) -> None:
    """Without an `effort`, each study has its stored one. All are planned before any is timed."""
    name = source.resolve().name.removesuffix(".zip").removesuffix(".ecbench")
    out = out or Path("results", f"rerun-{name}")
    stored: dict[Path, Study] = {}
    plans: dict[Path, Json] = {}
    with tempfile.TemporaryDirectory() as scratch:
        with bundle.opened(source) as folder:
            for number, place in enumerate(study_folders(folder)):
                study = load_study(place)
                plan = _plan(study, Path(scratch, str(number)), effort or study.plan["effort"], trust)
                if (target := workspace.study_folder(plan, out)) in plans:
                    raise BadInputError(f"{place}: an earlier study has the name '{plan['name']}' too")
                _require_other_samples(target, study)
                stored[target], plans[target] = study, plan
        run_studies(
            plans,
            Workflow(profile=None, flags=[]),
            show=lambda target, _: print_repetition(stored[target], load_study(target), in_full),
        )


def _plan(study: Study, scratch: Path, effort: str, trust: bool) -> Json:
    spec = copy_spec(study.folder, study.plan, scratch)
    try:
        if not trust:
            _refuse_code(spec)
        return kernel.plan(spec, effort)
    except BadInputError as error:
        raise BadInputError(str(error).replace(str(scratch), str(study.folder))) from error


def _refuse_code(spec: Path) -> None:
    """Planning would already run it. The spec itself is read, since a stored plan may say anything."""
    resolved = kernel.call_json("resolve", "--", spec)
    if code := [f"  {key}: {json.dumps(resolved[key])}" for key in CODE_KEYS if resolved.get(key)]:
        advice = f"Unzip the bundle and read its {SOURCES}/. If you trust that, add --trust."
        raise BadInputError(
            "\n".join([f"{spec} would run its author's code with your rights:", *code, advice])
        )


def _require_other_samples(target: Path, study: Study) -> None:
    """A run reuses the samples in its folder, and the stored ones would agree with themselves."""
    manifest = target / "manifest.json"
    if stored_hash(manifest) and read_json(manifest).get("jobs") == study.manifest["jobs"]:
        raise BadInputError(f"{target} holds the bundle's own samples; choose another folder with --out")
