"""`build` turns a view into a `model`. For a paper, `fitting` cuts it up and `floats` writes it."""
