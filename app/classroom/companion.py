"""The room side of one websocket: it checks each message's role, and passes it to the connection's seat."""

import asyncio
import time
from contextlib import suppress
from typing import Any

from app.classroom.keys import new_id
from app.classroom.school import School
from app.classroom.seat import Seat
from app.classroom.student_seat import StudentSeat
from app.classroom.teacher_seat import TeacherSeat
from app.classroom.wall import PHONE_TOPIC
from app.errors import InputError
from app.live.connection import Connection
from app.protocol.room import ROOM_MESSAGES, CheckPhone, Join, RoomMessage
from app.protocol.room_updates import Joined

_FIRST_READING_SECONDS = 5
_WHO = {"member": "someone who has joined a room", "student": "a student", "teacher": "the teacher"}


class Companion:
    messages = ROOM_MESSAGES

    def __init__(self, school: School, connection: Connection) -> None:
        self._school, self._connection = school, connection
        self._seat: Seat | None = None

    async def handle(self, message: RoomMessage) -> Any:
        if isinstance(message, Join):
            return await self._join(message)
        if isinstance(message, CheckPhone):
            room = await self._school.door.invited_room(message.code, message.invite)
            return await room.store.publish(room.code, {PHONE_TOPIC: new_id()}, retain=False)
        if self._seat is None or message.role not in ("member", self._seat.role):
            raise InputError(f"type: only {_WHO[message.role]} may send this message")
        return await self._seat.handle(message)

    def before(self, kind: str) -> None:
        if self._seat:
            self._seat.before(kind)

    def tap(self, kind: str, text: str) -> None:
        if self._seat:
            self._seat.tap(kind, text)

    async def close(self) -> None:
        self._leave()

    async def _join(self, join: Join) -> Joined:
        if self._seat:
            raise InputError("join: this connection is already in a room")
        admitted = await self._school.door.admit(join, self._connection.address)
        place = self._school, admitted.room, self._connection, self._leave
        if admitted.name:
            self._seat = StudentSeat(*place, admitted.token)
            self._seat.following = join.follow
        else:
            self._seat = TeacherSeat(*place)
        joined = Joined(
            code=admitted.room.code,
            role=self._seat.role,
            name=admitted.name,
            token=admitted.token,
            personal_code=admitted.personal_code,
            invite=admitted.invite,
            now=time.time(),
        )
        self._connection.send(joined)
        # So that whoever waits for the answer already knows the room, and whether they are following.
        with suppress(TimeoutError):
            async with asyncio.timeout(_FIRST_READING_SECONDS):
                await self._seat.informed.wait()
        return joined

    def _leave(self) -> None:
        if self._seat:
            self._seat.leave()
            self._seat = None
