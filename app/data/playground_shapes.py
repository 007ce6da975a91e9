"""The six data sets of TensorFlow Playground, in its ±6 square, so that its links show the same problems.

`noise` is its percentage over 100. Class 1 is its +1, and class 0 its -1.
"""

import numpy as np
from numpy.random import Generator

from app.arrays import Array
from app.data.shapes import Points

EXTENT = 6.0


def circle(count: int, noise: float, random: Generator) -> Points:
    radius = np.where(np.arange(count) % 2, random.uniform(0, 2.5, count), random.uniform(3.5, 5, count))
    x = _clockwise(radius, random.uniform(0, 2 * np.pi, count))
    return x, (np.linalg.norm(_jittered(x, 5 * noise, random), axis=1) < 2.5).astype(float)


def xor(count: int, noise: float, random: Generator) -> Points:
    x = random.uniform(-5, 5, (count, 2))
    x += np.copysign(0.3, x)
    return x, (_jittered(x, 5 * noise, random).prod(axis=1) >= 0).astype(float)


def gauss(count: int, noise: float, random: Generator) -> Points:
    y = (np.arange(count) % 2).astype(float)
    return (4 * y - 2)[:, None] + random.normal(0, np.sqrt(0.5 + 7 * noise), (count, 2)), y


def spiral(count: int, noise: float, random: Generator) -> Points:
    step, y = np.divmod(np.arange(count), 2)
    along = step / max(1, count / 2)
    x = _clockwise(5 * along, 3.5 * np.pi * along + np.pi * (1 - y))
    return _jittered(x, noise, random), y.astype(float)


def plane(count: int, noise: float, random: Generator) -> Points:
    x = random.uniform(-EXTENT, EXTENT, (count, 2))
    return x, _jittered(x, EXTENT * noise, random).sum(axis=1) / 10


def hills(count: int, noise: float, random: Generator) -> Points:
    x = random.uniform(-EXTENT, EXTENT, (count, 2))
    peaks = np.array([(across, up) for up in (2.5, -2.5) for across in (-4, 0, 4)])
    distances = np.linalg.norm(_jittered(x, EXTENT * noise, random)[:, None] - peaks, axis=2)
    # The cones do not overlap, so at most one of them is not zero.
    return x, np.maximum(0, 1 - distances / 2) @ np.array([1.0, -1, 1, -1, 1, -1])


def _clockwise(radius: Array, angle: Array) -> Array:
    return np.column_stack([radius * np.sin(angle), radius * np.cos(angle)])


def _jittered(x: Array, reach: float, random: Generator) -> Array:
    return x + reach * random.uniform(-1, 1, x.shape)
