"""Changes to a network that keep as much as they can of what it has learned."""

from dataclasses import dataclass, field

import numpy as np

from app.arrays import Array
from app.nn.shape import NeuronId, Shape, flatten
from app.nn.starts import Start, pass_on

# Keeps refitted weights moderate where the new inputs are nearly alike.
_RIDGE = 1e-3


@dataclass
class Layer:
    weights: Array  # [neurons, 1 + inputs]
    activation: str
    muted: list[bool] = field(default_factory=list)
    frozen: list[bool] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.muted = self.muted or [False] * len(self.weights)
        self.frozen = self.frozen or [False] * len(self.weights)


class Surgery:
    """A network taken apart into layers. `inputs` are learn rows, [rows, 1 + inputs]."""

    def __init__(
        self, shape: Shape, weights: Array, frozen: set[NeuronId], inputs: Array, start: Start
    ) -> None:
        self.inputs, self._start = inputs, start
        self.layers = [
            Layer(
                matrix.copy(),
                activation,
                [(at, neuron) in shape.muted for neuron in range(len(matrix))],
                [(at, neuron) in frozen for neuron in range(len(matrix))],
            )
            for at, (matrix, activation) in enumerate(
                zip(shape.layers(weights), shape.activations, strict=True)
            )
        ]

    @property
    def weights(self) -> Array:
        return flatten([layer.weights for layer in self.layers])

    def inputs_of(self, at: int) -> Array:
        inputs = self.inputs
        for layer in self.layers[:at]:
            inputs = pass_on(inputs, layer.weights, layer.activation)
            inputs[:, 1:][:, layer.muted] = 0
        return inputs

    def shake(self, at: int, neurons: list[int]) -> None:
        """Lay new planes through the data."""
        self.layers[at].weights[neurons] = self._draw(at, len(self.layers[at].weights))[neurons]

    def renew(self, at: int, neurons: list[int]) -> None:
        """Shake neurons after taking away their say, so that their new planes do no harm at first."""
        self.disconnect(at, neurons, self.inputs_of(at + 1)[:, 1:].mean(axis=0)[neurons])
        self.shake(at, neurons)

    def disconnect(self, at: int, neurons: list[int], means: Array) -> None:
        """Hand the neurons' mean outputs over to the next biases. For constant ones, no output changes."""
        above, columns = self.layers[at + 1].weights, [1 + neuron for neuron in neurons]
        if self._start.bias:
            above[:, 0] += above[:, columns] @ means
        above[:, columns] = 0

    def prune(self, at: int, neurons: list[int], means: Array) -> None:
        self.disconnect(at, neurons, means)
        layer, above = self.layers[at], self.layers[at + 1]
        kept = [neuron for neuron in range(len(layer.weights)) if neuron not in neurons]
        self.layers[at] = Layer(
            layer.weights[kept],
            layer.activation,
            [layer.muted[n] for n in kept],
            [layer.frozen[n] for n in kept],
        )
        above.weights = np.delete(above.weights, [1 + neuron for neuron in neurons], axis=1)

    def resize(self, at: int, neurons: int) -> None:
        """New neurons start with no say, so no output changes. Those with the least say are pruned."""
        layer, above = self.layers[at], self.layers[at + 1]
        extra = neurons - len(layer.weights)
        if extra > 0:
            layer.weights = np.vstack([layer.weights, self._draw(at, neurons)[:extra]])
            layer.muted += [False] * extra
            layer.frozen += [False] * extra
            above.weights = np.pad(above.weights, ((0, 0), (0, extra)))
        elif extra < 0:
            outputs = self.inputs_of(at + 1)[:, 1:]
            say = outputs.std(axis=0) * np.linalg.norm(above.weights[:, 1:], axis=0)
            weakest = np.argsort(say, kind="stable")[:-extra]
            self.prune(at, weakest.tolist(), outputs.mean(axis=0)[weakest])

    def insert_layer(self, neurons: int, activation: str) -> None:
        """A new last hidden layer. It begins with the outputs' planes, so that they can be passed on."""
        at, output = len(self.layers) - 1, self.layers[-1]
        sums = self.inputs_of(at) @ output.weights.T
        weights = self._start.layer(self.inputs_of(at), neurons, activation, is_first=at == 0)
        planes = np.vstack([output.weights, -output.weights])[:neurons]  # A ReLU passes on one side only.
        weights[: len(planes)] = planes / np.maximum(1, sums.std() / 2)
        self.layers.insert(at, Layer(weights, activation))
        self._refit(at + 1, sums)

    def remove_layer(self, at: int) -> None:
        sums = self.inputs_of(at + 1) @ self.layers[at + 1].weights.T
        del self.layers[at]
        self._refit(at, sums)

    def replace_inputs(self, inputs: Array, sources: list[int | None]) -> None:
        """`sources` gives each new input's number among the old ones. A new one starts with no say."""
        first = self.layers[0]
        weights = np.zeros((len(first.weights), inputs.shape[1]))
        gone = [1 + old for old in range(self.inputs.shape[1] - 1) if old not in sources]
        if self._start.bias:
            weights[:, 0] = first.weights[:, 0] + first.weights[:, gone] @ self.inputs[:, gone].mean(axis=0)
        for new, old in enumerate(sources):
            if old is not None:
                weights[:, 1 + new] = first.weights[:, 1 + old]
        first.weights, self.inputs = weights, inputs

    def resize_output(self, outputs: int, output: str) -> None:
        self.layers[-1] = Layer(
            resized_output(self.layers[-1].weights, outputs, output, self._start.bias), output
        )

    def _draw(self, at: int, neurons: int) -> Array:
        activation = self.layers[at].activation
        return self._start.layer(
            self.inputs_of(at), neurons, activation, is_first=at == 0, is_output=at == len(self.layers) - 1
        )

    def _refit(self, at: int, sums: Array) -> None:
        """Give a layer whose inputs have changed the weights that come closest to its former sums."""
        inputs = self.inputs_of(at).copy()
        inputs[:, 0] = self._start.bias
        ridge = np.sqrt(_RIDGE * len(inputs)) * np.eye(inputs.shape[1])
        wanted = np.vstack([sums, np.zeros((len(ridge), sums.shape[1]))])
        self.layers[at].weights = np.linalg.lstsq(np.vstack([inputs, ridge]), wanted)[0].T


def resized_output(weights: Array, outputs: int, output: str, bias: bool) -> Array:
    """For more or fewer classes. One output stands for two: class 1 is its plane, and class 0 the reverse."""
    # A linear output decides at 0.5, and the others at a sum of 0. A new class claims no rows yet.
    middle, newcomer = np.zeros((2, weights.shape[1]))
    middle[:1], newcomer[:1] = (0.5 * bias, 0) if output == "linear" else (0, -1.0 * bias)
    # Softmax reads the difference of two sums, so each carries half of it.
    share = 0.5 if output == "softmax" else 1.0
    if len(weights) == 1:
        weights = share * np.vstack([2 * middle - weights, weights])
    if outputs == 1:
        return np.asarray(middle + (weights[1:2] - weights[:1]) / (2 * share))
    return np.vstack([weights, *[newcomer] * outputs])[:outputs]
