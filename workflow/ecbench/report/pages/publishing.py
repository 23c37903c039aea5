"""The files that pages, tables and charts become."""

import base64
import functools
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import jinja2

from ecbench.report.figures.reuse import figure_files
from ecbench.report.sections.section import Section
from ecbench.report.tables.floats import to_latex
from ecbench.report.tables.model import to_markdown
from ecbench.report.text import counted, name_key, numbered, sentences, study_key
from ecbench.report.venues import Look


def exhibit_files(
    sections: Sequence[Section], prefix: str, look: Look | None = None, folder: Path | None = None
) -> dict[str, bytes]:
    """Returns the files of the sections' tables and charts by path, and leaves them as a page shows them.

    They get safe and distinct names. A figure that `folder` holds already is not drawn again.
    """
    look = look or Look()
    tables = iter(
        numbered((name_key(t.name) for section in sections for t in section.tables), taken=["macros"])
    )
    figures = iter(numbered(name_key(chart.name) for section in sections for chart in section.charts))
    files, charts = {}, []
    for section in sections:
        section.tables = [replace(table, name=next(tables)) for table in section.tables]
        section.charts = [replace(chart, name=next(figures), look=look) for chart in section.charts]
        for table in section.tables:
            reference = f"tab:{study_key(prefix)}:{table.name}"
            files[f"tables/{table.name}.md"] = to_markdown(table).encode()
            files[f"tables/{table.name}.tex"] = to_latex(table, reference, look.page_for_tables).encode()
        charts += section.charts
        section.tables = [table.readable() for table in section.tables]
        section.charts = [chart.for_page() for chart in section.charts]
    return files | figure_files(charts, folder)


@functools.cache
def _templates() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).with_name("assets")),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"base64": lambda content: base64.b64encode(content).decode(), "counted": counted}
    environment.globals["sentences"] = sentences
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    return environment


def page(template: str, **context: object) -> bytes:
    return _templates().get_template(template).render(context).encode()
