"""Drawn data sets in the unit square. Each maker takes a count, a noise from 0 to 1 and a generator."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from app.arrays import Array

Points = tuple[Array, Array]  # x is [rows, columns], and y [rows].
Maker = Callable[[int, float, Generator], Points]

# At noise 1, the standard deviation of a point's stray, and of a regression target's.
_STRAY, _TARGET_STRAY = 0.15, 0.25


def clusters(centres: list[tuple[float, float]], labels: list[int], spread: float) -> Maker:
    def make(count: int, noise: float, random: Generator) -> Points:
        cluster = np.arange(count) % len(centres)
        # Tails are folded back, so that clusters which look apart are apart.
        offsets = np.fmod(random.standard_normal((count, 2)), 2.2) * spread
        return _strayed(np.array(centres)[cluster] + offsets, noise, random), np.array(labels, float)[cluster]

    return make


def xor_table(_count: int, _noise: float, _random: Generator) -> Points:
    return np.array([[0.0, 0.0], [0.0, 1.0], [1.0, 0.0], [1.0, 1.0]]), np.array([0.0, 1.0, 1.0, 0.0])


def circle(count: int, noise: float, random: Generator) -> Points:
    inside = _alternating(count)
    share = random.random(count)
    radius = np.where(inside, 0.2 * np.sqrt(share), 0.31 + 0.13 * share)
    return _strayed(0.5 + _polar(radius, random.uniform(0, 2 * np.pi, count)), noise, random), inside


def moons(count: int, noise: float, random: Generator) -> Points:
    lower = _alternating(count)
    arc = _polar(0.28 + random.uniform(-0.035, 0.035, count), random.uniform(0, np.pi, count)) * (1, 1.25)
    x = 0.5 + (arc - (0.14, 0.08)) * (1 - 2 * lower)[:, None]
    return _strayed(x, noise, random), lower


def spiral(count: int, noise: float, random: Generator) -> Points:
    arm = _alternating(count)
    along = np.sqrt(np.linspace(0.002, 1, count))  # Evenly spaced along each arm.
    x = 0.5 + _polar(0.03 + 0.43 * along, 3.5 * np.pi * along + np.pi * arm)
    return _strayed(x, noise / 3, random), arm


def checkerboard(count: int, noise: float, random: Generator) -> Points:
    cells = np.column_stack(np.divmod(np.arange(count) % 9, 3))
    x = (cells + random.uniform(0.1, 0.9, (count, 2))) / 3
    return _strayed(x, noise / 2, random), (cells.sum(axis=1) % 2).astype(float)


def empty(columns: int) -> Maker:
    return lambda _count, _noise, _random: (np.empty((0, columns)), np.empty(0))


def field(columns: int, height: Callable[[Array], Array], own_noise: float = 0.0) -> Maker:
    """Regression: `height` gives the target at each of [columns, rows]."""

    def make(count: int, noise: float, random: Generator) -> Points:
        x = random.random((count, columns))
        stray = np.hypot(own_noise, noise * _TARGET_STRAY) * random.standard_normal(count)
        return x, _folded(height(x.T) + stray)

    return make


def hills(x: Array) -> Array:
    def bump(across: float, up: float) -> Array:
        return np.asarray(np.exp(-((x[0] - across) ** 2 + (x[1] - up) ** 2) / 0.045))

    return 0.5 + 0.45 * (bump(0.27, 0.72) + bump(0.75, 0.27) - bump(0.72, 0.75) - bump(0.25, 0.25))


def _alternating(count: int) -> Array:
    return (np.arange(count) % 2).astype(float)


def _polar(radius: Array, angle: Array) -> Array:
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def _strayed(x: Array, noise: float, random: Generator) -> Array:
    return _folded(x + noise * _STRAY * random.standard_normal(x.shape))


def _folded(values: Array) -> Array:
    """Mirror strays back into [0, 1]. Clipping would pile them up along the edges."""
    return np.asarray(1 - np.abs(1 - np.abs(values) % 2))
