"""A comparison as a spreadsheet, and in a sentence."""

import json
from collections.abc import Sequence
from itertools import product
from typing import Any

from app.comparison.results import Comparison, Result
from app.exchange.spreadsheet import Cell, write_csv


def results_csv(runs: Sequence[Result]) -> bytes:
    names = list(runs[0].values) if runs else []
    figures = {
        f"{part}_{figure}": [getattr(getattr(run, part), figure, None) for run in runs]
        for part, figure in product(("learn", "validation", "test"), ("error", "miss"))
    }
    columns: dict[str, list[Cell]] = {
        **{name: [_cell(run.values.get(name)) for run in runs] for name in names},
        "weights": [run.size for run in runs],
        "epoch": [run.epoch for run in runs],
        "stopped": [run.stopped for run in runs],
        "solved": ["yes" if run.solved else "no" for run in runs],
        **{name: column for name, column in figures.items() if any(cell is not None for cell in column)},
    }
    return write_csv(list(columns), zip(*columns.values(), strict=True))


def verdict(comparison: Comparison) -> str:
    runs = comparison.runs
    count = f"{sum(run.solved for run in runs)} of {len(runs)} reached the goal of {comparison.goal:g}."
    if comparison.chosen is None:
        return count
    chosen = runs[comparison.chosen]
    shape = ",".join(map(str, chosen.shape))
    return (
        f"{count} The {'smallest' if chosen.solved else 'closest'} is [{shape}], with {chosen.size} weights."
    )


def _cell(value: Any) -> Cell:
    if isinstance(value, str | int | float) and not isinstance(value, bool):
        return value
    return json.dumps(value)
