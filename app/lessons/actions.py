"""What "Show me" and claims can do. Each action becomes ordinary socket messages, whoever plays them."""

from typing import Any, Literal, Self

from pydantic import Field, model_validator

from app.errors import InputError
from app.experiment.data import Rows
from app.experiment.document import Experiment
from app.experiment.edits import Configure, EditNeuron, EditPoints, Reset, RowChange, SetWeights
from app.experiment.fields import Index, Model, Number
from app.lessons.scenes import build_scene, watchable_speed

Message = dict[str, Any]

MOST_EPOCHS = 20_000
MOST_ACTIONS = 30


class _Weights(Model):
    layer: Index = 0
    neuron: Index = 0
    to: list[Number | None]


class Action(Model):
    """Exactly one of these is given."""

    set: dict[str, Any] | None = Field(None, description="Change settings, by dotted name.")
    weights: _Weights | None = Field(None, description="Set one neuron's [w0, w1, ...].")
    neuron: EditNeuron | None = Field(None, description="Shake, prune, add and so on.")
    add: Rows | None = Field(None, description="Add training points.")
    train_to: int | None = Field(None, ge=1, le=MOST_EPOCHS, description="Train until this epoch.")
    updates: int | None = Field(None, ge=1, le=50, description="Make this many single updates.")
    reset: Literal[True] | None = None
    open: dict[str, Any] | None = Field(None, description="Replace the experiment.")

    @model_validator(mode="after")
    def _check(self) -> Self:
        if sum(value is not None for _, value in self) != 1:
            raise InputError(f"each action is exactly one of {', '.join(type(self).model_fields)}")
        return self

    def messages(self) -> list[Message]:
        """After a `play`, wait for the run to stop by itself before sending the next."""
        if self.train_to:
            # The page keeps to `view.speed`; a player with nobody watching goes flat out.
            changes = {"training.stop_epoch": self.train_to, "view.speed": watchable_speed(self.train_to)}
            return [_message(Configure(changes=changes)), {"type": "play", "epochs_per_second": None}]
        if self.updates:
            return [{"type": "step", "unit": "update"}] * self.updates
        if self.open is not None:
            return [load(build_scene(self.open))]
        if self.weights:
            layer, neuron = self.weights.layer, self.weights.neuron
            return [_message(SetWeights(layer=layer, neuron=neuron, weights=self.weights.to))]
        if self.add:
            return [_message(EditPoints(learn=RowChange(add=self.add)))]
        if self.set is not None:
            return [_message(Configure(changes=self.set))]
        return [_message(self.neuron or Reset())]


def load(experiment: Experiment) -> Message:
    return {"type": "load", "experiment": experiment.model_dump(mode="json")}


def _message(model: Model) -> Message:
    return model.model_dump(mode="json")
