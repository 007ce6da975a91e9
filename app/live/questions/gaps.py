"""How far a network built by hand is from the function or the fuzzy logics that it stands for."""

from app.constructions.gaps import Gaps, gaps
from app.experiment.fields import Model
from app.live.moment import Moment
from app.work import Work


class Params(Model):
    pass


def answer(session: Moment, params: Params) -> Work[Gaps]:
    return gaps(session.run)
