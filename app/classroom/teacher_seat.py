"""A teacher's connection to a room."""

import time
from contextlib import suppress
from typing import Any

from app.classroom import challenge, coursework, crowd, gradebook, presenter, students
from app.classroom.keys import new_id
from app.classroom.presenter import Presenter
from app.classroom.records import RoomRecord
from app.classroom.seat import Seat
from app.classroom.stores.base import Topics, Unavailable
from app.classroom.views import Views
from app.errors import InputError
from app.protocol import room as messages


class TeacherSeat(Seat):
    role = "teacher"
    _presenter: Presenter | None = None
    # What this connection has been sent of the wall, once it watches the class.
    _wall_sent: Topics | None = None

    async def handle(self, message: messages.RoomMessage) -> Any:
        room, pool = self.room, self.school.pool
        match message:
            case messages.Present():
                return await self._present(message)
            case messages.Point() if self._presenter:
                self._presenter.point(message.pointer)
            case messages.WatchClass() if self._wall_sent is None:
                self._wall_sent = {}
                self.mirror.wall_watchers.add(self)
                self.refresh()
                self.wake()
            case messages.SetRoom():
                await room.change(lambda _: message.model_dump(exclude={"type", "id"}, exclude_none=True))
            case messages.HandOut():
                await coursework.hand_out(room, pool, message)
            case messages.ClearPoints():
                await crowd.clear_points(room, message.student)
            case messages.StartChallenge():
                await challenge.start(room, pool, message)
            case messages.EndChallenge():
                await challenge.end(room)
            case messages.OpenWork(hand_in=str(hand_in)):
                return await coursework.handed_in(room, message.student, hand_in)
            case messages.OpenWork():
                return await coursework.progress(room, message.student)
            case messages.ExportGrades():
                return await gradebook.export(room)
            case messages.Rename():
                await students.rename(room, message.student, message.name)
            case messages.RenewCode():
                return await students.renew_code(room, message.student)
            case messages.Remove():
                await coursework.discard(room, message.student, await students.remove(room, message.student))
            case messages.CloseRoom():
                await room.store.drop(room.code)
        return await super().handle(message)

    def tap(self, kind: str, text: str) -> None:
        if self._presenter:
            self._presenter.tap(kind, text)

    def tick(self) -> None:
        if self._presenter:
            self._presenter.tick()
        if self._wall_sent is not None:
            self.mirror.wall.watch()
            self.tell("presence", self.mirror.wall.presence())

    def show(self, views: Views) -> None:
        if self._presenter and self._presenter.stream != views.record.stream:
            self._stop_presenting()
        super().show(views)
        if self._wall_sent is not None:
            self.tell("roster", views.roster)

    def leave(self) -> None:
        self._stop_presenting()
        self.mirror.wall_watchers.discard(self)
        super().leave()

    async def _present(self, message: messages.Present) -> str | None:
        """Returns the new stream's name."""
        stream = new_id() if message.on else None

        def take_over(record: RoomRecord) -> dict[str, object]:
            if message.resume and message.resume != record.stream:
                raise InputError("resume: that presentation is over")
            return {"stream": stream}

        if stream:  # With its first beat already there, followers pass from the old stream without a gap.
            beat = {presenter.topic(stream, "beat"): str(time.time())}
            await self.room.store.publish(self.room.code, beat, retain=False)
        before, _ = await self.room.change(take_over)
        self._stop_presenting()
        if stream and self in self.mirror.occupants:
            self._presenter, self._valid_from = Presenter(self.room, stream), self.mirror.expect()
            self.connection.run.resend()
        if before.stream:
            with suppress(Unavailable):
                ended = {presenter.topic(before.stream, part): "" for part in presenter.PARTS}
                await self.room.store.publish(self.room.code, ended, retain=True)
        return stream

    def _stop_presenting(self) -> None:
        if self._presenter:
            self._presenter.stop()
            self._presenter = None

    def _pull(self) -> tuple[list[str], str | None]:
        return [], None if self._wall_sent is None else self.mirror.wall.news(self._wall_sent)
