"""Each module has `measure(bench)`, which yields figures."""
