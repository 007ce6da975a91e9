"""The changes that can be made to a run without losing what it has learned."""

from typing import Any, Literal

from pydantic import Field

from app.experiment.data import Rows
from app.experiment.document import Progress
from app.experiment.fields import Count, Index, Model, Number
from app.experiment.network import Network


class Configure(Model):
    """Set fields by dotted name, such as `training.learning_rate`.

    Weights are kept, and grown or pruned to fit a new shape. They are drawn afresh for a new `seed`,
    `network.init` or `data.preset`, and for `network.weights` set to null.
    """

    type: Literal["configure"] = "configure"
    changes: dict[str, Any] = Field(max_length=100)


class RowChange(Model):
    """First the rows at `remove` go. Then `add` is put in so that it ends up at `at`, or else at the end."""

    remove: list[Index] = []
    add: Rows = Rows()
    at: list[Index] | None = None


class EditPoints(Model):
    """Add, remove or (by doing both) move points. A point of a new class grows the output layer."""

    type: Literal["points"] = "points"
    learn: RowChange = RowChange()
    test: RowChange = RowChange()


class SetWeights(Model):
    """Replace one neuron's [w0, w1, ...]. A null keeps that weight."""

    type: Literal["weights"] = "weights"
    layer: Index
    neuron: Index
    weights: list[Number | None]


class EditNeuron(Model):
    """`add` appends a neuron to the layer; the two layer actions and `prune_useless` ignore `neuron`."""

    type: Literal["neuron"] = "neuron"
    action: Literal[
        "shake",
        "mute",
        "unmute",
        "freeze",
        "unfreeze",
        "prune",
        "prune_useless",
        "shake_useless",
        "add",
        "add_layer",
        "remove_layer",
    ]
    layer: Index = 0
    neuron: Index = 0


class Reset(Model):
    """Go back to the starting weights and epoch 0, for the same run again."""

    type: Literal["reset"] = "reset"


class Restore(Model):
    """Put back an earlier network with its progress. This is how edits to the network are undone."""

    type: Literal["restore"] = "restore"
    seed: Count
    network: Network
    progress: Progress


Edit = Configure | EditPoints | SetWeights | EditNeuron | Reset | Restore
