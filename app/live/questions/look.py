"""Enough of the run to draw it small, for a class's wall."""

import numpy as np

from app.experiment.data import Rows
from app.experiment.document import Progress
from app.experiment.fields import Model
from app.live.moment import Moment
from app.protocol.room_updates import Look
from app.work import Work

_MOST_ROWS, _MOST_CELLS = 150, 1500


class Params(Model):
    pass


def answer(session: Moment, params: Params) -> Work[Look]:
    yield
    experiment = session.run.experiment
    rows = experiment.data.learn or Rows()
    kept = np.random.default_rng(0).permutation(len(rows.y))[
        : min(_MOST_ROWS, _MOST_CELLS // experiment.data.width)
    ]
    sample = Rows(x=[rows.x[row] for row in kept], y=[rows.y[row] for row in kept])
    parts = {
        "data": experiment.data.model_copy(update={"learn": sample, "test": None}),
        "network": experiment.network.model_copy(update={"weights": None, "start_weights": None}),
        "progress": Progress(),
    }
    return Look(experiment=experiment.model_copy(update=parts), layout=session.run.layout)
