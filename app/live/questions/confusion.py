"""Row counts by true class and given class, with a last column for refusals."""

from app.experiment.fields import Model
from app.live.moment import Moment
from app.work import Work


class Params(Model):
    pass


class Confusion(Model):
    learn: list[list[int]] | None = None
    test: list[list[int]] | None = None


def answer(session: Moment, params: Params) -> Work[Confusion]:
    yield
    return Confusion.model_validate(session.measurement.confusion)
