"""Timings against the targets. Run them with `python -m benchmarks`."""
