"""Adaptive resonance over a run's learn rows, in the user's units."""

import numpy as np
from pydantic import Field

from app.experiment.document import Experiment
from app.experiment.fields import Model
from app.nn.resonance import fuzzy_art
from app.work import Work

# Every step is sent to the page, and at full vigilance the work grows with the square of the rows.
MOST_ROWS = 2000


class Grouping(Model):
    """One entry in each list for each row that was grouped, in order."""

    boxes: int
    rows: int = Field(description=f"How many learn rows there are. The first {MOST_ROWS:,} are grouped.")
    box: list[int] = Field(description="The box that took the row, numbered from 0 in order of founding.")
    refusals: list[int] = Field(description="How many boxes were tried first and would have grown too large.")
    corners: list[list[float]] = Field(
        description="That box just afterwards, on the plot's two axes: [low, low, high, high]."
    )


def resonate(experiment: Experiment, rate: float = 1) -> Work[Grouping]:
    """Groups the rows of a resolved experiment at `view.vigilance`. The plot's ranges are the unit cube."""
    data, view = experiment.data, experiment.view
    assert data.learn and data.bounds
    x = np.array(data.learn.x[:MOST_ROWS]).reshape(-1, data.width)
    extremes = np.vstack([x, np.transpose(data.bounds[: data.width])])
    low, span = extremes.min(axis=0), np.ptp(extremes, axis=0)
    found = yield from fuzzy_art((x - low) / span, view.vigilance, rate)
    axes = np.minimum(view.axes, data.width - 1)
    return Grouping(
        boxes=found.boxes,
        rows=len(data.learn.x),
        box=found.box.tolist(),
        refusals=found.refusals.tolist(),
        corners=np.hstack([(low + span * side)[:, axes] for side in (found.low, found.high)]).tolist(),
    )
