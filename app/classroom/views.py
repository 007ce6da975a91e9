"""What each role is told of a room. Nothing else that is stored leaves the server unasked."""

from collections import Counter
from functools import cached_property

from app.classroom import challenge
from app.classroom.records import RoomRecord, Student
from app.protocol.room_updates import CrowdPoint, Leaderboard, OwnState, RoomState, Roster, RosterLine

LEADERS_SHOWN = 10
_PUBLIC = ("title", "expires", "locked", "paused", "crowd_open", "crowd_classes", "crowd_points", "hand_out")


class Views:
    """The messages for one reading of a room. Those that many get are encoded once."""

    def __init__(
        self, code: str, record: RoomRecord, students: dict[str, Student], stream: str | None
    ) -> None:
        self.record, self.students = record, students
        self._standings = challenge.standings(record.challenge, students)
        public = {name: getattr(record, name) for name in _PUBLIC}
        self.room = RoomState(
            code=code, stream=stream, challenge=record.challenge, **public
        ).model_dump_json()
        self.leaderboard = Leaderboard(
            standings=list(self._standings.values())[:LEADERS_SHOWN]
        ).model_dump_json()

    @cached_property
    def crowd(self) -> Counter[CrowdPoint]:
        return Counter(point for student in self.students.values() for point in student.points)

    @cached_property
    def roster(self) -> str:
        lines = [
            RosterLine(
                id=key,
                name=student.name,
                points=len(student.points),
                standing=self._standings.get(key),
                hand_ins=student.hand_ins,
                lesson=student.lesson,
            )
            for key, student in self.students.items()
        ]
        return Roster(students=sorted(lines, key=lambda line: line.name.casefold())).model_dump_json()

    def own(self, student_id: str) -> str:
        student, standing, current = (
            self.students[student_id],
            self._standings.get(student_id),
            self.record.challenge,
        )
        return OwnState(
            name=student.name,
            points=len(student.points),
            attempts=student.attempts.get(current.id, []) if current else [],
            rank=standing.rank if standing else None,
            hand_ins=student.hand_ins,
        ).model_dump_json()
