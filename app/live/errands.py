"""Work beside a live run that must not hold up its frames."""

from collections import deque

from app.live.scheduler import UNTIL_WOKEN, Scheduler, Steps
from app.work import Work


class Errands:
    """They take turns, and together have the share of one task."""

    def __init__(self, scheduler: Scheduler) -> None:
        self._scheduler = scheduler
        self._works: deque[Work[None]] = deque()
        self._task = scheduler.start(self._steps())

    def __len__(self) -> int:
        return len(self._works)

    def add(self, work: Work[None]) -> None:
        self._works.appendleft(work)
        self._scheduler.wake(self._task)

    def close(self) -> None:
        self._scheduler.cancel(self._task)
        self._works.clear()

    def _steps(self) -> Steps:
        while True:
            if self._works:
                work = self._works.popleft()
                if next(work, work) is None:
                    self._works.append(work)
            yield None if self._works else UNTIL_WOKEN
