"""The limit on how fast one client may send."""

_BURST_SECONDS = 2


class Allowance:
    """A token bucket."""

    def __init__(self, per_second: float, now: float) -> None:
        self._per_second = per_second
        self._left = per_second * _BURST_SECONDS
        self._counted_at = now
        self._short_since: float | None = None

    def spend(self, now: float) -> float:
        """Counts a message, and returns the seconds that it must wait."""
        earned = (now - self._counted_at) * self._per_second
        self._left = min(self._left + earned, self._per_second * _BURST_SECONDS) - 1
        self._counted_at = now
        if self._left > self._per_second:
            self._short_since = None
        elif self._left < 0 and self._short_since is None:
            self._short_since = now
        return max(0, -self._left / self._per_second)

    def short_for(self, now: float) -> float:
        """How long the client has been sending all that it may."""
        return 0 if self._short_since is None else now - self._short_since
