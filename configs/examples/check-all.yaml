# ecbench check VECTORS.jsonl --spec configs/examples/check-all.yaml
# Runs every line through every system with each method, joint and formula, and through every back end.
# Without a spec, the lines take turns at fewer configurations.
grid:
  - {coordinates: all, endomorphism: all, method: all, multi: all}
  - {coordinates: all, endomorphism: all, key_method: all}
  - {coordinates: all, endomorphism: all, joint: all}
  - {coordinates: all, formula: all, method: wmbnaf}
  - {endomorphism: all, method: all, table: all, key_table: all}
  - {backend: all, word_size: [32, 64], inversion: all, isa: all, batch: [1, 11]}
