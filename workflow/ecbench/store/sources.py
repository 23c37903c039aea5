"""The files that a spec read, as a bundle keeps them in each study's sources/."""

import posixpath
import re
import shutil
from collections.abc import Iterable
from pathlib import Path

from ecbench.errors import BadInputError
from ecbench.store.files import Json, reading

SOURCES = "sources"
# The keys by which a spec has its author's code compiled or run.
CODE_KEYS = ("plugins", "builds")


def _texts(plan: Json) -> dict[str, bytes]:
    """By their names in the spec."""
    texts = {name: text.encode() for name, text in plan["sources"].items()}
    for plugin in plan.get("plugins", []):
        texts |= {name: bytes(values) for name, values in plugin.get("other_sources", {}).items()}
    return texts


def _places(names: Iterable[str]) -> dict[str, str]:
    """Puts the spec so many folders deep that its references to `../` still hold inside the archive."""
    depths = {name: posixpath.normpath(name).split("/").count("..") for name in names}
    folder = "spec/" * max(depths.values(), default=0)
    return {name: f"{SOURCES}/{posixpath.normpath(folder + name.lstrip('/'))}" for name in depths}


def source_files(plan: Json) -> dict[str, bytes]:
    """By their paths below the study's folder."""
    texts = _texts(plan)
    return {place: texts[name] for name, place in _places(texts).items()}


def spec_file(plan: Json) -> str:
    """The spec's path below the study's folder. A plan does not say which of its sources that is."""
    spec = plan["spec"]
    named = {spec.get("paper"), *spec.get("curves", []), *spec.get("formulas", [])}
    named |= {name for plugin in spec.get("plugins", []) for name in plugin.get("sources", [])}
    # Besides the spec, that leaves the headers which lie beside it.
    unnamed = [name for name in plan["sources"] if "/" not in name and name not in named]
    name = max(unnamed, key=lambda name: (name.endswith((".yaml", ".yml")), "grid" in plan["sources"][name]))
    return _places(_texts(plan))[name]


def copy_spec(folder: Path, plan: Json, target: Path) -> Path:
    """Copies a bundled study's sources into `target`, and returns the spec there.

    A file that the spec names by an absolute path is not at that path on another machine. So the copy of the
    spec names the bundled one.
    """
    with reading(folder / "plan.json"):
        place = spec_file(plan)
        absolute = [name for name in (*_texts(plan), *plan.get("formula_files", ())) if name.startswith("/")]
    if not (folder / place).is_file():
        raise BadInputError(f"{folder / place} is missing; give an archive that `ecbench bundle` wrote")
    shutil.copytree(folder / SOURCES, target / SOURCES, copy_function=shutil.copyfile)
    text = (spec := target / place).read_bytes()
    for name in absolute:
        text = re.sub(rb"(?<![\w./-])(?=" + re.escape(name.encode()) + b")", b".", text)
    spec.write_bytes(text)
    return spec
