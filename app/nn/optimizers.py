"""Ways to turn a gradient into a change of weights. All that they remember lies in `memory`, to be saved."""

from functools import lru_cache
from math import sqrt
from typing import ClassVar

import numpy as np

from app.arrays import Array
from app.nn.penalty import Penalty
from app.nn.recipe import Recipe


def _spread(setting: Array, weights: Array) -> Array:
    """In a stack, a value for every weight: broadcasting would cost more than the arithmetic."""
    return np.broadcast_to(setting, weights.shape).copy() if setting.ndim else setting


class Optimizer:
    # One row of `memory` for each name, shaped like the weights. All zeros is a fresh start.
    remembers: ClassVar[tuple[str, ...]] = ()

    def __init__(self, weights: Array, memory: Array, recipe: Recipe, penalty: Penalty) -> None:
        self._weights, self._memory, self._penalty = weights, tuple(memory), penalty
        self._rate, self._momentum = _spread(recipe.rate, weights), _spread(recipe.momentum, weights)
        self._plain_rate = recipe.rate if recipe.rate.ndim else float(recipe.rate)
        self._scratch = np.empty_like(weights)

    def update(self, gradient: Array, rows: int, step: int) -> None:
        """`gradient` points downhill, is summed over `rows`, and may be overwritten. `step` counts from 1."""
        raise NotImplementedError


class GradientDescent(Optimizer):
    """Δw = rate·GRAD + momentum·Δw_previous"""

    remembers = ("change",)

    def __init__(self, weights: Array, memory: Array, recipe: Recipe, penalty: Penalty) -> None:
        super().__init__(weights, memory, recipe, penalty)
        self._has_momentum = bool(recipe.momentum.any())
        self._rate_per_row: dict[int, Array] = {}

    def update(self, gradient: Array, rows: int, step: int) -> None:
        (change,) = self._memory
        if rows not in self._rate_per_row:
            self._rate_per_row[rows] = np.asarray(self._rate / rows)
        if self._has_momentum:
            np.multiply(gradient, self._rate_per_row[rows], gradient)
            np.multiply(change, self._momentum, change)
            np.add(change, gradient, change)
        else:
            np.multiply(gradient, self._rate_per_row[rows], change)
        np.add(self._weights, change, self._weights)
        if self._penalty.active:
            self._penalty.shrink(self._weights)


class Adam(Optimizer):
    """Δw = rate·√(1 - β2ᵗ)/(1 - β1ᵗ)·m/(√v + ε), where m and v are running means of GRAD and GRAD²."""

    remembers = ("mean", "mean_square")
    BETA1, BETA2 = 0.9, 0.999
    _EPSILON = np.array(1e-8)

    def __init__(self, weights: Array, memory: Array, recipe: Recipe, penalty: Penalty) -> None:
        super().__init__(weights, memory, recipe, penalty)
        # m and v lie side by side, so that one call moves both.
        self._means, self._news, self._betas = memory, np.empty_like(memory), np.empty_like(memory)
        self._betas[0], self._betas[1] = self.BETA1, self.BETA2
        self._each_news = tuple(self._news)
        self._step_size = recipe.rate.copy()

    def update(self, gradient: Array, rows: int, step: int) -> None:
        (mean, mean_square), (news, news_square), scratch = self._memory, self._each_news, self._scratch
        share, share_square = self._shares(rows)
        np.multiply(gradient, share, news)
        np.square(gradient, news_square)
        np.multiply(news_square, share_square, news_square)
        np.multiply(self._means, self._betas, self._means)
        np.add(self._means, self._news, self._means)  # m = β1·m + (1 - β1)·GRAD, v = β2·v + (1 - β2)·GRAD²

        np.sqrt(mean_square, scratch)
        np.add(scratch, self._EPSILON, scratch)
        np.divide(mean, scratch, scratch)
        # Both means start at zero, and so are too small at first. This fraction makes up for that.
        self._step_size[()] = self._plain_rate * (sqrt(1 - self.BETA2**step) / (1 - self.BETA1**step))
        np.multiply(scratch, self._step_size, scratch)
        np.add(self._weights, scratch, self._weights)
        if self._penalty.active:
            self._penalty.shrink(self._weights)

    @staticmethod
    @lru_cache(maxsize=256)
    def _shares(rows: int) -> tuple[Array, Array]:
        """1 - β, over the rows that the gradient is a sum of."""
        return np.array((1 - Adam.BETA1) / rows), np.array((1 - Adam.BETA2) / rows**2)


class Rprop(Optimizer):
    """iRprop⁻. Each weight has its own step, which grows while its gradient keeps its sign."""

    remembers = ("step", "direction")
    GROW, SHRINK, SMALLEST, LARGEST = 1.2, 0.5, 1e-6, 50.0

    def update(self, gradient: Array, rows: int, step: int) -> None:
        sizes, previous = self._memory
        np.copyto(sizes, self._rate, where=sizes == 0)
        direction = np.sign(gradient / rows + self._penalty.pull(self._weights))
        agreement = direction * previous
        np.copyto(sizes, np.minimum(sizes * self.GROW, self.LARGEST), where=agreement > 0)
        np.copyto(sizes, np.maximum(sizes * self.SHRINK, self.SMALLEST), where=agreement < 0)
        direction[agreement < 0] = 0  # It has jumped over a minimum: rest for one update.
        self._weights += direction * sizes
        previous[...] = direction


class Perceptron(Optimizer):
    """Δw = rate·input·δ, where `PerceptronRule` makes δ +1, -1 or 0."""

    def update(self, gradient: Array, rows: int, step: int) -> None:
        self._weights += self._rate * gradient
        if self._penalty.active:
            self._penalty.shrink(self._weights)


OPTIMIZERS: dict[str, type[Optimizer]] = {
    "sgd": GradientDescent,
    "adam": Adam,
    "rprop": Rprop,
    "perceptron": Perceptron,
}
