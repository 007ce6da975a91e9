"""What a run tells about itself."""

from typing import Any, Literal

from pydantic import Field

from app.experiment.document import Experiment
from app.experiment.fields import Model, Weights

Stopped = Literal["epochs", "until", "early", "diverged", "time"]


class Score(Model):
    error: float
    miss: float | None = Field(description="The share of rows given the wrong class. Null for regression.")
    refused: float | None = Field(None, description="The share in the refusal band, which `miss` leaves out.")


class NeuronReport(Model):
    mean: float
    volatility: float = Field(description="The standard deviation of the output over the learn rows.")
    norm: float = Field(description="The length of the weight vector, without the bias.")
    crosses: bool = Field(description="Whether the plane passes through the box of its inputs.")
    useless: bool
    importance: float | None = Field(
        description="The rise in learn error when the output is replaced by its mean. Null for outputs."
    )


class Advice(Model):
    """A diagnosis in plain words, and the socket message that remedies it."""

    kind: Literal[
        "converged",
        "stuck",
        "rate_too_high",
        "rate_too_low",
        "overfitting",
        "dead_neurons",
        "symmetric",
        "needs_hidden_layer",
        "collapsed",
        "diverged",
    ]
    text: str
    remedy_label: str
    remedy: list[dict[str, Any]] = Field(description="Socket messages to send, in order.")


class Report(Model):
    experiment: Experiment
    epoch: int
    iteration: int
    stopped: Stopped
    learn: Score | None = Field(description="Null without learn rows.")
    test: Score | None
    knear: Score | None
    validation: Score | None = Field(description="The rows set aside for stopping early.")
    confusion: dict[Literal["learn", "test"], list[list[int]]] = Field(
        description="Row counts by [true class][given class]. A last column counts refusals."
    )
    neurons: list[list[NeuronReport]]
    shakes: list[int] = Field(description="The latest epochs at which `revive` shook a neuron in this call.")
    advice: Advice | None


class Trace(Model):
    """One update on one row. Lists run over [layer][neuron], and then over weights where there are any."""

    inputs: list[float] = Field(description="As the first layer gets them, scaled and derived.")
    targets: list[float]
    sums: list[list[float]]
    outputs: list[list[float]]
    slopes: list[list[float]] = Field(description="f′ at each sum.")
    errors: list[float] = Field(description="Target minus output.")
    mse: float
    loss: float
    deltas: list[list[float]] = Field(description="Minus the loss's slope with respect to each sum.")
    gradients: Weights = Field(description="Input times delta: the direction in which the loss falls.")
    carried: Weights | None = Field(description="Momentum times the previous change, for gradient descent.")
    weights_before: Weights
    weights: Weights
    experiment: Experiment = Field(description="After the update. Trace it again for the next one.")
