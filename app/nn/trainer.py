"""The trainer: it walks through the batches, and applies the optimiser to one network or to a stack."""

from dataclasses import dataclass
from math import inf, prod
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from app.arrays import Array, Mask
from app.nn.evaluation import Differentiator
from app.nn.evolution import Evolution
from app.nn.examples import Examples, Shuffler
from app.nn.losses import PerceptronRule
from app.nn.optimizers import OPTIMIZERS
from app.nn.passes import Backprop
from app.nn.penalty import Penalty
from app.nn.recipe import Recipe
from app.nn.shape import SLICE_COST, Shape
from app.nn.symmetry import twin_sources
from app.work import Work

# A network whose weight vector is longer than this has diverged.
_LONGEST = 1e12
_CACHED_STRETCHES = 4


class Position(NamedTuple):
    epoch: int = 0
    iteration: int = 0
    row: int = 0  # Rows of this epoch that are done.
    steps: int = 0  # Updates since the optimiser's memory was cleared.


@dataclass(frozen=True, slots=True)
class _Batch:
    network: Backprop
    inputs: Array
    targets: Array
    rows: int


def memory_names(recipe: Recipe) -> tuple[str, ...]:
    if recipe.optimizer == "genetic":
        return tuple(f"member_{rank}" for rank in range(recipe.population))
    return OPTIMIZERS[recipe.optimizer].remembers


class Trainer:
    """`state` is [1 + memory, *stack, weights]: the weights, then what the optimiser remembers.

    With `position`, it decides all that follows, however the updates are split into calls.
    """

    def __init__(
        self, shape: Shape, examples: Examples, recipe: Recipe, state: Array, position: Position
    ) -> None:
        self.state, self.weights = state, state[0]
        self._rows, stack = len(examples), state.shape[1:-1]
        self.batch_size = _batch_size(recipe, self._rows)
        # The rows or the batch size may have changed since this position was saved.
        resumable = max(position.row, self.batch_size) < self._rows
        self.position = position if resumable else position._replace(row=0)
        self._last_sound = (state.copy(), self.position)

        shuffled = recipe.shuffle and self.batch_size < self._rows
        self._shuffler = Shuffler(examples, recipe.seeds, stack) if shuffled else None
        self._ordered = self._shuffler.rows if self._shuffler else examples
        self._updates_per_slice = max(1, SLICE_COST // shape.cost(self.batch_size, prod(stack)))
        self._stretches: dict[tuple[int, int], list[_Batch]] = {}
        self._shape, self._free = shape, recipe.free
        self._find_constraints()

        penalty = Penalty(shape, recipe)
        loss = PerceptronRule(shape.output) if recipe.optimizer == "perceptron" else recipe.loss
        self.differentiator = Differentiator(shape, self.weights, loss)
        self._evolution = None
        if recipe.optimizer == "genetic":
            self._evolution = Evolution(shape, self.weights, state[1:], recipe, penalty)
        else:
            self._update = OPTIMIZERS[recipe.optimizer](self.weights, state[1:], recipe, penalty).update

    @property
    def updates_per_epoch(self) -> int:
        return max(1, -(-self._rows // self.batch_size))

    @property
    def updates_left_in_epoch(self) -> int:
        return max(1, -(-(self._rows - self.position.row) // self.batch_size))

    def advance(self, most: int) -> Work[int]:
        """Make up to `most` updates, but no more than a slice of work, and none in the next epoch."""
        epoch, iteration, row, steps = self.position
        if row == 0:
            self._last_sound = (self.state.copy(), self.position)
        if self._shuffler:
            self._shuffler.arrange(epoch)
        updates = 1
        if self._evolution:
            yield from self._evolution.breed(self._ordered, iteration, first=steps == 0)
        elif self.batch_size > self.differentiator.chunk_rows:
            yield from self._learn_in_chunks(self._ordered[row : row + self.batch_size], steps + 1)
        else:
            updates = min(most, self._updates_per_slice, self.updates_left_in_epoch)
            self._learn(self._stretch(row, updates), steps + 1)
        row += updates * self.batch_size
        if row >= self._rows:
            epoch, row = epoch + 1, 0
        self.position = Position(epoch, iteration + updates, row, steps + updates)
        return updates

    def start_from(self, weights: ArrayLike) -> None:
        """Jump to other weights. What the optimiser remembers of the old ones would mislead it."""
        self.state[0], self.state[1:] = weights, 0
        self.position = self.position._replace(steps=0)
        self._find_constraints()

    def undo_divergence(self) -> Mask | None:
        """Put networks that have blown up back to the start of the epoch, and tell which they were."""
        weights, memory = self.weights, self.state[1:]
        if np.vdot(weights, weights) < _LONGEST**2 and np.vdot(memory, memory) < inf:
            return None
        with np.errstate(all="ignore"):
            sound = ((weights**2).sum(axis=-1) < _LONGEST**2) & ((memory**2).sum(axis=(0, -1)) < inf)
        if sound.all():
            return None
        diverged = np.asarray(~sound)
        np.copyto(self.state, self._last_sound[0], where=diverged[..., None])
        if weights.ndim == 1:  # A stack moves on, for the sake of its other members.
            self.position = self._last_sound[1]
        return diverged

    @property
    def last_sound_position(self) -> Position:
        return self._last_sound[1]

    @np.errstate(all="ignore")  # Overflow is divergence, which `undo_divergence` deals with.
    def _learn(self, batches: list[_Batch], first_step: int) -> None:
        gradient, constrained, update = self.differentiator.gradient, self._constrained, self._update
        for step, batch in enumerate(batches, first_step):
            batch.network.backpropagate(batch.inputs, batch.targets)
            update(self._constrain(gradient) if constrained else gradient, batch.rows, step)

    def _learn_in_chunks(self, batch: Examples, step: int) -> Work[None]:
        yield from self.differentiator.sum_over(batch)
        with np.errstate(all="ignore"):
            self._update(self._constrain(self.differentiator.gradient), len(batch), step)

    def _find_constraints(self) -> None:
        self._twins = twin_sources(self._shape, self.state, self._free)
        self._constrained = self._twins is not None or not self._free.all()

    def _constrain(self, gradient: Array) -> Array:
        if self._twins is not None:
            gradient = np.take_along_axis(gradient, self._twins, axis=-1)
        return np.multiply(gradient, self._free, gradient)

    def _stretch(self, row: int, updates: int) -> list[_Batch]:
        """Views of the next batches. The shuffler refills the same buffer, so they serve every epoch."""
        if (row, updates) not in self._stretches:
            if len(self._stretches) >= _CACHED_STRETCHES:
                self._stretches.clear()
            rows = self._ordered[row : row + updates * self.batch_size]
            self._stretches[row, updates] = [
                _Batch(self.differentiator.pass_for(inputs.shape[-1]), inputs, targets, inputs.shape[-1])
                for inputs, targets in rows.chunks(self.batch_size)
            ]
        return self._stretches[row, updates]


def _batch_size(recipe: Recipe, rows: int) -> int:
    if recipe.optimizer == "perceptron":
        return 1
    wanted = None if recipe.optimizer in ("rprop", "genetic") else recipe.batch_size
    return max(1, min(wanted or rows, rows))
