from pathlib import Path

from ecbench.execution.glue import DRAW
from ecbench.store.plan import REQUESTED, raw_file
from ecbench.store.workspace import DRAWN, REPORT_LOG


rule report:
    """Statistics, claims, tables, figures and the page, from the stored samples alone."""
    input:
        plan=REQUESTED,
        raw=[raw_file(Path(), PLAN, job) for job in PLAN["jobs"]],
    output:
        expand("{table}.csv", table=["samples", "summary", "controls", "claims"]),
        "manifest.json",
        "report.html",
        touch(DRAWN),
    log:
        str(REPORT_LOG),
    localrule: True
    threads: workflow.cores
    params:
        draw=lambda _: list(DRAW),
    shell:
        "exec {params.draw:q} {input.plan:q} >{log:q} 2>&1"
