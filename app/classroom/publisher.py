"""Sending live topics to a room at a steady pace."""

import asyncio
import time
from contextlib import suppress

from app.classroom.records import Room
from app.classroom.stores.base import Topics, Unavailable

_RETAIN_SECONDS = 1.0


class Publisher:
    """A topic's newest text wins. Late joiners' copy is written once a second, and after the last change."""

    def __init__(self, room: Room, interval: float) -> None:
        self._room, self._interval = room, interval
        self._unsent: Topics = {}
        self._unretained: Topics = {}
        self._waiting = asyncio.Event()
        self._task = asyncio.create_task(self._run())

    def set(self, topic: str, text: str) -> None:
        self._unsent[topic] = self._unretained[topic] = text
        self._waiting.set()

    def stop(self) -> None:
        self._task.cancel()

    async def _run(self) -> None:
        retain_at = 0.0
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(retain_at - time.monotonic() if self._unretained else None):
                    await self._waiting.wait()
            self._waiting.clear()
            began = time.monotonic()
            retain = began >= retain_at
            topics, self._unsent = self._unretained if retain else self._unsent, {}
            if retain:
                self._unretained, retain_at = {}, began + _RETAIN_SECONDS
            try:
                await self._room.store.publish(self._room.code, topics, retain)
            except Unavailable:
                self._unretained = topics | self._unretained
                await asyncio.sleep(_RETAIN_SECONDS)
            await asyncio.sleep(began + self._interval - time.monotonic())
