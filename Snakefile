# snakemake --cores all --config spec=FILE [effort=quick|standard|full] [out=DIR]


include: "workflow/rules/common.smk"
include: "workflow/rules/measure.smk"
include: "workflow/rules/report.smk"


rule all:
    default_target: True
    input:
        rules.report.output,
