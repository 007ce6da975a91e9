"""The time that work itself takes, without the turns of others."""

from time import perf_counter
from typing import TypeVar

from app.work import Work

T = TypeVar("T")


class Stopwatch:
    def __init__(self) -> None:
        self.seconds = 0.0

    def time(self, work: Work[T]) -> Work[T]:
        while True:
            began = perf_counter()
            try:
                next(work)
            except StopIteration as done:
                result: T = done.value
                return result
            finally:
                self.seconds += perf_counter() - began
            yield
