"""The loss against one or two chosen weights, while all the others stay as they are now."""

from math import ceil, floor, log2

import numpy as np
from pydantic import Field

from app.arrays import Array
from app.errors import InputError
from app.experiment.fields import Index, Model
from app.experiment.run import Run
from app.live.moment import Moment
from app.nn.shape import SLICE_COST
from app.work import Work

# About half a second of work. A costlier network gets fewer points, but never fewer than `_FEWEST` a side.
_BUDGET, _FEWEST = 500 * SLICE_COST, 7
_LEAST_REACH = 2.0
# Stands in for a loss or slope that overflows. Differences between two of these are still finite.
_HIGHEST = 1e300


class Params(Model):
    weights: list[tuple[Index, Index, Index]] = Field(
        min_length=1, max_length=2, description="Each is [layer, neuron, input], where input 0 is the bias."
    )
    points: int = Field(41, ge=_FEWEST, le=121, description="The most points along each weight.")
    zoom: float = Field(1, ge=2**-6, le=2**10, description="At 1, the whole path of training is in view.")


class Landscape(Model):
    weights: list[tuple[int, int, int]]
    ranges: list[tuple[float, float]] = Field(description="The points are evenly spread over these.")
    losses: list[float] = Field(
        description="With two weights, row by row from the second one's lowest value."
    )
    here: list[float] = Field(description="The chosen weights now.")
    loss: float
    slopes: list[float] = Field(description="∂loss/∂w for each chosen weight.")
    path: list[list[float]] = Field(description="The chosen weights at earlier moments, oldest first.")


def answer(session: Moment, params: Params) -> Work[Landscape]:
    run = session.run
    chosen = [_position(run, *weight) for weight in params.weights]
    if len(set(chosen)) < len(chosen):
        raise InputError("weights: choose two different weights")
    if not len(run.problem.learn):
        raise InputError("data.learn: there is no landscape until there are points to learn from")
    here = run.weights[chosen]
    earlier = [
        m for m in session.timeline if m.iteration < run.iteration and m.shape.sizes == run.shape.sizes
    ]
    path = np.array([*(mark.weights[chosen] for mark in earlier), here])
    ranges = [_window(values, params.zoom) for values in path.T]

    affordable = (_BUDGET / run.shape.cost(len(run.problem.learn))) ** (1 / len(chosen))
    points = max(_FEWEST, min(params.points, int(affordable)))
    lattice = np.stack(np.meshgrid(*(np.linspace(*ends, points) for ends in ranges)), axis=-1)
    losses = []
    for values in (here[None], *lattice.reshape(-1, points, len(chosen))):
        stack = np.tile(run.weights, (len(values), 1))
        stack[:, chosen] = values
        losses.extend(_finite((yield from run.loss_at(stack))))
    slopes = _finite((yield from run.gradient())[chosen])
    return Landscape(
        weights=params.weights,
        ranges=ranges,
        losses=losses[1:],
        here=here.tolist(),
        loss=losses[0],
        slopes=slopes,
        path=path[:-1].tolist(),
    )


def _position(run: Run, layer: int, neuron: int, source: int) -> int:
    """Where a weight lies among the flat weights."""
    sizes = run.shape.sizes
    if layer >= len(sizes) - 1 or neuron >= sizes[layer + 1] or source > sizes[layer]:
        raise InputError(f"weights: the network {list(sizes)} has no weight {[layer, neuron, source]}")
    return run.shape.offsets[layer] + neuron * (sizes[layer] + 1) + source


def _window(path: Array, zoom: float) -> tuple[float, float]:
    """A range about the path, or zoomed in, about its end. Round ends keep it still while training moves."""
    reach = max(_LEAST_REACH, 0.75 * float(np.ptp(path)), 0.5 * abs(path[-1])) / zoom
    centre = (path.min() + path.max()) / 2 if zoom <= 1 else path[-1]
    unit = 2.0 ** floor(log2(reach / 2))
    return floor((centre - reach) / unit) * unit, ceil((centre + reach) / unit) * unit


def _finite(values: Array) -> list[float]:
    finite: list[float] = np.fmax(np.fmin(values, _HIGHEST), -_HIGHEST).tolist()
    return finite
