"""A run with its past: the latest measurement, the error curves and the timeline."""

import math
from contextlib import suppress

import numpy as np

from app.errors import InputError
from app.experiment.diagnosis import Doctor
from app.experiment.editing import apply_edit
from app.experiment.edits import Edit, Restore
from app.experiment.mark import Mark
from app.experiment.measurement import Measurement
from app.experiment.results import Stopped
from app.experiment.run import Run
from app.live.history import ErrorHistory, Point
from app.live.moment import Moment
from app.live.stopwatch import Stopwatch
from app.live.track import Track
from app.protocol.commands import PastErrors
from app.settings import settings
from app.work import Work

_MARK_GAP = 0.02
_MOST_MARKS = 400
# However fast it trains, a run is measured each time it has grown by this share, if that is cheap enough.
_DETAIL = 0.04
_CHEAP_SECONDS = 0.002
_REDRAW_SECONDS = 0.5


class Recording:
    def __init__(self, run: Run, past: PastErrors) -> None:
        self.run = run
        self.history = ErrorHistory(past, run.iteration)
        self.timeline = Track[Mark](_MARK_GAP)
        self.doctor = Doctor()
        self.stopped: Stopped | None = None
        self.measure_seconds = 0.0  # The quickest since the last edit.
        self._measurement: Measurement | None = None
        self._measured_at = run.iteration
        self._largest_mark = 0
        # Whether a future lies ahead, which is kept until the run is trained or changed.
        self._rewound = bool(past.iteration) and past.iteration[-1] > run.iteration
        # The curves before the last fall of the counter, for when that is undone.
        self._undone: list[Point] = []

    @property
    def updates_until_detail(self) -> float:
        if self.measure_seconds > _CHEAP_SECONDS:
            return math.inf
        return self._measured_at + max(1, int(self._measured_at * _DETAIL)) - self.run.iteration

    def measure(self) -> Work[Measurement]:
        """Each new measurement goes on record."""
        if self._measurement is None:
            run, watch = self.run, Stopwatch()
            self._measurement = yield from watch.time(run.measure())
            self.measure_seconds = min(self.measure_seconds or math.inf, watch.seconds)
            self._measured_at = run.iteration
            if not self._rewound:
                self.history.record(_point(run, self._measurement))
            if self.timeline.would_last(run.iteration):
                self._mark()
        return self._measurement

    def moment(self) -> Work[Moment]:
        measurement = yield from self.measure()
        return Moment(self.run.at(self._mark()), list(self.timeline.entries), measurement)

    def train(self, updates: int) -> Work[None]:
        """It may be dropped at any yield."""
        run = self.run
        if self._rewound:
            self._change()
            yield from self.measure()
        self._change()
        self.stopped = yield from run.train(updates)
        self.history.record_shakes(run.shakes)
        run.shakes.clear()

    def rewind(self, iteration: int) -> Work[None]:
        yield from self.measure()
        self._mark()
        self.run = self.run.at(self.timeline.nearest(iteration))
        self._change()
        self._rewound = True

    def edit(self, edit: Edit) -> Work[None]:
        old = self.run
        self.run = new = yield from apply_edit(old, edit)
        self._measurement = None
        if new.dataset is not old.dataset or has_moved(old, new):
            self._change()
        if new.iteration < old.iteration:
            self._undone = list(self.history.points)
        elif isinstance(edit, Restore) and new.iteration > old.iteration and self._undone:
            self.history.replace(self._undone)
        if _kind_of_data(old) != _kind_of_data(new):
            self.timeline = Track(_MARK_GAP)
        if old.experiment.scoring.error != new.experiment.scoring.error:
            yield from self._redraw_history()
        self.measure_seconds = 0

    def _mark(self) -> Mark:
        mark = self.run.mark()
        if not self._rewound or not self.timeline.entries:
            self.timeline.record(mark)
            self._largest_mark = max(self._largest_mark, mark.nbytes)
            self.timeline.thin_to(min(_MOST_MARKS, settings().max_timeline_bytes // self._largest_mark))
        return mark

    def _change(self) -> None:
        self._measurement, self.stopped, self._rewound = None, None, False

    def _redraw_history(self) -> Work[None]:
        """A curve must not join two kinds of error, so the timeline is measured again, time allowing."""
        marks = self.timeline.entries
        stride = 1 + int(len(marks) * self.measure_seconds / _REDRAW_SECONDS)
        points = []
        for mark in marks[::-stride][::-1]:
            with suppress(InputError):  # An earlier network may not suit today's way of training.
                then = self.run.at(mark)
                points.append(_point(then, (yield from then.measure())))
            yield
        self.history.replace(points)
        self._undone = []


def has_moved(old: Run, new: Run) -> bool:
    return old.iteration != new.iteration or not np.array_equal(old.weights, new.weights)


def _kind_of_data(run: Run) -> object:
    """A mark holds its own network, which fits any data that agrees in these."""
    return run.dataset.data.task, run.dataset.data.width


def _point(run: Run, measurement: Measurement) -> Point:
    learn, test = (
        tally.error if tally.rows else None for tally in (measurement.learn_tally, measurement.test_tally)
    )
    return Point(run.iteration, run.epoch_position, learn, test)
