"""What every connection in a room has, whatever its role."""

import asyncio
from collections import Counter
from collections.abc import Callable
from typing import Any, Literal

from app.classroom import challenge, coursework, crowd
from app.classroom.records import Room
from app.classroom.school import School
from app.classroom.views import Views
from app.live.connection import Connection
from app.protocol.room import Fetch, RoomMessage, WatchCrowd
from app.protocol.room_updates import CrowdPoint, Farewell, Left


class Seat:
    role: Literal["student", "teacher"]

    def __init__(
        self, school: School, room: Room, connection: Connection, on_left: Callable[[], None]
    ) -> None:
        self.school, self.room, self.connection, self._on_left = school, room, connection, on_left
        self.mirror = school.enter(room, self)
        # An earlier reading may be older than what this connection has stored.
        self._valid_from = self.mirror.expect()
        self._told: dict[str, str] = {}
        self._watches_crowd = False
        self._crowd_told: Counter[CrowdPoint] | None = None
        self.informed = asyncio.Event()
        connection.outbox.source = self._pull

    async def handle(self, message: RoomMessage) -> Any:
        match message:
            case Fetch(what="hand_out"):
                return await coursework.handed_out(self.room)
            case Fetch():
                return await challenge.starting_point(self.room)
            case WatchCrowd():
                self._watches_crowd, self._crowd_told = message.on, None
                self.refresh()
        return None

    def before(self, kind: str) -> None:
        """Called before each message about the connection's own run."""

    def tap(self, kind: str, text: str) -> None:
        """Called with each message from the connection's own run."""

    def tick(self) -> None:
        """Called a few times a second."""

    def refresh(self) -> None:
        if self.mirror.readings_done < self._valid_from:
            return
        self.informed.set()
        if self.mirror.views:
            self.show(self.mirror.views)
        else:
            self.dismiss("closed")

    def show(self, views: Views) -> None:
        self.tell("room", views.room)
        self.tell("leaderboard", views.leaderboard)
        if self._watches_crowd and (
            self._crowd_told is None or self._crowd_told.items() != views.crowd.items()
        ):
            self.connection.send(crowd.change(self._crowd_told, views.crowd))
            self._crowd_told = views.crowd

    def tell(self, kind: str, text: str) -> None:
        if self._told.get(kind) != text:
            self._told[kind] = text
            self.connection.offer(kind, text)

    def wake(self) -> None:
        self.connection.outbox.wake()

    def dismiss(self, reason: Farewell) -> None:
        self.connection.send(Left(reason=reason))
        self._on_left()

    def leave(self) -> None:
        self.connection.outbox.source = None
        self.school.leave(self.mirror, self)

    def _pull(self) -> tuple[list[str], str | None]:
        """Pictures are never queued. When the link has room, this works out what it lacks by then."""
        raise NotImplementedError
