"""Starting weights."""

from dataclasses import dataclass
from math import sqrt

import numpy as np

from app.arrays import Array
from app.nn.activations import ACTIVATIONS
from app.nn.examples import with_ones
from app.nn.shape import Shape, flatten

# The useful start's |w| in a first layer over the unit square. Steep enough that each neuron
# tells one part of the square from another, and no steeper, or its slope would be zero nearly everywhere.
_FIRST_LAYER_STEEPNESS = {"sigmoid": 10.0, "tanh": 5.0, "sine": 8.0, "relu": 3.0, "leaky_relu": 3.0}
# Deeper down, multiples of Xavier's limit. A sigmoid's slope is a quarter of tanh's.
_DEEP_LAYER_GAINS = {"sigmoid": 4.0, "relu": sqrt(2), "leaky_relu": sqrt(2)}
# A plane through an outlying row would have nearly all the data on one side.
_TOWARDS_ROW = 0.7


@dataclass(frozen=True)
class Start:
    method: str
    bias: bool
    fixed_bias: float | None
    random: np.random.Generator

    def network(self, shape: Shape, inputs: Array) -> Array:
        """Flat weights. `inputs` is a sample of the learn rows, [rows, 1 + inputs]."""
        layers = []
        for layer, (neurons, activation) in enumerate(zip(shape.sizes[1:], shape.activations, strict=True)):
            is_output = layer == len(shape.activations) - 1
            layers.append(self.layer(inputs, neurons, activation, is_first=layer == 0, is_output=is_output))
            inputs = pass_on(inputs, layers[-1], activation)
        return flatten(layers)

    def layer(
        self, inputs: Array, neurons: int, activation: str, *, is_first: bool, is_output: bool = False
    ) -> Array:
        """[neurons, 1 + inputs]"""
        fan_in = inputs.shape[1] - 1
        size, xavier = (neurons, 1 + fan_in), _xavier_limit(neurons, fan_in)
        weights = np.zeros(size)
        if self.method == "uniform":
            weights = self.random.uniform(-0.5, 0.5, size)
        elif self.method == "xavier":
            weights[:, 1:] = self.random.uniform(-xavier, xavier, (neurons, fan_in))
        elif self.method == "he":
            weights[:, 1:] = self.random.normal(0, sqrt(2 / fan_in), (neurons, fan_in))
        elif self.method == "useful":
            weights[:, 1:] = self._normals(neurons, fan_in, activation, is_first, is_output)
            if is_first:  # Unscaled inputs may reach far beyond the unit square.
                reach = np.maximum(np.ptp(inputs[:, 1:], axis=0), 1e-6 * np.abs(inputs[:, 1:]).max(axis=0))
                weights[:, 1:] /= np.maximum(1.0, reach)
            self._lay_through_data(weights, inputs, is_output)
            if is_output and activation == "linear":
                weights[:, 0] += 0.5  # The middle of the scaled targets.
        if self.fixed_bias is not None:
            weights[:, 0] = self.fixed_bias
        if not self.bias:
            weights[:, 0] = 0
        return weights

    def _normals(self, neurons: int, fan_in: int, activation: str, is_first: bool, is_output: bool) -> Array:
        size, xavier = (neurons, fan_in), _xavier_limit(neurons, fan_in)
        if is_output:  # Small, so that the network starts out unsure, where its outputs learn fastest.
            return self.random.uniform(-xavier, xavier, size)
        if not is_first or activation not in _FIRST_LAYER_STEEPNESS:
            return _DEEP_LAYER_GAINS.get(activation, 1.0) * self.random.uniform(-xavier, xavier, size)
        steepness = _FIRST_LAYER_STEEPNESS[activation]
        if fan_in > 2:
            return max(1.0, steepness * sqrt(2 / fan_in)) * self.random.uniform(-1, 1, size)
        sides = self.random.choice([-1.0, 1.0], (neurons, 1))
        if fan_in == 1:
            return np.asarray(steepness * sides)
        # In a plane the lines fan out, since two that are nearly parallel would learn the same thing.
        # One or two have no spare, and XOR needs two side by side. They start free, and soft enough to turn.
        scatter, steepness = (0.5, steepness) if neurons > 2 else (2, steepness / 4)
        places = self.random.permutation(neurons) + self.random.uniform(0, scatter, neurons)
        angles = np.pi * (self.random.random() + places / neurons)
        return np.asarray(steepness * sides * np.column_stack([np.cos(angles), np.sin(angles)]))

    def _lay_through_data(self, weights: Array, inputs: Array, is_output: bool) -> None:
        """w0 = -w·p puts the plane through p: between the middle of the data and one of its rows."""
        middle, rows = inputs.mean(axis=0), inputs[self.random.integers(len(inputs), size=len(weights))]
        points = middle + (0 if is_output else _TOWARDS_ROW) * (rows - middle)
        weights[:, 0] = -(weights[:, 1:] * points[:, 1:]).sum(axis=1)


def _xavier_limit(neurons: int, fan_in: int) -> float:
    return sqrt(6 / (fan_in + neurons))


def pass_on(inputs: Array, weights: Array, activation: str) -> Array:
    """What the next layer gets from this one, for a network that is still being put together."""
    sums = weights @ inputs.T
    outputs = np.empty_like(sums)
    with np.errstate(over="ignore"):
        ACTIVATIONS[activation].apply(sums, outputs)
    return with_ones(outputs.T)
