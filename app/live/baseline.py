"""Keeps a live run's nearest-neighbour score up to date."""

from collections.abc import Callable

from app.experiment.results import Score
from app.experiment.run import Run
from app.live.errands import Errands
from app.live.faults import describe
from app.live.scheduler import Scheduler
from app.work import Work

# Up to this many values it takes a millisecond or two, and is worth a frame's wait.
_QUICK_CELLS = 3000


class Baseline:
    """`score` is None while it is being worked out."""

    def __init__(self, scheduler: Scheduler, on_late_score: Callable[[], None]) -> None:
        self.score: Score | None = None
        self._scheduler, self._on_late_score = scheduler, on_late_score
        self._conditions: object = None
        self._errands: Errands | None = None

    def follow(self, run: Run) -> Work[None]:
        conditions = _conditions(run)
        if conditions == self._conditions:
            return
        self.close()
        self.score, self._conditions = None, conditions
        data = run.experiment.data
        if sum(len(rows.y) for rows in (data.learn, data.test) if rows) * data.width <= _QUICK_CELLS:
            self.score = yield from run.knear()
        else:
            self._errands = Errands(self._scheduler)
            self._errands.add(self._score_late(run))

    def close(self) -> None:
        if self._errands is not None:
            self._errands.close()
        self._errands = self._conditions = None

    def _score_late(self, run: Run) -> Work[None]:
        try:
            self.score = yield from run.knear()
        except Exception as error:
            describe(error)
        self._on_late_score()


def _conditions(run: Run) -> object:
    """Whatever the score depends on."""
    experiment = run.experiment
    return run.dataset, experiment.scoring, experiment.training.loss, experiment.network.output
