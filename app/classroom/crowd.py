"""The data set that the class clicks together."""

from collections import Counter

from app.classroom.records import Room, Student
from app.errors import InputError
from app.protocol.room import AddPoint
from app.protocol.room_updates import Crowd, CrowdPoint


async def add_point(room: Room, student_id: str, point: AddPoint) -> None:
    record = await room.record()
    if not record.crowd_open:
        raise InputError("The teacher is not collecting points just now")
    if point.y >= record.crowd_classes:
        raise InputError(f"y: the class must be below {record.crowd_classes}")

    def add(student: Student) -> dict[str, object]:
        if len(student.points) >= record.crowd_points:
            raise InputError(f"You have placed all of your points (the limit is {record.crowd_points})")
        return {"points": [*student.points, (round(point.x[0], 3), round(point.x[1], 3), point.y)]}

    await room.change_student(student_id, add)


async def take_back_point(room: Room, student_id: str) -> None:
    if not (await room.record()).crowd_open:
        raise InputError("The teacher is not collecting points just now")
    await room.change_student(student_id, lambda student: {"points": student.points[:-1]})


async def clear_points(room: Room, student_id: str | None) -> None:
    everyone = (key for key, student in (await room.students()).items() if student.points)
    for key in [student_id] if student_id else everyone:
        await room.change_student(key, lambda _: {"points": []})


def change(told: Counter[CrowdPoint] | None, now: Counter[CrowdPoint]) -> Crowd:
    """Sorted, so that the order does not tell who placed which."""
    old = told or Counter()
    return Crowd(
        fresh=told is None, add=sorted((now - old).elements()), remove=sorted((old - now).elements())
    )
