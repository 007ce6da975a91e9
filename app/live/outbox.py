"""What waits to be sent to one client."""

import asyncio
import itertools
from collections.abc import Awaitable, Callable
from time import perf_counter

from app.live.metrics import FRAMES, FRAMES_REPLACED
from app.live.window import Window

FRAME = "frame"

# Gives what is new of another run: messages, and then perhaps a frame.
type Source = Callable[[], tuple[list[str], str | None]]


class Outbox:
    """Messages leave in order, except that a frame waits for the window. A frame gets its number here."""

    def __init__(self, transmit: Callable[[str], Awaitable[None]]) -> None:
        self.window = Window()
        self.source: Source | None = None
        self.size = 0
        self._transmit = transmit
        self._waiting: dict[int | str, str] = {}
        self._keys = itertools.count()
        self._stirred = asyncio.Event()
        self._source_has_news = False
        self._frames_sent = 0
        self._bytes_since_frame = 0
        self._busy_since: float | None = None

    def __len__(self) -> int:
        return len(self._waiting)

    def send(self, text: str) -> None:
        self.offer(next(self._keys), text)

    def offer(self, key: int | str, text: str) -> None:
        """Replaces an unsent message with the same key."""
        if self.withdraw(key) and key == FRAME:
            FRAMES_REPLACED.inc()
        self._waiting[key] = text
        self.size += len(text)
        self._stirred.set()

    def withdraw(self, key: int | str) -> str | None:
        text = self._waiting.pop(key, None)
        self.size -= len(text or "")
        return text

    def wake(self) -> None:
        """The source has news. It is asked for them once the window is open."""
        self._source_has_news = True
        self._stirred.set()

    def acknowledge(self, number: int) -> None:
        self.window.acknowledge(number, perf_counter())
        if self._waiting or self._source_has_news:
            self._stirred.set()

    def stuck_for(self, now: float) -> float:
        """How long the client has left the current message unread."""
        return 0 if self._busy_since is None else now - self._busy_since

    async def pump(self) -> None:
        while True:
            await self._stirred.wait()
            self._stirred.clear()
            while text := self._take(now := perf_counter()):
                self._busy_since = now
                await self._transmit(text)
                self._busy_since = None

    def _take(self, now: float) -> str | None:
        if not self._waiting and not self._source_has_news:
            return None
        is_open = self.window.is_open(now)
        if is_open and self._source_has_news and not self._waiting:
            self._draw_from_source()
        key = next((key for key in self._waiting if is_open or key != FRAME), None)
        if key is None or not (text := self.withdraw(key)):
            return None
        self._bytes_since_frame += len(text)
        if key != FRAME:
            return text
        self._frames_sent += 1
        self.window.sent(self._frames_sent, self._bytes_since_frame, now)
        self._bytes_since_frame = 0
        FRAMES.inc()
        return f'{text[:-1]},"number":{self._frames_sent}}}'

    def _draw_from_source(self) -> None:
        self._source_has_news = False
        texts, frame = self.source() if self.source else ([], None)
        for text in texts:
            self.send(text)
        if frame:
            self.offer(FRAME, frame)
