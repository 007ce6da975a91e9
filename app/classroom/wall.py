"""The wall: small pictures of the students' runs. They are made only while a teacher is looking."""

import asyncio
import time
from contextlib import suppress

import orjson

from app.classroom.keys import new_id
from app.classroom.publisher import Publisher
from app.classroom.records import Room
from app.classroom.stores.base import Topics
from app.errors import InputError
from app.live.connection import Connection
from app.protocol.room_updates import Glance, Presence

PHONE_TOPIC = "phone"
_BEAT_SECONDS = 4
_SILENCE_SECONDS = 3 * _BEAT_SECONDS
_LOOK_SECONDS = 1.0
_IDLE_SECONDS = 0.25
_KINDS = "look", "glance"
# The class shares these glances, so a small one moves more fluently, and a large one costs no more.
_GLANCES_PER_SECOND, _MOST_ROUNDS_PER_SECOND = 240, 15
# A large network's picture is sent less often.
_BYTES_PER_SECOND = 40_000


class Tile:
    """One student connection's place on the wall."""

    def __init__(self, student_id: str, connection: Connection) -> None:
        self.student_id, self._connection = student_id, connection
        self._setup: str | None = None
        self._frame: str | None = None
        self._look = ""
        self._asking: asyncio.Task[None] | None = None
        self._due = 0.0

    def changes(self, live: Topics) -> Topics:
        run, look_topic = self._connection.run, f"look/{self.student_id}"
        if run.setup is not self._setup and (self._asking is None or self._asking.done()):
            self._setup, self._asking = run.setup, asyncio.create_task(self._ask())
        if not self._look or not run.frame or run.frame is self._frame or time.monotonic() < self._due:
            return {}
        self._frame, self._due = run.frame, time.monotonic() + len(run.frame) / _BYTES_PER_SECOND
        frame = orjson.loads(run.frame)
        topics = {
            f"glance/{self.student_id}": orjson.dumps(
                {name: frame[name] for name in Glance.model_fields}
            ).decode()
        }
        # Of a student's devices, the one that moved last is shown.
        return topics if live.get(look_topic) == self._look else topics | {look_topic: self._look}

    async def _ask(self) -> None:
        with suppress(InputError):
            self._look, self._frame = orjson.dumps(await self._connection.run.ask("look", {})).decode(), None
        await asyncio.sleep(_LOOK_SECONDS)


class Wall:
    """One replica's part: it publishes its own students' tiles, and reads everyone's for its teachers."""

    def __init__(self, room: Room, live: Topics) -> None:
        self.tiles: set[Tile] = set()
        self._live = live
        self._publisher = Publisher(room, 0)
        self._here_topic = f"here/{new_id()}"
        self._beats: dict[str, tuple[float, object]] = {}
        self._task = asyncio.create_task(self._run())

    def watch(self) -> None:
        """Call a few times a second, for as long as a teacher looks."""
        self._beat("watching", True)

    def erase(self, student_id: str) -> None:
        for kind in _KINDS:
            self._publisher.set(f"{kind}/{student_id}", "")

    def presence(self) -> str:
        online = {
            key for topic in self._live if topic.startswith("here/") for key in self._fresh(topic) or ()
        }
        return Presence(online=sorted(online), phone_check=self._live.get(PHONE_TOPIC)).model_dump_json()

    def news(self, sent: Topics) -> str | None:
        """A `wall` message with what is not in `sent`, which is brought up to date."""
        parts: dict[str, dict[str, orjson.Fragment]] = {kind: {} for kind in _KINDS}
        for topic, text in self._live.items():
            kind, _, student_id = topic.partition("/")
            if kind in parts and sent.get(topic) != text:
                sent[topic], parts[kind][student_id] = text, orjson.Fragment(text)
        if not any(parts.values()):
            return None
        return orjson.dumps({"type": "wall", "looks": parts["look"], "glances": parts["glance"]}).decode()

    def stop(self) -> None:
        self._task.cancel()
        self._publisher.stop()

    async def _run(self) -> None:
        while True:
            if not self._fresh("watching"):
                await asyncio.sleep(_IDLE_SECONDS)
                continue
            self._beat(self._here_topic, sorted({tile.student_id for tile in self.tiles}))
            for tile in self.tiles:
                for topic, text in tile.changes(self._live).items():
                    self._publisher.set(topic, text)
            await asyncio.sleep(max(1 / _MOST_ROUNDS_PER_SECOND, len(self.tiles) / _GLANCES_PER_SECOND))

    def _beat(self, topic: str, value: object) -> None:
        now, (sent_at, sent_value) = time.time(), self._beats.get(topic, (0, None))
        if value != sent_value or now - sent_at >= _BEAT_SECONDS:
            self._beats[topic] = now, value
            self._publisher.set(topic, orjson.dumps([now, value]).decode())

    def _fresh(self, topic: str) -> list[str] | None:
        at, value = orjson.loads(self._live.get(topic, "[0, null]"))
        return value if time.time() - at < _SILENCE_SECONDS else None
