"""Adaptive resonance (Fuzzy ART): groups rows without labels, one at a time, into boxes that only grow.

A row x in the unit cube is coded as I = (x, 1 - x). A box from low to high has the weights (low, 1 - high).
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from app.arrays import Array
from app.work import Work

# Among boxes that hold a row, this small number makes the smallest one win.
_CHOICE = 1e-3
# So that a match which equals the vigilance on paper is not failed by rounding.
_ROUNDING = 1e-12
_CELLS_PER_YIELD = 100_000
_CELLS_A_ROW_COSTS = 2_000


@dataclass(frozen=True)
class Resonance:
    """For each row, the box that took it, and that box just afterwards."""

    box: NDArray[np.int_]  # [rows], numbered in order of founding.
    low: Array  # [rows, inputs]
    high: Array
    refusals: NDArray[np.int_]  # [rows]: how many boxes were tried first and failed the vigilance test.

    @property
    def boxes(self) -> int:
        return int(self.box.max(initial=-1)) + 1


def fuzzy_art(x: Array, vigilance: float, rate: float = 1) -> Work[Resonance]:
    rows, inputs = x.shape
    weights, after = np.empty((2, rows, 2 * inputs))
    box, refusals = np.empty((2, rows), dtype=int)
    boxes = cells = 0
    for row, coded in enumerate(np.hstack([x, 1 - x])):
        known = weights[:boxes]
        overlap = np.minimum(coded, known).sum(axis=1)  # |I ∧ w|
        order = np.argsort(-overlap / (_CHOICE + known.sum(axis=1)), kind="stable")
        passing = np.flatnonzero(overlap[order] / inputs >= vigilance - _ROUNDING)  # |I| is `inputs`.
        if len(passing):
            refusals[row], box[row] = passing[0], order[passing[0]]
            learner = weights[box[row]]
            learner += rate * (np.minimum(coded, learner) - learner)
        else:
            refusals[row] = box[row] = boxes
            weights[boxes] = coded
            boxes += 1
        after[row] = weights[box[row]]
        cells += known.size + _CELLS_A_ROW_COSTS
        if cells > _CELLS_PER_YIELD:
            cells = 0
            yield
    return Resonance(box, after[:, :inputs], 1 - after[:, inputs:], refusals)
