"""Bringing values into the unit cube, and choosing the range that plots show."""

import numpy as np

from app.arrays import Array

_PLOT_MARGIN = 0.06
# Scaled values are capped, so that a far test row beside a hair-thin learn range stays finite.
_FARTHEST = 1e15


def fit(values: Array) -> tuple[Array, Array]:
    """Each column's low and high. Values that all lie in [0, 1] already go in as they are."""
    if _in_unit_cube(values):
        return np.zeros(values.shape[1]), np.ones(values.shape[1])
    return values.min(axis=0), values.max(axis=0)


def scale(values: Array, low: Array | float, high: Array | float) -> Array:
    span = np.subtract(high, low)
    with np.errstate(over="ignore"):
        scaled = np.divide(values - low, span, out=np.full(values.shape, 0.5), where=span != 0)
    return np.asarray(scaled.clip(-_FARTHEST, _FARTHEST))


def plot_ranges(values: Array) -> list[tuple[float, float]]:
    if _in_unit_cube(values):
        # Noughts and ones alone would all sit on the plot's frame.
        on_frame = [len(column) and np.isin(column, (0, 1)).all() for column in values.T]
        return [(-0.15, 1.15) if column else (0.0, 1.0) for column in on_frame]
    low, high = values.min(axis=0), values.max(axis=0)
    margin = np.where(high > low, _PLOT_MARGIN * (high - low), np.maximum(1, _PLOT_MARGIN * abs(low)))
    return [
        (below, above)
        for below, above in np.c_[low - margin, high + margin].clip(-_FARTHEST, _FARTHEST).tolist()
    ]


def _in_unit_cube(values: Array) -> bool:
    return bool(((values >= 0) & (values <= 1)).all())
