"""Studies from a folder or from a bundle."""

from dataclasses import replace
from pathlib import Path

from ecbench.analysis.study import Study, load_study
from ecbench.errors import BadInputError
from ecbench.store import bundle
from ecbench.store.plan import study_folders


def load_named(source: Path, name: str | None) -> Study:
    """The `folder` of a bundle's study is the bundle's path, followed by the study's name."""
    if name is None and not source.is_file():
        return load_study(source)
    with bundle.opened(source) as folder:
        found = {path.resolve().name: path for path in study_folders(folder)}
        if name is None and len(found) == 1:
            (name,) = found
        if name is None or name not in found:
            problem = "has several studies" if name is None else f"has no study '{name}'"
            raise BadInputError(f"{source} {problem}; give study= one of {', '.join(map(repr, found))}")
        return replace(load_study(found[name]), folder=source / found[name].relative_to(folder))
