"""A laboratory for elliptic-curve arithmetic. `load` gives a study's results as pandas frames."""

import sys
from functools import partial
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from ecbench import moved

if TYPE_CHECKING:
    from ecbench.report.pages.drawable import DrawableStudy

__all__ = ["load"]
__getattr__ = partial(moved.attribute, __name__)
sys.meta_path.append(moved.Importer())


def load(folder: str | PathLike[str], study: str | None = None) -> "DrawableStudy":
    """The study in a folder or a bundle, analysed from its stored samples. `study` names one of several.

    Changes no file, and needs no kernel.
    """
    # Imported here so that the commands which only call the kernel start without pandas.
    from ecbench.analysis.loading import load_named
    from ecbench.report.pages.drawable import DrawableStudy

    return DrawableStudy.of(load_named(Path(folder), study))
