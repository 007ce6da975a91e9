"""A student's connection to a room."""

from collections.abc import Callable
from typing import Any

from app.classroom import challenge, coursework, crowd
from app.classroom.keys import digest, owner_of
from app.classroom.records import Room
from app.classroom.school import School
from app.classroom.seat import Seat
from app.classroom.stage import Cursor, Stage
from app.classroom.views import Views
from app.classroom.wall import Tile
from app.errors import InputError
from app.live.connection import Connection
from app.live.outbox import FRAME
from app.protocol import room as messages
from app.protocol.room_updates import Following


class StudentSeat(Seat):
    role = "student"

    def __init__(
        self, school: School, room: Room, connection: Connection, on_left: Callable[[], None], token: str
    ) -> None:
        super().__init__(school, room, connection, on_left)
        self.student_id, self._token_digest = owner_of(token), digest(token)
        self.following = True
        self._paused = False
        self._stage: Stage | None = None
        self._cursor = Cursor()
        self._tile = Tile(self.student_id, connection)
        self.mirror.wall.tiles.add(self._tile)

    async def handle(self, message: messages.RoomMessage) -> Any:
        room, pool, student_id = self.room, self.school.pool, self.student_id
        match message:
            case messages.Follow():
                self.following = message.on
                self._choose_stage()
            case messages.AskPresented():
                if self._stage is None:
                    raise InputError("You are not following the teacher")
                return await self._stage.inquiry.ask(pool, message.question, message.params)
            case messages.AddPoint():
                await crowd.add_point(room, student_id, message)
            case messages.TakeBackPoint():
                await crowd.take_back_point(room, student_id)
            case messages.Submit():
                return await challenge.submit(room, pool, student_id, message)
            case messages.HandIn():
                return await coursework.hand_in(room, pool, student_id, message)
            case messages.ReportProgress():
                await coursework.report_progress(room, student_id, message.lessons)
        return await super().handle(message)

    def before(self, kind: str) -> None:
        if self._stage and kind == "load":
            self.following = False
            self._choose_stage()
        elif self._stage and kind != "pause":
            raise InputError("You are following the teacher. Take a copy to change anything")
        elif self._paused and kind in ("play", "step"):
            raise InputError("The teacher has paused everyone")

    def show(self, views: Views) -> None:
        if self.student_id not in views.students:
            self.dismiss("removed")
            return
        if self._token_digest not in views.students[self.student_id].token_digests:
            self.dismiss("signed_out")
            return
        if views.record.paused and not self._paused:
            self.connection.run.pause()
        self._paused = views.record.paused
        super().show(views)
        self.tell("you", views.own(self.student_id))
        self._choose_stage()

    def leave(self) -> None:
        self.connection.muted = False
        self.mirror.followers.discard(self)
        self.mirror.wall.tiles.discard(self._tile)
        super().leave()

    def _choose_stage(self) -> None:
        stage = self.mirror.stage if self.following else None
        if stage is self._stage:
            return
        showing = stage is not None
        for unsent in (FRAME, "snapshot"):
            self.connection.outbox.withdraw(unsent)
        if showing != (self._stage is not None):
            self.connection.send(Following(showing=showing))
        self._stage, self._cursor, self.connection.muted = stage, Cursor(), showing
        if showing:
            self.connection.run.pause()
            self.mirror.followers.add(self)
            self.wake()
        else:
            self.mirror.followers.discard(self)

    def _pull(self) -> tuple[list[str], str | None]:
        return self._stage.news(self._cursor) if self._stage else ([], None)
