"""The learn rows grouped by adaptive resonance, step by step."""

from pydantic import Field

from app.constructions.grouping import Grouping, resonate
from app.experiment.fields import Index, Model
from app.live.moment import Moment
from app.work import Work


class Params(Model):
    """`vigilance` and `axes` stand in for those of the experiment's view."""

    vigilance: float | None = Field(None, ge=0, le=1)
    axes: tuple[Index, Index] | None = None
    rate: float = Field(1, gt=0, le=1, description="β: how far a box grows towards a row that it takes.")


def answer(session: Moment, params: Params) -> Work[Grouping]:
    experiment = session.run.experiment
    view = experiment.view.model_copy(update=params.model_dump(exclude={"rate"}, exclude_none=True))
    return resonate(experiment.model_copy(update={"view": view}), params.rate)
