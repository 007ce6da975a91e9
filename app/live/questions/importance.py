"""For each hidden layer and neuron, the rise in learn error when its output is replaced by its mean."""

from app.experiment.fields import Model
from app.live.moment import Moment
from app.work import Work


class Params(Model):
    pass


class Importance(Model):
    importance: list[list[float]]


def answer(session: Moment, params: Params) -> Work[Importance]:
    return Importance(importance=(yield from session.run.importance()))
