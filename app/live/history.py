"""The error curves of a run, and which part of them the client has yet to get."""

from collections import deque
from collections.abc import Iterable
from typing import Any, NamedTuple

from app.live.track import Track
from app.protocol.commands import PastErrors
from app.protocol.updates import History

# About 1,000 points after a million updates, and 3,400 at the highest count there can be.
_GAP = 0.01
_MOST_SHAKES = 200


class Point(NamedTuple):
    iteration: int
    epoch: float
    learn: float | None
    test: float | None


class ErrorHistory:
    def __init__(self, past: PastErrors, iteration: int) -> None:
        self._shakes = deque(past.shakes, _MOST_SHAKES)
        self._track = Track[Point](_GAP)
        self._unsent_from: int | None = 0
        self.replace(map(Point, past.iteration, past.epoch, past.learn, past.test, strict=True))
        if not self.points:
            self._unsent_from = iteration  # The client may keep what it has from before.

    @property
    def points(self) -> list[Point]:
        return self._track.entries

    def record(self, point: Point) -> None:
        while self._shakes and self._shakes[-1] > point.epoch:
            self._shakes.pop()
        touched = self._track.record(point)
        self._unsent_from = touched if self._unsent_from is None else min(self._unsent_from, touched)

    def record_shakes(self, epochs: Iterable[float]) -> None:
        self._shakes.extend(epochs)

    def replace(self, points: Iterable[Point]) -> None:
        self._track = Track(_GAP)
        for point in points:
            self._track.record(point)
        self.mark_unsent()

    def mark_unsent(self) -> None:
        self._unsent_from = 0

    def past(self) -> PastErrors:
        return PastErrors.model_validate(self._columns(self.points))

    def take_news(self) -> History | None:
        if (start := self._unsent_from) is None:
            return None
        self._unsent_from = None
        return History(from_iteration=start, **self._columns(self.points[self._track.index(start) :]))

    def _columns(self, points: list[Point]) -> dict[str, Any]:
        columns = {name: [point[index] for point in points] for index, name in enumerate(Point._fields)}
        return {**columns, "shakes": list(self._shakes)}
