"""Opening rooms, and deciding who comes in."""

import time
from contextlib import suppress
from dataclasses import dataclass

from app.classroom import students
from app.classroom.keys import digest, new_code, new_id, new_secret, owner_of, tidy_code
from app.classroom.limiter import Limiter
from app.classroom.records import NoSuchStudent, Room, RoomRecord
from app.classroom.stores.base import Full, NoSuchRoom, Store
from app.errors import InputError
from app.live.faults import BusyError
from app.protocol.room import Join
from app.settings import settings

CODE_LENGTH = 6
GUESSES, GUESS_SECONDS = 30, 300


class WrongPassword(InputError):
    pass


@dataclass(frozen=True)
class Admission:
    room: Room
    token: str
    name: str | None = None  # None for the teacher.
    personal_code: str | None = None
    invite: str | None = None


class Door:
    """A whole school may share one address, so a guesser there must not shut out anyone who is not guessing.

    Keys, tokens and links always work, and so does a room's code from an address that has already used it.
    """

    def __init__(self, store: Store) -> None:
        self._store = store
        self._guesses = Limiter(GUESSES, GUESS_SECONDS)
        self._openings = Limiter(settings().rooms_per_hour, 3600)
        self._known: dict[tuple[str, str], None] = {}

    async def open_room(self, title: str, password: str, address: str) -> tuple[str, str]:
        """Returns the code and the teacher's key."""
        limits = settings()
        if limits.room_password:
            self._check_guessing(address, "password")
            if digest(password) != digest(limits.room_password.get_secret_value()):
                self._guesses.spend((address, "password"))
                raise WrongPassword("password: this server needs its password to open a room")
        if not self._openings.allows(address):
            raise BusyError(f"One address can open {limits.rooms_per_hour} rooms an hour. Try again later")
        self._openings.spend(address)
        key, expires = new_secret(), time.time() + limits.room_days * 86_400
        record = RoomRecord(title=title, teacher_digest=digest(key), invite=new_id(), expires=expires)
        try:
            while True:
                code = new_code(CODE_LENGTH)
                if await self._store.create(code, record.model_dump_json(), expires, limits.max_rooms):
                    self._remember(address, code)
                    return code, key
        except Full:
            raise InputError(f"This server has reached its limit of {limits.max_rooms:,} rooms") from None

    async def admit(self, join: Join, address: str) -> Admission:
        room = Room(self._store, tidy_code(join.code))
        record = None
        with suppress(NoSuchRoom):
            record = await room.record()
        if join.teacher_key is not None or join.token is not None:
            admission = await _recognise(room, record, join)
        else:
            invited = record is not None and digest(join.invite or "") == digest(record.invite)
            if not invited and (address, room.code) not in self._known:
                self._check_guessing(address, "code")
            if record is None:
                self._guesses.spend((address, "code"))
                raise NoSuchRoom
            admission = await self._enrol(room, record, join, address)
        self._remember(address, room.code)
        return admission

    async def invited_room(self, code: str, invite: str) -> Room:
        room = Room(self._store, tidy_code(code))
        if digest(invite) != digest((await room.record()).invite):
            raise NoSuchRoom
        return room

    async def _enrol(self, room: Room, record: RoomRecord, join: Join, address: str) -> Admission:
        if join.personal_code is not None:
            found = await students.with_personal_code(room, join.personal_code)
            self._check_guessing(address, room.code)
            if found is None:
                self._guesses.spend((address, room.code))
                raise InputError("personal_code: nobody in this room has this personal code")
            token, name = await students.add_device(room, found)
            return Admission(room, token, name)
        if record.locked:
            raise InputError("The teacher has locked this room. If you joined before, use your personal code")
        name = students.tidy_name(join.name or "")
        token, personal_code = await students.enrol(room, name)
        return Admission(room, token, name, personal_code)

    def _check_guessing(self, address: str, what: str) -> None:
        if not self._guesses.allows((address, what)):
            raise BusyError(
                "Too many wrong tries from your network. Wait a little, or use the teacher's link"
            )

    def _remember(self, address: str, code: str) -> None:
        self._known[address, code] = None
        if len(self._known) > 20_000:
            del self._known[next(iter(self._known))]


async def _recognise(room: Room, record: RoomRecord | None, join: Join) -> Admission:
    """Whoever holds a secret that is too long to guess. The teacher's token is their key.

    A refusal does not tell whether the room exists, so a class that returns to a closed one is not guessing.
    """
    secret = join.teacher_key or join.token or ""
    if record and digest(secret) == record.teacher_digest:
        return Admission(room, secret, invite=record.invite)
    if join.token is None:
        raise InputError("teacher_key: no room has this code and this key")
    with suppress(NoSuchStudent):
        student = await room.student(owner_of(join.token))
        if digest(join.token) in student.token_digests:
            return Admission(room, join.token, student.name)
    raise InputError("token: the room has closed, or this device is no longer in it")
