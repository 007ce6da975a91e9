"""Who is in a room: nicknames, personal codes and devices."""

import re
import unicodedata

from app.classroom.keys import digest, new_code, new_id, new_token, tidy_code
from app.classroom.records import NoSuchStudent, Room, Student
from app.classroom.stores.base import Full
from app.errors import InputError, check_limit
from app.settings import settings

LONGEST_NAME = 30
_PERSONAL_CODE_LENGTH = 8
_MOST_DEVICES = 5
_JOINERS = "\u200c\u200d"  # Invisible, but some scripts and emoji are spelt with them.
# Python calls these printable, yet they leave no mark: fillers, variation selectors and blank Braille.
_BLANKS = re.compile(
    f"[\\s{_JOINERS}\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\ufe00-\ufe0f\U000e0100-\U000e01ef]"
)


def tidy_name(typed: str) -> str:
    """Without characters that cannot be seen or that turn the text around."""
    spaced = " ".join(unicodedata.normalize("NFC", typed).split())
    name = " ".join("".join(c for c in spaced if c.isprintable() or c in _JOINERS).split())
    if not _likeness(name):
        raise InputError("name: type a nickname")
    check_limit("name", len(name), LONGEST_NAME, "characters")
    return name


async def enrol(room: Room, name: str) -> tuple[str, str]:
    """Returns the new student's token and personal code."""
    student_id, personal_code, most = new_id(), new_code(_PERSONAL_CODE_LENGTH), settings().max_room_people
    token = new_token(student_id)
    student = Student(name=name, code_digest=_code_digest(room, personal_code), token_digests=[digest(token)])
    # The student comes first: after a crash, a spare student can be removed, but a spare name stays taken.
    try:
        await room.store.swap(room.code, "students", student_id, None, student.model_dump_json(), most)
    except Full:
        raise InputError(f"This room has reached its limit of {most:,} students") from None
    try:
        await _claim(room, name, student_id)
    except InputError:
        await room.put("students", student_id, None)
        raise
    return token, personal_code


async def with_personal_code(room: Room, typed: str) -> str | None:
    wanted = _code_digest(room, tidy_code(typed))
    return next(
        (key for key, student in (await room.students()).items() if student.code_digest == wanted), None
    )


async def add_device(room: Room, student_id: str) -> tuple[str, str]:
    """Returns the device's token and the student's name."""
    token = new_token(student_id)
    _, student = await room.change_student(
        student_id, lambda old: {"token_digests": [*old.token_digests, digest(token)][-_MOST_DEVICES:]}
    )
    return token, student.name


async def renew_code(room: Room, student_id: str) -> str:
    """Every device is signed out, since one of them may have come in with a stolen code."""
    personal_code = new_code(_PERSONAL_CODE_LENGTH)
    renewed = {"code_digest": _code_digest(room, personal_code), "token_digests": []}
    await room.change_student(student_id, lambda _: dict(renewed))
    return personal_code


async def rename(room: Room, student_id: str, typed: str) -> None:
    name = tidy_name(typed)
    await room.student(student_id)
    await _claim(room, name, student_id)
    before, _ = await room.change_student(student_id, lambda _: {"name": name})
    if _likeness(before.name) != _likeness(name):
        await _release(room, before.name, student_id)


async def remove(room: Room, student_id: str) -> Student:
    if (text := await room.put("students", student_id, None)) is None:
        raise NoSuchStudent
    student = Student.model_validate_json(text)
    await _release(room, student.name, student_id)
    return student


async def _claim(room: Room, name: str, student_id: str) -> None:
    key = _likeness(name)
    await room.store.swap(room.code, "names", key, None, student_id)
    if await room.store.get(room.code, "names", key) != student_id:
        raise InputError("name: someone in this room has this nickname. If it is you, use your personal code")


async def _release(room: Room, name: str, student_id: str) -> None:
    await room.store.swap(room.code, "names", _likeness(name), student_id, None)


def _likeness(name: str) -> str:
    """The same for names that differ only in case, spacing or letter form."""
    return _BLANKS.sub("", unicodedata.normalize("NFKC", name).casefold())


def _code_digest(room: Room, personal_code: str) -> str:
    return digest(room.code + personal_code)
