"""One replica's copy of a room, kept up to date for the people connected to that replica."""

import asyncio
import time
from contextlib import suppress
from typing import Protocol

from app.classroom import presenter
from app.classroom.records import Room, RoomRecord, Student
from app.classroom.stage import Stage
from app.classroom.stores.base import NoSuchRoom, Table, Topics, Unavailable
from app.classroom.views import Views
from app.classroom.wall import Wall

_TICK_SECONDS = 0.25
# A presenter who has been silent this long is gone, and followers get their own work back.
_SILENCE_SECONDS = 5 * presenter.BEAT_SECONDS


class Occupant(Protocol):
    def refresh(self) -> None:
        """The room has been read again."""

    def wake(self) -> None: ...

    def tick(self) -> None: ...


class Mirror:
    def __init__(self, room: Room) -> None:
        self.room = room
        self.occupants: set[Occupant] = set()
        self.followers: set[Occupant] = set()
        self.wall_watchers: set[Occupant] = set()
        self.live: Topics = {}
        self.wall = Wall(room, self.live)
        self.stage: Stage | None = None
        # None until the first reading, and once the room is gone.
        self.views: Views | None = None
        self.readings_done = 0
        self._readings_begun = 0
        self._record: RoomRecord | None = None
        self._students: dict[str, Student] = {}
        self._stale: set[Table | None] = {None}
        self._heard_meanwhile: Topics = {}
        self._nudge = asyncio.Event()
        self._task = asyncio.create_task(self._run())

    def expect(self) -> int:
        """The value of `readings_done` from which the mirror shows all that has been stored by now."""
        self.changed("room")
        self.changed("students")
        return self._readings_begun + 1

    def changed(self, table: Table | None) -> None:
        if table not in ("names", "documents"):
            self._stale.add(table)
            self._nudge.set()

    def heard(self, topics: Topics) -> None:
        for topic, text in topics.items():
            self._heard_meanwhile[topic] = text
            if text:
                self.live[topic] = text
            else:
                self.live.pop(topic, None)
        if self.stage and self.stage.update(self.live):
            for follower in self.followers:
                follower.wake()
        for watcher in self.wall_watchers:
            watcher.wake()

    def stop(self) -> None:
        self._task.cancel()
        self.wall.stop()

    async def _run(self) -> None:
        tick_at = 0.0
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(tick_at - time.monotonic()):
                    await self._nudge.wait()
            self._nudge.clear()
            if self._record and time.time() > self._record.expires:
                self._stale.add("room")
            began = time.monotonic()
            was_read = bool(self._stale) and await self._read()
            if self._find_stage() or was_read:
                self._show()
            if time.monotonic() >= tick_at:
                tick_at = time.monotonic() + _TICK_SECONDS
                for occupant in tuple(self.occupants):
                    occupant.tick()
            # A burst of changes shares one reading, and a large room is read less often.
            await asyncio.sleep(min(4 * (time.monotonic() - began), _TICK_SECONDS))

    async def _read(self) -> bool:
        stale, self._stale = self._stale, set()
        self._readings_begun += 1
        self._heard_meanwhile = {}
        try:
            if None in stale:
                retained = await self.room.store.retained(self.room.code)
                self.heard(retained | self._heard_meanwhile)
            if stale & {None, "room"}:
                self._record = await self.room.record()
            if stale & {None, "students"}:
                before, self._students = self._students, await self.room.students()
                for removed in before.keys() - self._students.keys():
                    self.wall.erase(removed)
        except NoSuchRoom:
            self._record = None
        except Unavailable:
            self._stale |= stale
            return False
        self.readings_done = self._readings_begun
        return True

    def _find_stage(self) -> bool:
        """Whether a presentation began or ended."""
        stream = self._record.stream if self._record else None
        if (
            stream
            and time.time() - float(self.live.get(presenter.topic(stream, "beat"), 0)) > _SILENCE_SECONDS
        ):
            stream = None
        if stream == (self.stage and self.stage.stream):
            return False
        self.stage = Stage(stream) if stream else None
        self.heard({})
        return True

    def _show(self) -> None:
        stream = self.stage.stream if self.stage else None
        self.views = Views(self.room.code, self._record, self._students, stream) if self._record else None
        for occupant in tuple(self.occupants):
            occupant.refresh()
