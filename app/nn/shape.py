"""A network's shape, and where each layer lies in the flat vector of weights."""

from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise

import numpy as np
from numpy.typing import NDArray

from app.arrays import Array, Mask

NeuronId = tuple[int, int]  # (layer, neuron). Layer 0 is the first after the inputs.

# Work is counted in multiplications of a matrix product. These are rough equivalents.
_ACTIVATION_COST = 40
_CALLS_COST = 10_000
# About a millisecond of training: how much is done between two yields.
SLICE_COST = 4_000_000


@dataclass(frozen=True)
class Shape:
    sizes: tuple[int, ...]  # (inputs, hidden..., outputs)
    activations: tuple[str, ...]  # One for each layer, the output included.
    muted: frozenset[NeuronId] = frozenset()

    @property
    def output(self) -> str:
        return self.activations[-1]

    @cached_property
    def offsets(self) -> list[int]:
        """Where each layer's weights begin, and then where the last ends."""
        return [0, *accumulate((inputs + 1) * neurons for inputs, neurons in pairwise(self.sizes))]

    @property
    def weight_count(self) -> int:
        return self.offsets[-1]

    @cached_property
    def neuron_starts(self) -> list[int]:
        """Where each neuron's [w0, w1, ...] begins, layer by layer."""
        return [
            start
            for (begin, end), inputs in zip(pairwise(self.offsets), self.sizes, strict=False)
            for start in range(begin, end, inputs + 1)
        ]

    @cached_property
    def hidden_neurons(self) -> list[NeuronId]:
        return [(layer, neuron) for layer, size in enumerate(self.sizes[1:-1]) for neuron in range(size)]

    def neuron_index(self, neuron: NeuronId) -> int:
        """Its place among all neurons, counted layer by layer."""
        return sum(self.sizes[1 : 1 + neuron[0]]) + neuron[1]

    @cached_property
    def is_bias(self) -> Mask:
        mask = np.zeros(self.weight_count, dtype=bool)
        mask[self.neuron_starts] = True
        return mask

    def layers[Element: np.generic](self, flat: NDArray[Element]) -> list[NDArray[Element]]:
        """Views of `flat`, one [neurons, 1 + inputs] for each layer. Column 0 holds the biases."""
        return [
            flat[..., begin:end].reshape(*flat.shape[:-1], neurons, -1)
            for (begin, end), neurons in zip(pairwise(self.offsets), self.sizes[1:], strict=True)
        ]

    def nested(self, flat: Array) -> list[list[list[float]]]:
        return [layer.tolist() for layer in self.layers(flat)]

    def after(self, layer: int) -> Shape:
        """The rest of the network, which takes this layer's outputs as its inputs."""
        muted = frozenset((at - layer - 1, neuron) for at, neuron in self.muted if at > layer)
        return Shape(self.sizes[layer + 1 :], self.activations[layer + 1 :], muted)

    def cost(self, rows: int, networks: int = 1) -> int:
        """The work of one pass over `rows`, in the units of `SLICE_COST`."""
        return len(self.activations) * _CALLS_COST + (rows + 4) * networks * self._row_cost

    def chunk_rows(self, networks: int = 1) -> int:
        """How many rows to take at once: few enough to yield often and to stay in the cache."""
        return min(2048, max(32, SLICE_COST // (self._row_cost * networks)))

    def networks_at_once(self, rows: int) -> int:
        """How many networks a stack should hold, to take this many rows in one slice of work."""
        return max(1, SLICE_COST // (self._row_cost * (rows + 4)))

    @cached_property
    def _row_cost(self) -> int:
        return self.weight_count + _ACTIVATION_COST * sum(self.sizes[1:])


def flatten(layers: list[Array]) -> Array:
    return np.concatenate([layer.ravel() for layer in layers])
