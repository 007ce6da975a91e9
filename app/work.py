"""Long computations that can share a process.

`Work[T]` is a generator that yields about once a millisecond and returns a T. A scheduler can interleave many
of them, and may drop one at any yield: whatever it worked on is then still consistent.
"""

from collections.abc import Callable, Generator

type Work[T] = Generator[None, None, T]


def finish[T](work: Work[T]) -> T:
    """Run to the end without sharing."""
    try:
        while True:
            next(work)
    except StopIteration as done:
        result: T = done.value
        return result


def within[T](work: Work[T], should_stop: Callable[[], bool], otherwise: T) -> Work[T]:
    """The work's result, or `otherwise` if it had to be dropped."""
    while not should_stop():
        try:
            next(work)
        except StopIteration as done:
            result: T = done.value
            return result
        yield
    work.close()
    return otherwise
