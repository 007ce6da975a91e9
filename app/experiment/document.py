"""The experiment: the one document that presets, files, links, lessons, rooms and the API all carry."""

from typing import Any, Literal

from pydantic import Field, model_validator

from app.experiment.data import Data
from app.experiment.fields import Count, Model, setting, unless_newer
from app.experiment.network import Network
from app.experiment.training import Scoring, Training
from app.experiment.view import View

FORMAT_VERSION = 1


class Best(Model):
    """The best weights so far, which reviving and stopping early can return to."""

    weights: list[float]
    error: float
    epoch: Count


class ReviveState(Model):
    best: Best | None = None
    last_error: float | None = Field(None, description="The learn error at the previous look.")
    shaken_at: Count | None = Field(None, description="The epoch of the shake that is on trial.")
    failures: Count = Field(0, description="Shakes in a row that did not pay.")


class Progress(Model):
    """With the weights, all that a run needs to continue exactly. Random draws follow from these counters."""

    epoch: Count = 0
    iteration: Count = 0
    row: Count = Field(0, description="How many rows of the current epoch are done.")
    review_due: bool = Field(False, description="The last epoch still awaits stopping rules and reviving.")
    optimizer_steps: Count = Field(0, description="Updates since the optimiser's memory was cleared.")
    optimizer_memory: dict[str, list[float]] = Field({}, description="Momentum and the like, by name.")
    revive: ReviveState | None = None
    early_stopping: Best | None = None


class Experiment(Model):
    version: Literal[1] = setting(FORMAT_VERSION, "Format version", "The version of this document's format.")
    seed: Count = setting(0, "Seed", "Decides the starting weights and the shuffling, but never the points.")
    data: Data = Data()
    network: Network = Network()
    training: Training = Training()
    scoring: Scoring = Scoring()
    view: View = View()
    progress: Progress = Progress()

    @model_validator(mode="before")
    @classmethod
    def _refuse_newer(cls, given: Any) -> Any:
        return unless_newer(given, FORMAT_VERSION, "this experiment was saved by")
