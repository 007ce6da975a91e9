"""What a comparison or a search reports, while it runs and at its end."""

from collections.abc import Generator
from typing import Any, Literal

from pydantic import Field

from app.experiment.document import Experiment
from app.experiment.fields import Model
from app.experiment.layout import Layout
from app.experiment.network import Network
from app.experiment.results import Score, Stopped
from app.experiment.training import Training


class RunStanding(Model):
    epoch: int
    stopped: Stopped | None = Field(description="Null while it is still training.")
    learn: Score | None
    test: Score | None = Field(description="In a search, only the chosen network meets the test rows.")
    validation: Score | None
    solved: bool = Field(
        description="Judged on validation rows in a search, else on test rows if there are any."
    )


class Result(RunStanding):
    values: dict[str, Any] = Field(description="This run's value for each setting that was varied.")
    size: int = Field(description="The number of weights that can be trained.")


class Outcome(Result):
    shape: list[int]
    changes: dict[str, Any] = Field(description="The sections of `experiment` that are this run's own.")


class Comparison(Model):
    type: Literal["comparison"] = "comparison"
    experiment: Experiment = Field(description="With a run's `changes` in place, it is that run, trained.")
    goal: float
    runs: list[Outcome]
    chosen: int | None = Field(
        None, description="In a search, the smallest run that solved it, or else the one that came closest."
    )
    stopped: Literal["done", "time"]


class Entrant(Model):
    values: dict[str, Any]
    size: int
    network: Network
    training: Training
    seed: int
    layout: Layout


class Update(Model):
    """One line of a stream. Runs are numbered in the order in which they enter."""

    type: Literal["update"] = "update"
    done: float = Field(description="From 0 to 1.")
    experiment: Experiment | None = Field(None, description="In the first update only.")
    goal: float
    entrants: list[Entrant] = []
    standings: dict[int, RunStanding]
    weights: dict[int, str] = Field({}, description="Packed as in a frame. Not in every update.")


# Like `Work`, but it may also yield updates.
type Contesting = Generator[Update | None, None, Comparison]
