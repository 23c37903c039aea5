"""The `report` command."""

from pathlib import Path

from ecbench.errors import BadInputError
from ecbench.report.pages.folder import draw
from ecbench.report.pages.index import has_index, write_index
from ecbench.report.screens.summary import print_summary
from ecbench.store import bundle, workspace
from ecbench.store.files import Json, read_json
from ecbench.store.measurements import read_measurements
from ecbench.store.ownership import add_file
from ecbench.store.plan import read_plan, stored_hash, study_folders


def redraw(source: Path, out: Path | None, in_full: bool = False) -> None:
    """Draws in place, or into `out`/<study>. A bundle is drawn beside itself unless `out` is given."""
    if out is None and source.is_file():
        out = source.with_suffix("") if source.suffix else source.with_name(f"{source.name}-report")
    with bundle.opened(source) as folder:
        studies = study_folders(folder)
        gets_index = bool(out) or studies != [folder]
        failures = []
        for study in studies:
            try:
                _redraw_study(study, out / study.resolve().name if out else study, gets_index, in_full)
            except BadInputError as error:
                failures.append(error)
        if len(failures) < len(studies) and gets_index:
            write_index(out or folder)
        if failures:
            raise BadInputError("\n".join(map(str, failures)))


def _redraw_study(source: Path, target: Path, gets_index: bool, in_full: bool) -> None:
    plan = read_plan(source / "plan.json")
    with workspace.locked(target):
        elsewhere = not source.samefile(target)
        if elsewhere and _holds_other_results(target, source, plan):
            raise BadInputError(f"{target} holds other results; choose another folder with --out")
        draw(source, plan, target, is_listed=gets_index or has_index(target.resolve().parent))
        for path in sorted(source.glob("sources/**/*")) if elsewhere else ():
            if path.is_file():
                add_file(target / path.relative_to(source), path.read_bytes())
    print_summary(target, plan, in_full)


def _holds_other_results(target: Path, source: Path, plan: Json) -> bool:
    """Two runs of one spec on one machine share a plan, but not the record of their jobs."""
    manifest = target / "manifest.json"
    if {stored_hash(target / "plan.json"), stored_hash(manifest)} - {"", plan["hash"]}:
        return True
    if not stored_hash(manifest):
        return False
    return bool(read_json(manifest).get("jobs") != read_measurements(source, plan)[0].manifest["jobs"])
