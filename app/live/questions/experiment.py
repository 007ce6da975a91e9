"""The whole experiment, with its exact weights and progress."""

from app.experiment.document import Experiment
from app.experiment.fields import Model
from app.live.moment import Moment
from app.work import Work


class Params(Model):
    pass


def answer(session: Moment, params: Params) -> Work[Experiment]:
    yield
    return session.run.snapshot()
