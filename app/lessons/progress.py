"""What a learner has done. The browser keeps it; this is also the file that is saved and handed in."""

from typing import Annotated, Any, Literal

from pydantic import Field, ValidationError, model_validator

from app.errors import InputError, explain
from app.experiment.fields import Model, Name, unless_newer
from app.work import Work

FORMAT_VERSION = 1
MOST_STEPS = 40
LONGEST_TEXT = 2000

Text = Annotated[str, Field(max_length=LONGEST_TEXT)]


class StepProgress(Model):
    title: Name = ""
    done: bool = False
    solved: bool = Field(False, description="Whether the task's goal has been met.")
    shown: bool = Field(False, description='Whether "Show me" was used.')
    hinted: bool = False
    prediction: Text | None = None
    right: bool | None = Field(None, description="Whether the prediction came true.")
    question: Text | None = Field(None, description="What `answer` replies to.")
    answer: Text | None = None

    def merged(self, other: StepProgress) -> StepProgress:
        """Nothing that either side did is lost: two different answers are both kept."""
        predicted = self if self.prediction is not None else other
        answers = sorted((answer for answer in (self.answer, other.answer) if answer), key=len, reverse=True)
        if len(answers) == 2 and answers[1] in answers[0]:
            answers.pop()
        answer = "\n\n".join(answers)
        if len(answer) > LONGEST_TEXT:
            raise InputError(
                f'"{self.title}": the answer here and the one in the file differ, and together are longer '
                f"than {LONGEST_TEXT:,} characters. Shorten the one here, and open the file again"
            )
        return StepProgress(
            title=self.title or other.title,
            done=self.done or other.done,
            solved=self.solved or other.solved,
            shown=self.shown or other.shown,
            hinted=self.hinted or other.hinted,
            prediction=predicted.prediction,
            right=predicted.right,
            question=self.question or other.question,
            answer=answer or None,
        )


class LessonProgress(Model):
    title: Name = ""
    total: int = Field(0, ge=0, le=MOST_STEPS, description="How many steps the lesson has.")
    visited: float = Field(0, ge=0, description="When it last changed, in milliseconds since 1970.")
    steps: dict[Name, StepProgress] = Field({}, max_length=2 * MOST_STEPS)

    @property
    def done(self) -> int:
        return min(self.total, sum(step.done for step in self.steps.values()))

    @property
    def shown(self) -> int:
        return sum(step.shown for step in self.steps.values())

    def merged(self, other: LessonProgress) -> LessonProgress:
        both = {id: step.merged(other.steps[id]) for id, step in self.steps.items() if id in other.steps}
        newer = max(self, other, key=lambda lesson: lesson.visited)
        return newer.model_copy(update={"steps": self.steps | other.steps | both})


class CourseProgress(Model):
    version: Literal[1] = 1
    lessons: dict[Name, LessonProgress] = Field({}, max_length=200)

    @model_validator(mode="before")
    @classmethod
    def _refuse_newer(cls, given: Any) -> Any:
        return unless_newer(given, FORMAT_VERSION, "this progress was saved by")

    def merged(self, other: CourseProgress) -> CourseProgress:
        both = {
            id: mine.merged(other.lessons[id]) for id, mine in self.lessons.items() if id in other.lessons
        }
        return CourseProgress(lessons=self.lessons | other.lessons | both)


class ProgressMerge(Model):
    here: CourseProgress
    file: str = Field(description="The text of a progress file.")


def merge_progress(given: ProgressMerge) -> Work[CourseProgress]:
    yield
    try:
        opened = CourseProgress.model_validate_json(given.file)
    except ValidationError as error:
        raise InputError(f"file: this is not a progress file that can be read ({explain(error)})") from None
    return given.here.merged(opened)
