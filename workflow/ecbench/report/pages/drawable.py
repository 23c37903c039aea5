"""The study that `ecbench.load` gives: the analysis, which knows nothing of figures, with its figures."""

from dataclasses import fields, replace
from typing import TYPE_CHECKING

from ecbench.analysis.study import Study
from ecbench.errors import BadInputError
from ecbench.report.cells import Cells
from ecbench.report.figures.style import usable
from ecbench.report.pages.study import exhibits
from ecbench.report.sections.costs import costs_section
from ecbench.report.text import keys_apart, name_key, numbered, one_line
from ecbench.report.venues import Look

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class DrawableStudy(Study):
    @classmethod
    def of(cls, study: Study) -> "DrawableStudy":
        return cls(**{key.name: getattr(study, key.name) for key in fields(study)})

    def figure(self, name: str) -> "Figure":
        """A new matplotlib figure, as the report draws it. `name` is the spec's, or its file's."""
        # Imported here because matplotlib takes half a second to load.
        from ecbench.report.figures.layout import draw

        cells = Cells(self)
        found = [chart for section in (*exhibits(cells), costs_section(cells)) for chart in section.charts]
        charts = dict(zip(numbered(chart.name for chart in found), found, strict=True))
        keys = keys_apart({view["name"]: name_key(view["name"]) for view in self.plan["figures"]})
        if (chart := charts.get(keys.get(name, name))) is None:
            known = ", ".join(charts) or "none"
            raise BadInputError(f"{self.plan['name']} has no figure “{one_line(name)}”; it has {known}")
        return draw(replace(chart, look=usable(Look.of(self.plan))[0]))
