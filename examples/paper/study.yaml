# What to time. The claims, tables and figures are in paper.yaml, and ./build makes the paper.
name: windows
paper: paper.yaml
formulas: [formulas.yaml]

grid:
  operation: [point-double, scalar-mul]
  curve: [P-256, P-384]
  double_formula: [dbl-2001-b, dbl-ours]
  method: [binary-ltr, naf-ltr, wnaf]
  window: 3..7
  table: [timed, untimed]

baseline: {double_formula: dbl-2001-b}
