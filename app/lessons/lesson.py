"""A lesson, ready for the page. Fields that end in `html` are safe to show as markup, and no others."""

from pydantic import Field

from app.experiment.fields import Model
from app.lessons.actions import Message
from app.lessons.blocks import ClaimBlock, Header, PageBlock


class LessonTask(Model):
    line: int
    html: str
    goal: list[str]
    hint_html: str
    then_html: str
    script: list[Message] = Field(description='What "Show me" sends.')


class Prediction(Model):
    html: str
    choices: list[str]
    answer: str
    because_html: str


class WrittenQuestion(Model):
    text: str
    html: str


class Claim(Model):
    line: int
    block: ClaimBlock
    script: list[Message]


class LessonStep(Model):
    id: str
    title: str
    html: str
    opening: Message | None = Field(description="Loads its experiment. Without one it carries on.")
    page: PageBlock
    hidden: list[str] = Field(description="What `page` leaves out, for `view.hidden`.")
    prediction: Prediction | None = None
    task: LessonTask | None = None
    question: WrittenQuestion | None = None
    claims: list[Claim] = Field([], exclude=True)


class Lesson(Header):
    steps: list[LessonStep]

    def lead_up(self, index: int) -> list[Message]:
        """The messages that bring a run to where a step starts."""
        if opening := self.steps[index].opening:
            return [opening]
        earlier = self.steps[index - 1].task
        return self.lead_up(index - 1) + (earlier.script if earlier else [])
