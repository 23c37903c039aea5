"""Pages, tables and figures. docs/reports.md says what they hold.

A spec's `views` become a `table` by `pivot`, or a `chart` by `charting`, which `drawing` renders.
`verdicts`, `winners`, `tradeoffs`, `costs` and `controls` each give a `section`; `study_page` joins them.
"""

from ecbench.report.comparison import write_comparison
from ecbench.report.index import write_index
from ecbench.report.study_page import write_report

__all__ = ["write_comparison", "write_index", "write_report"]
