"""The time that work itself takes, without the turns of others."""

import sys
import time

from app.work import Work

# On a busy machine the wall clock would charge work for the time in which the system ran other processes.
# Windows counts a thread's own time only in steps of 16 ms, which is too coarse.
busy_time = time.perf_counter if sys.platform == "win32" else time.thread_time


class Stopwatch:
    def __init__(self) -> None:
        self.seconds = 0.0

    def time[T](self, work: Work[T]) -> Work[T]:
        while True:
            began = busy_time()
            try:
                next(work)
            except StopIteration as done:
                result: T = done.value
                return result
            finally:
                self.seconds += busy_time() - began
            yield
