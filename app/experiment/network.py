"""The `network` section of an experiment: its shape and its weights."""

from typing import Literal, Self

from pydantic import PositiveInt, model_validator

from app.errors import InputError, check_limit
from app.experiment.fields import Index, Model, Number, Weights, setting
from app.settings import settings

ActivationName = Literal["sigmoid", "tanh", "relu", "leaky_relu", "linear", "sine"]
OutputName = Literal["auto", "sigmoid", "softmax", "tanh", "linear"]
StartName = Literal["useful", "uniform", "xavier", "he", "zeros"]
DerivedName = Literal["x1_squared", "x2_squared", "x1_times_x2", "sin_x1", "sin_x2"]
DERIVED_LABELS = {
    "x1_squared": "x₁²",
    "x2_squared": "x₂²",
    "x1_times_x2": "x₁·x₂",
    "sin_x1": "sin x₁",
    "sin_x2": "sin x₂",
}
# (layer, neuron), both from 0. Layer 0 is the first hidden layer, and the last is the output.
NeuronId = tuple[Index, Index]


class Network(Model):
    hidden: list[PositiveInt] = setting([4], "Hidden layers", "How many neurons each hidden layer has.")
    activation: ActivationName | list[ActivationName] = setting(
        "sigmoid",
        "Activation",
        "The curve that turns a hidden neuron's sum into its output: one for all layers, or one for each.",
        {
            "sigmoid": "Sigmoid",
            "tanh": "Tanh",
            "relu": "ReLU",
            "leaky_relu": "Leaky ReLU",
            "linear": "Linear",
            "sine": "Sine",
        },
    )
    output: OutputName = setting(
        "auto",
        "Output",
        "The output neurons' curve. Automatic is sigmoid for classes and linear for numbers.",
        {"auto": "Automatic", "sigmoid": "Sigmoid", "softmax": "Softmax", "tanh": "Tanh", "linear": "Linear"},
    )
    bias: bool = setting(True, "Biases", "Without its bias, a neuron's line is pinned to the origin.")
    init: StartName = setting(
        "useful",
        "Starting weights",
        "How new weights are drawn. The useful start lays every neuron's line through the data.",
        {"useful": "Useful", "uniform": "Small random", "xavier": "Xavier", "he": "He", "zeros": "All zero"},
    )
    init_bias: Number | None = setting(None, "Starting bias", "If set, every new bias starts at this value.")
    derived: list[DerivedName] = setting(
        [],
        "Derived inputs",
        "Extra inputs, computed from the first two columns.",
        DERIVED_LABELS,
    )
    ignored: list[Index] = setting([], "Inputs switched off", "Columns, from 0, that are not fed in.")
    muted: list[NeuronId] = setting([], "Muted neurons", "Hidden neurons whose output is held at 0.")
    frozen: list[NeuronId] = setting([], "Frozen neurons", "Neurons whose weights training leaves alone.")
    weights: Weights | None = setting(
        None, "Weights", "For each layer and neuron, [w0, w1, ...] over the scaled inputs, bias first."
    )
    start_weights: Weights | None = setting(None, "Weights at the start", "What Reset returns to.")

    @property
    def activations(self) -> list[ActivationName]:
        """One for each hidden layer."""
        return [self.activation] * len(self.hidden) if isinstance(self.activation, str) else self.activation

    @model_validator(mode="after")
    def _check(self) -> Self:
        limits, depth = settings(), len(self.hidden)
        check_limit("network.hidden", depth, limits.max_hidden_layers, "hidden layers")
        widest = max(self.hidden, default=0)
        check_limit("network.hidden", widest, limits.max_layer_neurons, "neurons in a layer")
        if len(self.activations) != depth:
            raise InputError(
                f"network.activation: expected one for each of {depth} hidden layers, "
                f"got {len(self.activations)}"
            )
        if len(set(self.derived)) != len(self.derived):
            raise InputError("network.derived: an input is named twice")
        return self
