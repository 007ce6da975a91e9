"""The data blocks of a lesson file, as an author writes them."""

from typing import Annotated, Any, Literal, Self

from pydantic import ConfigDict, Field, model_validator

from app.errors import InputError
from app.experiment.fields import Model, Name, unless_newer
from app.experiment.network import NeuronId
from app.lessons.actions import MOST_ACTIONS, Action
from app.lessons.goals import Goal
from app.lessons.progress import LONGEST_TEXT

FORMAT_VERSION = 1

Prose = Annotated[str, Field(min_length=1, max_length=LONGEST_TEXT)]


class Written(Model):
    model_config = ConfigDict(coerce_numbers_to_str=True)


class Header(Written):
    version: Literal[1]
    title: Annotated[Name, Field(min_length=1)]
    summary: Name = ""
    part: Name = Field("More lessons", description="The heading that the course lists it under.")
    order: float = Field(1000, description="Its place in the course.")
    minutes: int | None = Field(None, ge=1, le=600)
    core: bool = False

    @model_validator(mode="before")
    @classmethod
    def _refuse_newer(cls, given: Any) -> Any:
        return unless_newer(given, FORMAT_VERSION, "this lesson was made for")


class PageBlock(Written):
    """How the playground looks, from this step until the next such block."""

    show: list[Name] | None = Field(None, description="The controls to show. By default, all.")
    hide: list[Name] = Field([], description="Controls to hide all the same, such as the plot or the scores.")
    tab: Name | None = None
    select: NeuronId | None = None


class TaskBlock(Written):
    do: Prose
    goal: Goal
    hint: Prose
    show_me: list[Action] = Field(min_length=1, max_length=MOST_ACTIONS)
    then: Prose | None = Field(None, description="Shown once the goal is met.")


class PredictBlock(Written):
    question: Prose
    choices: list[Name] = Field(min_length=2, max_length=8)
    answer: Name
    because: Prose | None = None

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.answer not in self.choices:
            raise InputError("answer: it must be one of the choices, word for word")
        return self


class WriteBlock(Written):
    question: Prose


class ClaimBlock(Written):
    """Something that the text says, in a form that can be run. Learners do not see it."""

    says: Prose
    start: Literal["step", "solved"] = Field("step", description='Before or after the step\'s "Show me".')
    after: list[Action] = Field([], max_length=MOST_ACTIONS)
    holds: Goal
    seeds: int | None = Field(None, ge=1, le=64, description="Try it from seeds 0 to this, less one.")
    times: tuple[int, int] | None = Field(None, description="For how many seeds it holds: [least, most].")
