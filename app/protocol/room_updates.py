"""What the server says about a room."""

from typing import Literal

from pydantic import Field

from app.experiment.data import Task
from app.experiment.document import Experiment
from app.experiment.fields import Model
from app.experiment.layout import Layout
from app.experiment.results import Score
from app.protocol.room import LessonSource, LessonSummary, Pointer, WrittenAnswer

# x1, x2 and the class.
CrowdPoint = tuple[float, float, int]
Farewell = Literal["removed", "signed_out", "closed"]


class HandOutNotice(Model):
    id: str
    title: str
    kind: Literal["experiment", "lesson"]
    questions: list[str]


class HandedOut(Model):
    experiment: Experiment | None
    lesson: LessonSource | None


class Challenge(Model):
    id: str
    title: str
    task: Task
    neurons: int
    attempts: int
    derived: bool
    deadline: float | None
    ended: bool = False


class Attempt(Model):
    id: str
    at: float
    score: float = Field(description="The share wrong, or for regression the root MSE in the target's units.")
    neurons: int


class Placing(Model):
    rank: int
    name: str
    score: float
    neurons: int
    attempts: int


class HandInNotice(Model):
    id: str
    title: str
    at: float
    learn: Score | None = Field(description="As the server measured it.")
    test: Score | None


class HandedIn(Model):
    experiment: Experiment
    answers: list[WrittenAnswer]


class Coursework(Model):
    lessons: list[LessonSummary] = []


class Joined(Model):
    type: Literal["joined"] = "joined"
    code: str
    role: Literal["teacher", "student"]
    name: str | None
    token: str = Field(description="A secret that a later `join` accepts.")
    personal_code: str | None = Field(
        description="For moving to another device. Given once, to a new student."
    )
    now: float = Field(description="The server's clock, which deadlines go by.")
    invite: str | None = Field(description="For the teacher: the part of the room's link after the code.")


class RoomState(Model):
    type: Literal["room"] = "room"
    code: str
    title: str
    expires: float
    locked: bool
    paused: bool
    stream: str | None = Field(description="Names the presentation that is on, if any.")
    crowd_open: bool
    crowd_classes: int
    crowd_points: int
    hand_out: HandOutNotice | None
    challenge: Challenge | None


class Leaderboard(Model):
    type: Literal["leaderboard"] = "leaderboard"
    standings: list[Placing]


class OwnState(Model):
    """A student's own part of the room."""

    type: Literal["you"] = "you"
    name: str
    points: int
    attempts: list[Attempt]
    rank: int | None
    hand_ins: list[HandInNotice]


class Crowd(Model):
    """How the crowd data has changed since the last such message."""

    type: Literal["crowd"] = "crowd"
    fresh: bool = Field(description="True for the first after `watch_crowd`: start from no points.")
    add: list[CrowdPoint]
    remove: list[CrowdPoint]


class Following(Model):
    """While `showing`, `setup`, `frame` and `history` are of the teacher's run."""

    type: Literal["following"] = "following"
    showing: bool


class PointerMoved(Model):
    type: Literal["pointer"] = "pointer"
    pointer: Pointer


class Left(Model):
    """The connection is no longer in the room."""

    type: Literal["left"] = "left"
    reason: Farewell


class RosterLine(Model):
    id: str
    name: str
    points: int
    standing: Placing | None
    hand_ins: list[HandInNotice]
    lesson: LessonSummary | None = Field(description="The most recent one, without its answers.")


class Roster(Model):
    type: Literal["roster"] = "roster"
    students: list[RosterLine]


class Presence(Model):
    type: Literal["presence"] = "presence"
    online: list[str] = Field(description="The ids of the students who are connected.")
    phone_check: str | None = Field(description="Changes with each `check_phone`.")


class Look(Model):
    """Enough of a run to draw it small: a sample of the rows, and no weights."""

    experiment: Experiment
    layout: Layout


class Glance(Model):
    """The part of a frame that the wall shows."""

    epoch: int
    playing: bool
    learn: Score | None
    test: Score | None
    weights: str


class Wall(Model):
    """What has changed, by student id. Acknowledge `number` as for a frame."""

    type: Literal["wall"] = "wall"
    number: int = Field(0, description="Set as the message is sent.")
    looks: dict[str, Look]
    glances: dict[str, Glance]
