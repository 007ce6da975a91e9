"""What is stored about a room, and how it is read and changed."""

from collections.abc import Callable
from typing import Literal

from pydantic import BaseModel

from app.classroom.stores.base import ROOM_KEY, NoSuchRoom, Store, Table
from app.errors import InputError, check_limit
from app.experiment.fields import Model
from app.protocol.room import LessonSummary
from app.protocol.room_updates import Attempt, Challenge, CrowdPoint, HandInNotice, HandOutNotice
from app.settings import settings


class RoomRecord(Model):
    version: Literal[1] = 1
    title: str
    teacher_digest: str
    invite: str
    expires: float
    locked: bool = False
    paused: bool = False
    stream: str | None = None
    crowd_open: bool = False
    crowd_classes: int = 2
    crowd_points: int = 20
    hand_out: HandOutNotice | None = None
    challenges: list[Challenge] = []

    @property
    def challenge(self) -> Challenge | None:
        return self.challenges[-1] if self.challenges else None


class Student(Model):
    """All the small facts about one student, so that one write changes them together."""

    name: str
    code_digest: str
    token_digests: list[str]
    points: list[CrowdPoint] = []
    attempts: dict[str, list[Attempt]] = {}
    hand_ins: list[HandInNotice] = []
    lesson: LessonSummary | None = None


class NoSuchStudent(InputError):
    def __init__(self) -> None:
        super().__init__("student: this student is not in the room")


class Room:
    """One room in the store. A change is a function of the record, and is tried again if it lost a race."""

    def __init__(self, store: Store, code: str) -> None:
        self.store, self.code = store, code

    async def record(self) -> RoomRecord:
        return await self._get("room", ROOM_KEY, RoomRecord, NoSuchRoom())

    async def change(
        self, change: Callable[[RoomRecord], dict[str, object]]
    ) -> tuple[RoomRecord, RoomRecord]:
        """Returns the record before and after."""
        return await self._change("room", ROOM_KEY, RoomRecord, NoSuchRoom(), change)

    async def student(self, student: str) -> Student:
        return await self._get("students", student, Student, NoSuchStudent())

    async def students(self) -> dict[str, Student]:
        stored = await self.store.read(self.code, "students")
        return {student: Student.model_validate_json(text) for student, text in stored.items()}

    async def change_student(
        self, student: str, change: Callable[[Student], dict[str, object]]
    ) -> tuple[Student, Student]:
        return await self._change("students", student, Student, NoSuchStudent(), change)

    async def document[M: BaseModel](self, key: str, kind: type[M]) -> M:
        return await self._get("documents", key, kind, InputError("This is no longer in the room"))

    async def put_document(self, key: str, document: BaseModel) -> None:
        text = document.model_dump_json()
        check_limit("What a room keeps", len(text), settings().max_room_document_bytes, "bytes")
        await self.put("documents", key, text)

    async def put(self, table: Table, key: str, text: str | None) -> str | None:
        """Write whatever is there, or delete with None. Returns what was there."""
        while True:
            old = await self.store.get(self.code, table, key)
            if await self.store.swap(self.code, table, key, old, text):
                return old

    async def _get[M: BaseModel](self, table: Table, key: str, kind: type[M], missing: InputError) -> M:
        if (text := await self.store.get(self.code, table, key)) is None:
            raise missing
        return kind.model_validate_json(text)

    async def _change[M: BaseModel](
        self,
        table: Table,
        key: str,
        kind: type[M],
        missing: InputError,
        change: Callable[[M], dict[str, object]],
    ) -> tuple[M, M]:
        while (text := await self.store.get(self.code, table, key)) is not None:
            before = kind.model_validate_json(text)
            after = before.model_copy(update=change(before))
            if after == before or await self.store.swap(self.code, table, key, text, after.model_dump_json()):
                return before, after
        raise missing
