"""Rows as the network takes them, and their order in each epoch."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from app.arrays import Array, Indices, Stream, random_stream

# Orders are drawn for several epochs at once, since making a generator costs as much as a small epoch.
_ROWS_PER_DRAW = 8192


@dataclass(frozen=True)
class Examples:
    inputs: Array  # [rows, 1 + inputs]. Column 0 is all ones, for the biases.
    targets: Array  # [rows, outputs]

    def __len__(self) -> int:
        return len(self.inputs)

    def __getitem__(self, rows: slice | Indices) -> Examples:
        return Examples(self.inputs[rows], self.targets[rows])

    def columns(self) -> tuple[Array, Array]:
        """Inputs and targets with the rows as the last axis, as passes take them."""
        axes = (*range(1, self.inputs.ndim), 0)
        return self.inputs.transpose(axes), self.targets.transpose(axes)

    def chunks(self, rows: int) -> Iterator[tuple[Array, Array]]:
        """`columns()`, cut into pieces of so many rows."""
        inputs, targets = self.columns()
        for begin in range(0, len(self), rows):
            yield inputs[..., begin : begin + rows], targets[..., begin : begin + rows]


def with_ones(inputs: Array) -> Array:
    return np.hstack([np.ones((len(inputs), 1)), inputs])


class Shuffler:
    """Keeps `rows` in the order of one epoch. In a stack each network has its own: [rows, *stack, ...]."""

    def __init__(self, examples: Examples, seeds: Sequence[int], stack: tuple[int, ...]) -> None:
        self._source, self._seeds, self._stack = examples, seeds, stack
        self._epochs_per_draw = max(1, min(64, _ROWS_PER_DRAW // max(1, len(examples))))
        self._draw = self._epoch = -1
        self._orders: Indices = np.empty(0, dtype=np.intp)
        self.rows = Examples(
            np.empty((len(examples), *stack, examples.inputs.shape[1])),
            np.empty((len(examples), *stack, examples.targets.shape[1])),
        )

    def arrange(self, epoch: int) -> None:
        if epoch == self._epoch:
            return
        draw, index = divmod(epoch, self._epochs_per_draw)
        if draw != self._draw:
            self._orders = self._draw_orders(draw)
        self._draw, self._epoch = draw, epoch
        # Any mode but "raise" writes straight into the buffer.
        self._source.inputs.take(self._orders[index], 0, self.rows.inputs, "clip")
        self._source.targets.take(self._orders[index], 0, self.rows.targets, "clip")

    def _draw_orders(self, draw: int) -> Indices:
        """[epochs, rows, *stack]"""
        ordered = np.broadcast_to(np.arange(len(self._source)), (self._epochs_per_draw, len(self._source)))
        orders = [random_stream(seed, Stream.SHUFFLE, draw).permuted(ordered, axis=1) for seed in self._seeds]
        return np.stack(orders, axis=-1).reshape(*ordered.shape, *self._stack)
