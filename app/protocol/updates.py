"""What the server sends about a run."""

from typing import Any, Literal

from pydantic import Field

from app.experiment.document import Experiment, Progress
from app.experiment.edits import Restore
from app.experiment.fields import Model, Weights
from app.experiment.layout import Layout
from app.experiment.results import Advice, Score, Stopped


class Setup(Model):
    """The whole experiment, sent before the first frame that depends on it."""

    type: Literal["setup"] = "setup"
    revision: int = Field(description="Rises with each setup. Frames and snapshots name the one they fit.")
    seen: int | None = Field(description="The `id` of the last message that has taken effect.")
    experiment: Experiment
    keeps_rows: bool = Field(description="If true, `learn` and `test` are left out: the client has them.")
    layout: Layout


class Frame(Model):
    """The run now. A newer frame replaces one that is still unsent. Packed arrays are base64 float32."""

    type: Literal["frame"] = "frame"
    number: int = Field(description="What `ack` names.")
    revision: int
    seen: int | None
    playing: bool
    stopped: Stopped | None = Field(description="Why the run paused itself, until it next moves.")
    epoch: int
    iteration: int
    learn: Score | None
    test: Score | None
    validation: Score | None
    knear: Score | None
    weights: str = Field(description="Packed: layer by layer, neuron by neuron, bias first.")
    neurons: str = Field(
        description="Packed, five for each neuron: mean, volatility, colour (0 to 1), useless, crosses."
    )
    swarm: str | None = Field(description="Packed weights of some more members of an evolving population.")
    advice: Advice | None


class History(Model):
    """Points of the error curves. The client drops its points from `from_iteration` on, and adds these."""

    type: Literal["history"] = "history"
    from_iteration: int
    iteration: list[int]
    epoch: list[float] = Field(description="With the share of the current epoch that is done.")
    learn: list[float | None]
    test: list[float | None]
    shakes: list[float] = Field(
        description="The latest epochs at which `revive` shook a neuron: all, each time."
    )


class Snapshot(Model):
    """The exact `network.weights` and `progress`, from which the run continues."""

    type: Literal["snapshot"] = "snapshot"
    revision: int
    weights: Weights
    progress: Progress


class Answer(Model):
    """The reply to a message with an `id`: a question's result, or how to undo an edit to the network."""

    type: Literal["answer"] = "answer"
    id: int
    result: Any = None
    undo: Restore | None = None


class Error(Model):
    """The message was refused. The socket stays open and the run is unchanged."""

    type: Literal["error"] = "error"
    id: int | None = None
    detail: str
