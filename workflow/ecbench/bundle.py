"""Studies packed into one ZIP archive: all that `report` needs to draw the same bytes elsewhere."""

import json
import posixpath
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from ecbench.errors import BadInputError
from ecbench.files import Json, replacing
from ecbench.plan import read_plan, study_folders
from ecbench.results import write_results
from ecbench.study import analyse_folder

MAX_UNPACKED_BYTES = 8 << 30


def _source_names(sources: Json) -> dict[str, str]:
    """Puts the spec so many folders deep that its references to `../` still hold inside the archive."""
    depth = max((posixpath.normpath(name).split("/").count("..") for name in sources), default=0)
    return {name: posixpath.normpath("spec/" * depth + name.lstrip("/")) for name in sources}


def _members(folder: Path) -> dict[str, bytes]:
    plan = read_plan(folder / "plan.json")
    with tempfile.TemporaryDirectory() as scratch:
        for study in analyse_folder(folder, plan):
            write_results(replace(study, folder=scratch / study.folder.relative_to(folder)))
        files = sorted(path for path in Path(scratch).rglob("*") if path.is_file())
        members = {str(path.relative_to(scratch)): path.read_bytes() for path in files}
    members["curves.json"] = json.dumps(plan["curves"], indent=2).encode()
    for name, place in _source_names(plan["sources"]).items():
        members[f"sources/{place}"] = plan["sources"][name].encode()
    return members


def pack(folder: Path, archive: Path) -> None:
    """The same samples give the same archive: its members carry no date."""
    studies = study_folders(folder)
    with replacing(archive) as partial, zipfile.ZipFile(partial, "w") as file:
        for study in studies:
            for name, content in _members(study).items():
                member = zipfile.ZipInfo(f"{study.resolve().name}/{name}")
                member.external_attr = 0o644 << 16
                # On columns of digits bzip2 beats deflate by far, and unzip reads it too.
                file.writestr(member, content, zipfile.ZIP_BZIP2)


@contextmanager
def opened(source: Path) -> Iterator[Path]:
    """A folder with the content of `source`, be that a bundle or a folder."""
    if not source.is_file():
        yield source
        return
    with tempfile.TemporaryDirectory() as scratch:
        try:
            with zipfile.ZipFile(source) as file:
                if sum(member.file_size for member in file.infolist()) > MAX_UNPACKED_BYTES:
                    raise BadInputError(f"{source}: unpacks to more than {MAX_UNPACKED_BYTES >> 30} GiB")
                # extractall drops every `..` and leading slash, and makes no links.
                file.extractall(scratch)
        except (zipfile.BadZipFile, EOFError, OSError, RuntimeError) as error:
            raise BadInputError(
                f"{source}: neither a folder of results nor a whole bundle ({error})"
            ) from error
        try:
            yield Path(scratch)
        except BadInputError as error:
            raise BadInputError(str(error).replace(scratch, str(source))) from error
