"""Passes over any number of rows, a chunk at a time."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from math import prod

import numpy as np

from app.arrays import Array
from app.nn.examples import Examples
from app.nn.losses import Loss, RootSquared
from app.nn.measures import Judge, Tally
from app.nn.passes import Backprop, Forward
from app.nn.shape import Shape
from app.work import Work


class Evaluator:
    """Runs the network, or the stack, whose weights are in `weights` at the time."""

    def __init__(self, shape: Shape, weights: Array) -> None:
        self._stack = weights.shape[:-1]
        self._chunk_rows = shape.chunk_rows(prod(self._stack))
        self._pass_for = cache(partial(Forward, shape, weights))

    def passes(self, examples: Examples) -> Iterator[tuple[Forward, Array]]:
        """A finished pass and its targets for each chunk. Buffers are reused: read them before yielding."""
        for inputs, targets in examples.chunks(self._chunk_rows):
            network = self._pass_for(inputs.shape[-1])
            network.forward(inputs)
            yield network, targets

    def tally(
        self, examples: Examples, judge: Judge, observe: Callable[[Forward], None] | None = None
    ) -> Work[Tally]:
        tally = Tally(judge)
        for network, targets in self.passes(examples):
            tally.add(network.sums[-1], network.outputs[-1], targets)
            if observe:
                observe(network)
            yield
        return tally

    def loss(self, examples: Examples, loss: Loss) -> Work[Array]:
        total: Array = np.zeros(self._stack)
        for network, targets in self.passes(examples):
            total += loss.total(network.sums[-1], network.outputs[-1], targets)
            yield
        return loss.mean(total, max(1, len(examples)), examples.targets.shape[-1])


class Differentiator:
    """Writes into `gradient` the sum over a batch of any size."""

    def __init__(self, shape: Shape, weights: Array, loss: Loss) -> None:
        self._loss = loss
        self.gradient = np.zeros_like(weights)
        self.chunk_rows = shape.chunk_rows(prod(weights.shape[:-1]))
        self.pass_for = cache(partial(Backprop, shape, weights, loss=loss, gradient=self.gradient))

    def sum_over(self, batch: Examples) -> Work[None]:
        loss, outputs = self._loss, batch.targets.shape[-1]
        gradient, total = np.zeros_like(self.gradient), np.zeros(self.gradient.shape[:-1])
        for inputs, targets in batch.chunks(self.chunk_rows):
            network = self.pass_for(inputs.shape[-1])
            with np.errstate(all="ignore"):  # The trainer notices overflow, and calls it divergence.
                network.backpropagate(inputs, targets)
                if isinstance(loss, RootSquared):  # It divided by the chunk's root, but the batch's is due.
                    chunk_total = loss.total(network.sums[-1], network.outputs[-1], targets)
                    self.gradient *= loss.root(chunk_total, inputs.shape[-1], outputs)[..., None]
                    total += chunk_total
                gradient += self.gradient
            yield
        if isinstance(loss, RootSquared):
            gradient /= loss.root(total, max(1, len(batch)), outputs)[..., None]
        self.gradient[...] = gradient
