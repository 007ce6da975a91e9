"""A record of a run that is dense at the start and grows only with the logarithm of its length."""

from bisect import bisect_left
from typing import Protocol


class Dated(Protocol):
    @property
    def iteration(self) -> int: ...


class Track[T: Dated]:
    """Entries in order, each at least `gap` times its iteration after the one before, and then the latest."""

    def __init__(self, gap: float) -> None:
        self.entries: list[T] = []
        self._gap = gap

    def record(self, entry: T) -> int:
        """Makes this the latest, dropping any that are not earlier. Returns the first iteration touched."""
        entries = self.entries
        del entries[self.index(entry.iteration) :]
        touched = entry.iteration
        if len(entries) > 1 and entries[-1].iteration < entries[-2].iteration * (1 + self._gap):
            touched = entries.pop().iteration
        entries.append(entry)
        return touched

    def would_last(self, iteration: int) -> bool:
        """False for an entry that would only be the latest, until the next one replaces it."""
        latest = self.entries[-1].iteration if self.entries else iteration
        return not latest < iteration < latest * (1 + self._gap)

    def index(self, iteration: int) -> int:
        """Of the first entry that is not earlier."""
        return bisect_left(self.entries, iteration, key=lambda entry: entry.iteration)

    def nearest(self, iteration: int) -> T:
        return min(self.entries, key=lambda entry: abs(entry.iteration - iteration))

    def thin_to(self, count: int) -> None:
        """The first and the latest always stay."""
        while len(self.entries) > max(count, 3):
            self._gap *= 1.25
            entries, self.entries = self.entries, []
            for entry in entries:
                self.record(entry)
