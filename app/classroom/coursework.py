"""What the teacher hands out, and what students hand in."""

import asyncio
import time

import orjson

from app.classroom import scoring
from app.classroom.keys import new_id
from app.classroom.records import Room, Student
from app.errors import InputError, check_limit
from app.lessons.course import course
from app.lessons.parse import parse_lesson
from app.live.isolation import isolated
from app.live.pool import Pool
from app.protocol.room import HandIn, HandOut, LessonSummary, WrittenAnswer
from app.protocol.room_updates import Coursework, HandedIn, HandedOut, HandInNotice, HandOutNotice

MOST_HAND_INS = 20


async def hand_out(room: Room, pool: Pool, given: HandOut) -> None:
    """Checked first, so that a fault is the teacher's to see, and not thirty students'."""
    if given.experiment and not given.lesson:
        await pool.call(scoring.measure, given.experiment)
    elif given.experiment or not given.lesson:
        raise InputError("hand_out: give either an experiment or a lesson")
    elif given.lesson.text is not None:
        await isolated(parse_lesson, given.lesson.text)
    elif given.lesson.id not in await asyncio.to_thread(course):
        raise InputError("lesson.id: this server has no such lesson")
    notice = HandOutNotice(
        id=new_id(),
        title=given.title,
        kind="lesson" if given.lesson else "experiment",
        questions=given.questions,
    )
    await room.put_document(
        f"hand-out/{notice.id}", HandedOut(experiment=given.experiment, lesson=given.lesson)
    )
    before, _ = await room.change(lambda _: {"hand_out": notice})
    if before.hand_out:
        await room.put("documents", f"hand-out/{before.hand_out.id}", None)


async def handed_out(room: Room) -> HandedOut:
    if (notice := (await room.record()).hand_out) is None:
        raise InputError("Nothing has been handed out in this room")
    return await room.document(f"hand-out/{notice.id}", HandedOut)


async def hand_in(room: Room, pool: Pool, student_id: str, given: HandIn) -> HandInNotice:
    learn, test = await pool.call(scoring.measure, given.experiment)
    notice = HandInNotice(id=new_id(), title=given.title, at=time.time(), learn=learn, test=test)

    def add(student: Student) -> dict[str, object]:
        kept = [other for other in student.hand_ins if other.title != notice.title]
        check_limit("title", len(kept) + 1, MOST_HAND_INS, "hand-ins with different titles")
        return {"hand_ins": [*kept, notice]}

    add(await room.student(student_id))  # Refuses before anything is stored.
    work = HandedIn(experiment=given.experiment, answers=given.answers)
    await room.put_document(_hand_in_key(student_id, notice.id), work)
    before, _ = await room.change_student(student_id, add)
    for replaced in before.hand_ins:
        if replaced.title == notice.title:
            await room.put("documents", _hand_in_key(student_id, replaced.id), None)
    return notice


async def handed_in(room: Room, student_id: str, hand_in_id: str) -> HandedIn:
    return await room.document(_hand_in_key(student_id, hand_in_id), HandedIn)


async def written_answers(room: Room, student_id: str, hand_in_id: str) -> list[WrittenAnswer]:
    """Without the cost of checking the experiment. Empty if the hand-in has just been replaced."""
    text = await room.store.get(room.code, "documents", _hand_in_key(student_id, hand_in_id))
    return [WrittenAnswer(**answer) for answer in orjson.loads(text or "{}").get("answers", [])]


async def report_progress(room: Room, student_id: str, reported: list[LessonSummary]) -> None:
    """Merged with what is stored, since another device of the same student may know less."""
    if not reported:
        return
    lessons = {lesson.id: lesson for lesson in (await progress(room, student_id)).lessons}
    for lesson in reported:
        old = lessons.get(lesson.id, lesson)
        answers = {answer.question: answer for answer in (*old.answers, *lesson.answers)}
        merged = {
            "done": min(max(old.done, lesson.done), lesson.total),
            "shown": max(old.shown, lesson.shown),
        }
        lessons[lesson.id] = lesson.model_copy(update=merged | {"answers": list(answers.values())[-100:]})
    latest = lessons[reported[0].id].model_copy(update={"answers": []})
    await room.change_student(student_id, lambda _: {"lesson": latest})
    await room.put_document(_progress_key(student_id), Coursework(lessons=list(lessons.values())[-100:]))


async def progress(room: Room, student_id: str) -> Coursework:
    text = await room.store.get(room.code, "documents", _progress_key(student_id))
    return Coursework.model_validate_json(text or "{}")


async def discard(room: Room, student_id: str, student: Student) -> None:
    for key in (_progress_key(student_id), *(_hand_in_key(student_id, work.id) for work in student.hand_ins)):
        await room.put("documents", key, None)


def _hand_in_key(student_id: str, hand_in_id: str) -> str:
    return f"hand-in/{student_id}/{hand_in_id}"


def _progress_key(student_id: str) -> str:
    return f"progress/{student_id}"
