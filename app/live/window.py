"""Keeps frames to the pace at which a client acknowledges them."""

from collections import deque

# What the link has delivered in this time may be on its way, so this also bounds how long a frame queues.
_HORIZON_SECONDS = 0.5
_SLOW_SECONDS = 0.25
_MOST_FRAMES = 64


class Window:
    """Open for ever, until the first acknowledgement shows that the client sends them."""

    def __init__(self) -> None:
        self.slow = False
        self._acknowledges = False
        self._flying: deque[tuple[int, int, float]] = deque(maxlen=_MOST_FRAMES)  # Number, bytes, sent at.
        self._landed: deque[tuple[float, int]] = deque()  # Acknowledged at, bytes.

    def is_open(self, now: float) -> bool:
        if not self._acknowledges or len(self._flying) < 2:
            return True
        self._forget(now)
        flying = sum(size for _, size, _ in self._flying)
        return len(self._flying) < _MOST_FRAMES and flying < sum(size for _, size in self._landed)

    def sent(self, number: int, size: int, now: float) -> None:
        """`size` includes whatever else was sent since the frame before."""
        self._flying.append((number, size, now))

    def acknowledge(self, number: int, now: float) -> None:
        self._acknowledges = True
        self._forget(now)
        while self._flying and self._flying[0][0] <= number:
            _, size, sent_at = self._flying.popleft()
            self._landed.append((now, size))
            self.slow = now - sent_at > _SLOW_SECONDS

    def unanswered_for(self, now: float) -> float:
        return now - self._flying[0][2] if self._acknowledges and self._flying else 0

    def _forget(self, now: float) -> None:
        while self._landed and self._landed[0][0] < now - _HORIZON_SECONDS:
            self._landed.popleft()
