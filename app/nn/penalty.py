"""L1 and L2 regularisation. They act on weights, and never on biases."""

import numpy as np

from app.arrays import Array
from app.nn.recipe import Recipe
from app.nn.shape import Shape


class Penalty:
    def __init__(self, shape: Shape, recipe: Recipe) -> None:
        applies = recipe.free & ~shape.is_bias
        self._l1, self._l2 = recipe.l1 * applies, recipe.l2 * applies
        self._has_l1, self._has_l2 = bool(self._l1.any()), bool(self._l2.any())
        self.active = self._has_l1 or self._has_l2
        self._divisor, self._reach = 1 + recipe.rate * self._l2, recipe.rate * self._l1

    def value(self, weights: Array) -> Array:
        """l1·Σ|w| + ½·l2·Σw²"""
        return np.asarray((self._l1 * np.abs(weights) + self._l2 * weights**2 / 2).sum(axis=-1))

    def pull(self, weights: Array) -> Array:
        """The direction in which `value` falls."""
        return np.asarray(-self._l1 * np.sign(weights) - self._l2 * weights)

    def shrink(self, weights: Array) -> None:
        """A step along `pull` that cannot overshoot zero, however strong the penalty is."""
        if self._has_l2:
            np.divide(weights, self._divisor, weights)
        if self._has_l1:
            np.copysign(np.maximum(np.abs(weights) - self._reach, 0), weights, weights)
