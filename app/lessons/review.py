"""What an author is told about a draft."""

from pydantic import Field

from app.experiment.fields import Model
from app.lessons.lesson import Lesson
from app.lessons.parse import LONGEST_FILE, parse_lesson
from app.lessons.rehearsal import rehearse
from app.lessons.scenes import Controls
from app.lessons.source import LessonError


class ReviewRequest(Model):
    text: str = Field(max_length=LONGEST_FILE)
    rehearse: bool = Field(False, description="Also play every task and claim.")


class LessonFault(Model):
    line: int
    cause: str


class LessonReview(Model):
    lesson: Lesson | None = Field(description="Null if the file cannot be read.")
    faults: list[LessonFault]


def review(request: ReviewRequest, controls: Controls) -> LessonReview:
    try:
        lesson = parse_lesson(request.text, controls)
        errors = list(rehearse(lesson)) if request.rehearse else []
    except LessonError as error:
        lesson, errors = None, [error]
    return LessonReview(lesson=lesson, faults=[LessonFault(line=e.line, cause=e.cause) for e in errors])
