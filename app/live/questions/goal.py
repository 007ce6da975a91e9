"""Whether the run meets a lesson's goal, condition by condition."""

from app.experiment.fields import Model
from app.lessons.goals import Goal, Verdict, judge
from app.live.moment import Moment
from app.work import Work


class Params(Model):
    goal: Goal


def answer(session: Moment, params: Params) -> Work[Verdict]:
    return (yield from judge(session.run, params.goal, session.measurement))
