"""The forward pass and backpropagation, over a fixed number of rows.

A bias is an ordinary weight on an input that is always 1, so a layer's inputs are [1 + inputs, rows] with a
row of ones on top. All layers share each buffer, which lets one call compute the slopes of many.
"""

from collections.abc import Callable
from itertools import accumulate, groupby, pairwise

import numpy as np

from app.arrays import Array
from app.nn.activations import ACTIVATIONS
from app.nn.losses import Loss
from app.nn.shape import Shape


class Forward:
    """Reads `weights` afresh on every pass, and leaves each layer's `sums` and `outputs` behind."""

    def __init__(self, shape: Shape, weights: Array, rows: int) -> None:
        self._stack, self._rows = weights.shape[:-1], rows
        # `dot` is the quicker call, but knows nothing of stacks.
        self._product: Callable[[Array, Array, Array], object] = np.matmul if self._stack else np.ndarray.dot
        self._bands = list(pairwise([0, *accumulate(1 + neurons for neurons in shape.sizes[1:])]))
        self._layers = shape.layers(weights)
        self._all_sums, self.all_outputs = self._buffer(0.0), self._buffer(1.0)
        self.sums, self.outputs = self._neurons(self._all_sums), self._neurons(self.all_outputs)
        self.passed_on = self._with_ones(self.all_outputs)
        activations = [_activation(shape, layer) for layer in range(len(self._layers))]
        stored = map(_as_stored, self.sums), map(_as_stored, self.outputs)
        self._ahead = list(zip(self._layers, self.sums, activations, *stored, self.passed_on, strict=True))

    @np.errstate(over="ignore")
    def forward(self, inputs: Array) -> None:
        self._forward(inputs)

    def _forward(self, inputs: Array) -> None:
        product = self._product
        for weights, sums, activate, d, y, passed_on in self._ahead:
            product(weights, inputs, sums)  # d = w0 + w1·x1 + ... + wn·xn
            activate(d, y)  # y = f(d)
            inputs = passed_on

    def _buffer(self, fill: float) -> Array:
        """[*stack, neurons, rows], stored neuron by neuron so that a layer is one block even in a stack."""
        stored = np.full((self._bands[-1][1], *self._stack, self._rows), fill)
        return stored.swapaxes(0, -2)

    def _with_ones(self, buffer: Array) -> list[Array]:
        return [buffer[..., begin:end, :] for begin, end in self._bands]

    def _neurons(self, buffer: Array) -> list[Array]:
        return [buffer[..., begin + 1 : end, :] for begin, end in self._bands]


class Backprop(Forward):
    """Writes into `gradient` the direction in which the loss falls, summed over the rows."""

    def __init__(self, shape: Shape, weights: Array, rows: int, loss: Loss, gradient: Array) -> None:
        super().__init__(shape, weights, rows)
        self._all_slopes, all_deltas = self._buffer(0.0), self._buffer(0.0)
        self.slopes, self.deltas = self._neurons(self._all_slopes), self._neurons(all_deltas)
        self._muted = [self._bands[layer][0] + 1 + neuron for layer, neuron in shape.muted]
        self._slope_blocks = self._blocks(shape.activations if loss.uses_slope else shape.activations[:-1])
        self._output_delta = loss.delta
        self._first_gradient, *gradients = shape.layers(gradient)
        pulls = self._with_ones(all_deltas)
        self._back = [
            (
                self._layers[below + 1].mT,
                self.passed_on[below].mT,
                gradients[below],
                pulls[below],
                self.slopes[below],
                self.deltas[below],
            )
            for below in reversed(range(len(gradients)))
        ]

    def backpropagate(self, inputs: Array, targets: Array) -> None:
        """The caller silences overflow, once for many passes: doing so costs as much as a small layer."""
        self._forward(inputs)
        for slope, sums, outputs, slopes in self._slope_blocks:
            slope(sums, outputs, slopes)
        if self._muted:
            self._all_slopes[..., self._muted, :] = 0

        product, delta = self._product, self.deltas[-1]
        self._output_delta(self.sums[-1], self.outputs[-1], targets, self.slopes[-1], delta)
        for weights, layer_inputs, gradient, pull, slope_below, delta_below in self._back:
            product(delta, layer_inputs, gradient)  # GRAD(A→B) = out_A·δ_B
            product(weights, delta, pull)  # Σ w·δ. Beneath its bias row, `pull` is `delta_below`.
            np.multiply(delta_below, slope_below, delta_below)  # δ_hidden = f′·Σ w·δ
            delta = delta_below
        product(delta, inputs.mT, self._first_gradient)

    def _blocks(
        self, activations: tuple[str, ...]
    ) -> list[tuple[Callable[[Array, Array, Array], object], Array, Array, Array]]:
        """Neighbouring layers with the same activation get their slopes together."""
        blocks = []
        for name, group in groupby(range(len(activations)), key=activations.__getitem__):
            layers = list(group)
            band = np.s_[..., self._bands[layers[0]][0] : self._bands[layers[-1]][1], :]
            slope = ACTIVATIONS[name].slope
            buffers = self._all_sums, self.all_outputs, self._all_slopes
            sums, outputs, slopes = (_as_stored(buffer[band]) for buffer in buffers)
            blocks.append((slope, sums, outputs, slopes))
        return blocks


def _as_stored(buffer: Array) -> Array:
    """[neurons, *stack, rows]. NumPy starts sooner on an array whose axes are in the order of its memory."""
    return buffer.swapaxes(0, -2)


def _activation(shape: Shape, layer: int) -> Callable[[Array, Array], object]:
    apply = ACTIVATIONS[shape.activations[layer]].apply
    muted = [neuron for at, neuron in shape.muted if at == layer]

    def apply_and_mute(sums: Array, outputs: Array) -> None:
        apply(sums, outputs)
        outputs[muted] = 0

    return apply_and_mute if muted else apply
