"""Trains a playing run at its pace, and decides when it is time for a frame."""

from collections.abc import Callable
from contextlib import closing
from time import perf_counter

from app.live.pace import Pace
from app.live.recording import Recording
from app.live.stopwatch import Stopwatch
from app.protocol.commands import Play
from app.work import Work

_STRETCH_SECONDS = 0.002
# An update that takes longer than this is given up for an edit, and started again after it.
_PATIENCE_SECONDS = 0.02


class Player:
    def __init__(self, play: Play, recording: Recording, is_wanted_elsewhere: Callable[[], bool]) -> None:
        self.pace = Pace(play, perf_counter())
        self._recording, self._is_wanted_elsewhere = recording, is_wanted_elsewhere
        self._stretch = 1  # Updates that take about `_STRETCH_SECONDS`.
        self._last_stretch = 0
        self._frame_due = 0.0
        self._unshown = Stopwatch()  # Training since the last frame.
        self._only_sketched = (
            0.0  # Seconds of training before that, back to the last frame with fresh scores.
        )

    def advance(self, *, in_detail: bool) -> Work[None]:
        """Trains for a short stretch, if any is owed. `in_detail` also measures between frames."""
        recording, pace = self._recording, self.pace
        run = recording.run
        pace.count(perf_counter(), run.iteration, run.layout.updates_per_epoch)
        if not self._is_behind:
            return
        most = min(pace.owed, pace.updates_per_frame + 1, self._stretch)
        if in_detail:
            if recording.updates_until_detail <= 0:
                yield from recording.measure()
            most = min(most, recording.updates_until_detail)
        updates = max(1, int(most))
        if updates > (left := run.updates_left_in_epoch):
            updates -= (updates - left) % run.layout.updates_per_epoch
        began, first = self._unshown.seconds, run.iteration
        with closing(self._unshown.time(recording.train(updates))) as training:
            for _ in training:
                if self._unshown.seconds > began + _PATIENCE_SECONDS and self._is_wanted_elsewhere():
                    return
                yield
        pace.owed -= updates
        self._last_stretch = updates
        if run.iteration > first:
            fitting = int(updates * _STRETCH_SECONDS / (self._unshown.seconds - began))
            self._stretch = max(1, min(fitting, 4 * self._stretch))
        else:
            pace.rest(perf_counter())  # There are no rows to learn from.

    @property
    def _least_updates(self) -> int:
        """Whole epochs train fastest, so a run that does one or more in each frame waits for them."""
        run = self._recording.run
        return run.updates_left_in_epoch if self.pace.updates_per_frame >= run.layout.updates_per_epoch else 1

    @property
    def _is_behind(self) -> bool:
        return self.pace.owed >= self._least_updates

    @property
    def _keeps_pace_in_one_turn(self) -> bool:
        """Whether one stretch for each frame is enough, so that it need not catch up between frames."""
        return self._last_stretch >= self.pace.updates_per_frame

    @property
    def has_frame_due(self) -> bool:
        return bool(self._unshown.seconds) and perf_counter() >= self._frame_due

    @property
    def can_afford_measuring(self) -> bool:
        """A run that is behind gives two thirds of its time to training, however long measuring takes."""
        trained = self._only_sketched + self._unshown.seconds
        return not self._is_behind or trained >= 2 * self._recording.measure_seconds

    def shown(self, *, measured: bool) -> None:
        self._only_sketched = 0 if measured else self._only_sketched + self._unshown.seconds
        self._unshown = Stopwatch()
        self._frame_due = self.pace.frame_after(perf_counter())

    def idle_until(self, *, crowded: bool) -> float | None:
        if self._is_behind:
            # Giving up the turn makes a crowded server slow the training, and not only the picture.
            if crowded and self._keeps_pace_in_one_turn:
                return self._frame_due
            return None if self._unshown.seconds else 0
        if self._unshown.seconds:
            return self._frame_due
        return max(self._frame_due, self.pace.owes_at(self._least_updates))
