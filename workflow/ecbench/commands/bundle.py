"""The `bundle` command: packs all that `report` and `rerun` need elsewhere."""

import json
import tempfile
import zipfile
from dataclasses import replace
from pathlib import Path

from ecbench.analysis.result_files import write_results
from ecbench.analysis.study import analyse_folder
from ecbench.report.pages.readme import Bundled, readme
from ecbench.store.files import replacing
from ecbench.store.ownership import require_free_for_bundle
from ecbench.store.plan import read_plan, study_folders
from ecbench.store.sources import source_files
from ecbench.store.verdicts import read_verdicts


def _members(folder: Path) -> tuple[dict[str, bytes], Bundled]:
    plan = read_plan(folder / "plan.json")
    studies = analyse_folder(folder, plan)
    with tempfile.TemporaryDirectory() as scratch:
        for study in studies:
            write_results(replace(study, folder=scratch / study.folder.relative_to(folder)))
        files = sorted(path for path in Path(scratch).rglob("*") if path.is_file())
        members = {str(path.relative_to(scratch)): path.read_bytes() for path in files}
        verdicts = read_verdicts(Path(scratch), plan)
    members["curves.json"] = json.dumps(plan["curves"], indent=2).encode()
    return members | source_files(plan), Bundled(plan, studies[0].manifest, verdicts)


def _add(file: zipfile.ZipFile, name: str, content: bytes) -> None:
    member = zipfile.ZipInfo(name)
    member.external_attr = 0o644 << 16
    # On columns of digits bzip2 beats deflate by far, and unzip reads it too.
    file.writestr(member, content, zipfile.ZIP_BZIP2)


def pack(folder: Path, archive: Path) -> None:
    """The same samples give the same archive: its members carry no date."""
    studies = {study.resolve().name: study for study in study_folders(folder)}
    require_free_for_bundle(archive)
    bundled = {}
    with replacing(archive) as partial, zipfile.ZipFile(partial, "w") as file:
        for name, study in studies.items():
            members, bundled[name] = _members(study)
            for path, content in members.items():
                _add(file, f"{name}/{path}", content)
        _add(file, "README.txt" if "README.md" in studies else "README.md", readme(bundled))
