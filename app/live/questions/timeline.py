"""The moments that `rewind` can go to."""

from app.experiment.fields import Model
from app.live.moment import Moment
from app.work import Work


class Params(Model):
    pass


class Timeline(Model):
    iteration: list[int]
    epoch: list[float]


def answer(session: Moment, params: Params) -> Work[Timeline]:
    yield
    marks = session.timeline
    return Timeline(
        iteration=[mark.iteration for mark in marks], epoch=[mark.epoch_position for mark in marks]
    )
