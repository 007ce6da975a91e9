"""What a client may say about a room. Each message names the one role that may send it."""

from typing import Annotated, Any, Literal

from pydantic import Field

from app.experiment.document import Experiment
from app.experiment.fields import Model, Name, Number
from app.protocol.messages import Message

Secret = Annotated[str, Field(max_length=100)]
Key = Annotated[str, Field(pattern=r"^[\w-]{1,40}$")]
Title = Annotated[str, Field(min_length=1, max_length=80)]
Question = Annotated[str, Field(max_length=2000)]
Unit = Annotated[float, Field(ge=0, le=1)]
Small = Annotated[int, Field(ge=0, le=1000)]


class WrittenAnswer(Model):
    question: Question
    answer: str = Field(max_length=10_000)


class LessonSummary(Model):
    id: Name
    title: Name
    done: Small
    total: Small
    shown: Small = Field(0, description='How many times "Show me" was used.')
    answers: list[WrittenAnswer] = Field([], max_length=100)


class LessonSource(Model):
    """One of the server's lessons by `id`, or the `text` of a lesson file."""

    id: Name | None = None
    text: str | None = None


class Pointer(Model):
    at: tuple[Number, Number] | None = Field(None, description="In the feature space, in the user's units.")
    neuron: tuple[Small, Small] | None = Field(None, description="The layer and neuron that are pointed at.")
    selected: tuple[Small, Small] | None = None
    probe: list[Number] | None = Field(None, max_length=256)


class RoomMessage(Message):
    pass


class Join(RoomMessage):
    """Enter a room with one of `teacher_key`, `token`, `personal_code` or, the first time, `name`."""

    role = "anyone"
    type: Literal["join"] = "join"
    code: Secret
    name: Name | None = None
    teacher_key: Secret | None = None
    token: Secret | None = None
    personal_code: Secret | None = None
    invite: Secret | None = Field(
        None, description="From the room's link. It shows that the code is no guess."
    )
    follow: bool = True


class CheckPhone(RoomMessage):
    """Show the teacher that this device reaches the room, without joining it."""

    role = "anyone"
    type: Literal["check_phone"] = "check_phone"
    code: Secret
    invite: Secret


class Fetch(RoomMessage):
    """Get the current hand-out, or the experiment that the current challenge starts from."""

    role = "member"
    type: Literal["fetch"] = "fetch"
    what: Literal["hand_out", "challenge"]


class WatchCrowd(RoomMessage):
    """Start or stop getting `crowd` messages."""

    role = "member"
    type: Literal["watch_crowd"] = "watch_crowd"
    on: bool = True


class Follow(RoomMessage):
    """Choose between the teacher's run, while one is presented, and your own."""

    role = "student"
    type: Literal["follow"] = "follow"
    on: bool = True


class AskPresented(RoomMessage):
    """As `ask`, about the run that you follow. It has no timeline."""

    role = "student"
    type: Literal["ask_presented"] = "ask_presented"
    question: Name
    params: dict[str, Any] = {}


class AddPoint(RoomMessage):
    """Add a point to the crowd data."""

    role = "student"
    type: Literal["add_point"] = "add_point"
    x: tuple[Unit, Unit]
    y: Small


class TakeBackPoint(RoomMessage):
    """Remove your latest point from the crowd data."""

    role = "student"
    type: Literal["take_back_point"] = "take_back_point"


class Submit(RoomMessage):
    """Spend an attempt: the server scores the experiment's weights on the challenge's secret rows."""

    role = "student"
    type: Literal["submit"] = "submit"
    challenge: Key
    attempt: Key = Field(description="Made up by the client. Sent again, it is not counted again.")
    experiment: Experiment


class HandIn(RoomMessage):
    """Give the teacher an experiment and answers. It replaces your earlier one with the same title."""

    role = "student"
    type: Literal["hand_in"] = "hand_in"
    title: Title
    experiment: Experiment
    answers: list[WrittenAnswer] = Field([], max_length=20)


class ReportProgress(RoomMessage):
    """Tell the teacher how far you are in each lesson, the most recent first."""

    role = "student"
    type: Literal["report_progress"] = "report_progress"
    lessons: list[LessonSummary] = Field(max_length=100)


class Present(RoomMessage):
    """Show this connection's run to followers in place of any other, or stop presenting."""

    role = "teacher"
    type: Literal["present"] = "present"
    on: bool = True
    resume: Key | None = Field(None, description="Present only if this `stream` is still the room's.")


class Point(RoomMessage):
    """Show followers what the presenter points at."""

    role = "teacher"
    type: Literal["point"] = "point"
    pointer: Pointer


class WatchClass(RoomMessage):
    """Start getting `roster` and `wall` messages."""

    role = "teacher"
    type: Literal["watch_class"] = "watch_class"


class SetRoom(RoomMessage):
    """Change the fields that are given."""

    role = "teacher"
    type: Literal["set_room"] = "set_room"
    title: Title | None = None
    locked: bool | None = Field(None, description="No new student can join.")
    paused: bool | None = Field(None, description="No student can train.")
    crowd_open: bool | None = None
    crowd_classes: int | None = Field(None, ge=2, le=6)
    crowd_points: int | None = Field(None, ge=1, le=100, description="The most for each student.")


class HandOut(RoomMessage):
    """Give everyone an experiment or a lesson, with questions for them to answer when they hand in."""

    role = "teacher"
    type: Literal["hand_out"] = "hand_out"
    title: Title
    experiment: Experiment | None = None
    lesson: LessonSource | None = None
    questions: list[Question] = Field([], max_length=10)


class ClearPoints(RoomMessage):
    """Remove one student's points from the crowd data, or everyone's."""

    role = "teacher"
    type: Literal["clear_points"] = "clear_points"
    student: Key | None = None


class StartChallenge(RoomMessage):
    """Set a challenge on the experiment's data. Earlier challenges end, and keep their scores."""

    role = "teacher"
    type: Literal["start_challenge"] = "start_challenge"
    title: Title
    experiment: Experiment
    neurons: Small = Field(8, description="The most hidden neurons.")
    attempts: int = Field(5, ge=1, le=50)
    derived: bool = Field(False, description="Whether derived inputs are allowed.")
    deadline: float | None = Field(None, gt=0, lt=1e11, description="In seconds since 1970.")


class EndChallenge(RoomMessage):
    """Take no more attempts."""

    role = "teacher"
    type: Literal["end_challenge"] = "end_challenge"


class OpenWork(RoomMessage):
    """Get a student's lesson progress and answers, or with `hand_in`, that hand-in."""

    role = "teacher"
    type: Literal["open_work"] = "open_work"
    student: Key
    hand_in: Key | None = None


class ExportGrades(RoomMessage):
    """Get a CSV with a row for each student."""

    role = "teacher"
    type: Literal["export_grades"] = "export_grades"


class Rename(RoomMessage):
    """Change a student's nickname."""

    role = "teacher"
    type: Literal["rename"] = "rename"
    student: Key
    name: Name


class RenewCode(RoomMessage):
    """Get a new personal code for a student. The old one stops working, and their devices are signed out."""

    role = "teacher"
    type: Literal["renew_code"] = "renew_code"
    student: Key


class Remove(RoomMessage):
    """Remove a student, with all their work."""

    role = "teacher"
    type: Literal["remove"] = "remove"
    student: Key


class CloseRoom(RoomMessage):
    """Delete the room and everything in it."""

    role = "teacher"
    type: Literal["close_room"] = "close_room"


ROOM_MESSAGES: dict[str, type[RoomMessage]] = {
    message.model_fields["type"].default: message for message in RoomMessage.__subclasses__()
}
