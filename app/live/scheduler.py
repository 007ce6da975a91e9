"""Shares one process evenly among generators: whichever has had the least time goes next."""

import heapq
import itertools
import math
from collections.abc import Generator
from time import perf_counter

from app.live.stopwatch import busy_time

# Yields None to go on when its turn comes, or the `perf_counter` time until which it has nothing to do.
type Steps = Generator[float | None]
UNTIL_WOKEN = math.inf

_TURN_SECONDS = 0.002
# A task that is woken, or urgent, goes ahead of those that have had up to this much less time.
_HEAD_START_SECONDS = 0.02
# An urgent task gets this many shares. With one, a learner in a full class could not afford to drag a point.
_URGENT_SHARES = 10
_CROWD = 20  # Tasks waiting for a turn.


class Task:
    def __init__(self, steps: Steps) -> None:
        self.steps = steps
        self.used = 0.0  # Seconds of its turns, raised to the common level when it returns from a sleep.
        self.ticket: int | None = None  # Its one valid entry in the queues.
        self.ended = False
        self.urgent = False  # Set while someone waits for it, as after a click.


class Scheduler:
    def __init__(self) -> None:
        self._ready: list[tuple[float, int, Task]] = []
        self._asleep: list[tuple[float, int, Task]] = []
        self._tickets = itertools.count()
        self._level = 0.0
        self._crowded_until = 0.0
        self._waiting: set[Task] = set()

    @property
    def crowded(self) -> bool:
        """Whether many tasks have wanted a turn at once in the last second."""
        return perf_counter() < self._crowded_until

    def start(self, steps: Steps) -> Task:
        task = Task(steps)
        self.wake(task)
        return task

    def wake(self, task: Task) -> None:
        if not task.ended:
            task.used = max(task.used, self._level)
            self._line_up(task, ahead=True)

    def cancel(self, task: Task) -> None:
        task.ended, task.ticket = True, None
        self._waiting.discard(task)
        task.steps.close()

    def run(self, seconds: float) -> float:
        """Gives out turns for about this long. Returns how long there is then nothing to do."""
        deadline = perf_counter() + seconds
        while True:
            now = perf_counter()
            self._wake_sleepers(now)
            if not self._ready:
                return self._asleep[0][0] - now if self._asleep else math.inf
            if now >= deadline:
                return 0
            if len(self._waiting) > _CROWD:
                self._crowded_until = now + 1
            place, ticket, task = heapq.heappop(self._ready)
            if ticket == task.ticket:
                self._level = max(self._level, place)
                self._give_turn(task, now)

    def _wake_sleepers(self, now: float) -> None:
        while self._asleep and self._asleep[0][0] <= now:
            _, ticket, task = heapq.heappop(self._asleep)
            if ticket == task.ticket:
                task.used = max(task.used, self._level)
                self._line_up(task, ahead=task.urgent)

    def _line_up(self, task: Task, *, ahead: bool) -> None:
        self._waiting.add(task)
        self._enqueue(self._ready, task.used - _HEAD_START_SECONDS * ahead, task)

    def _give_turn(self, task: Task, now: float) -> None:
        self._waiting.remove(task)
        began, shares = busy_time(), _URGENT_SHARES if task.urgent else 1
        try:
            while (until := next(task.steps)) is None and perf_counter() < now + _TURN_SECONDS:
                pass
        except StopIteration:
            self.cancel(task)
            return
        task.used += (busy_time() - began) / shares
        if until is None:
            self._line_up(task, ahead=task.urgent)
        elif until != UNTIL_WOKEN:
            self._enqueue(self._asleep, until, task)
            if len(self._asleep) > 10_000:  # Sleeps that were cut short leave their entries behind.
                self._asleep = sorted(entry for entry in self._asleep if entry[1] == entry[2].ticket)

    def _enqueue(self, queue: list[tuple[float, int, Task]], place: float, task: Task) -> None:
        task.ticket = next(self._tickets)
        heapq.heappush(queue, (place, task.ticket, task))
