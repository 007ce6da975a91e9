"""One spreadsheet of everything that a class has done."""

from datetime import UTC, datetime

from app.classroom import challenge, coursework
from app.classroom.records import Room, Student
from app.exchange.spreadsheet import write_csv
from app.protocol.room import WrittenAnswer

Cells = dict[str, str | float | None]


async def export(room: Room) -> str:
    """A row for each student. Columns go by challenge, then by lesson, then by hand-in."""
    record, students = await room.record(), await room.students()
    order = sorted(students, key=lambda key: students[key].name.casefold())
    challenges: dict[str, Cells] = {key: {"Student": students[key].name} for key in order}
    for number, each in enumerate(record.challenges, 1):
        label, standings = f"Challenge {number}, {each.title}", challenge.standings(each, students)
        unit, factor = ("% wrong", 100) if each.task == "classification" else ("root MSE", 1)
        for key in order:
            best = standings.get(key)
            challenges[key] |= {
                f"{label}: {unit}": round(best.score * factor, 6) if best else None,
                f"{label}: rank": best.rank if best else None,
                f"{label}: neurons": best.neurons if best else None,
                f"{label}: attempts": best.attempts if best else 0,
            }
    parts = [
        [challenges[key] for key in order],
        [await _lessons(room, key) for key in order],
        [await _hand_ins(room, key, students[key]) for key in order],
    ]
    header = list(
        dict.fromkeys(["Student", *(column for part in parts for cells in part for column in cells)])
    )
    rows = (first | second | third for first, second, third in zip(*parts, strict=True))
    return write_csv(header, [[row.get(column) for column in header] for row in rows]).decode()


async def _lessons(room: Room, student_id: str) -> Cells:
    cells: Cells = {}
    for lesson in (await coursework.progress(room, student_id)).lessons:
        label = f"Lesson {lesson.title}"
        cells |= {
            f"{label}: done": lesson.done,
            f"{label}: out of": lesson.total,
            f"{label}: show me": lesson.shown,
        }
        cells |= _answers(label, lesson.answers)
    return cells


async def _hand_ins(room: Room, student_id: str, student: Student) -> Cells:
    cells: Cells = {}
    for work in student.hand_ins:
        label = f"Hand-in {work.title}"
        cells[f"{label}: time (UTC)"] = f"{datetime.fromtimestamp(work.at, UTC):%Y-%m-%d %H:%M}"
        for part, score in (("training", work.learn), ("test", work.test)):
            cells[f"{label}: {part} error"] = round(score.error, 6) if score else None
            cells[f"{label}: {part} % wrong"] = (
                round(score.miss * 100, 6) if score and score.miss is not None else None
            )
        cells |= _answers(label, await coursework.written_answers(room, student_id, work.id))
    return cells


def _answers(label: str, answers: list[WrittenAnswer]) -> Cells:
    return {f"{label}: answer to {answer.question}": answer.answer for answer in answers}
