"""The first layer's inputs: the columns that are switched on, then the derived inputs."""

from math import tau
from typing import Literal, NamedTuple

import numpy as np

from app.arrays import Array
from app.errors import InputError
from app.experiment.data import Data
from app.experiment.layout import Input
from app.experiment.network import DERIVED_LABELS, DerivedName, Network


class _Derived(NamedTuple):
    kind: Literal["square", "product", "sine"]
    columns: list[int]
    # With scaling on, u runs from -stretch/2 to stretch/2 across the square, and the result from 0 to 1.
    stretch: float
    gain: float
    offset: float


_DERIVED: dict[DerivedName, _Derived] = {
    "x1_squared": _Derived("square", [0], 2, 1, 0),
    "x2_squared": _Derived("square", [1], 2, 1, 0),
    "x1_times_x2": _Derived("product", [0, 1], 2, 0.5, 0.5),
    "sin_x1": _Derived("sine", [0], 2 * tau, 0.5, 0.5),
    "sin_x2": _Derived("sine", [1], 2 * tau, 0.5, 0.5),
}


def derived_fits(name: DerivedName, width: int) -> bool:
    return max(_DERIVED[name].columns) < width


def describe_inputs(data: Data, network: Network) -> list[Input]:
    names = data.feature_names or []
    if max(network.ignored, default=0) >= len(names):
        raise InputError(f"network.ignored: columns count from 0, and the data has {len(names)}")
    ignored = set(network.ignored)
    inputs = [
        Input(label=name, kind="plain", columns=[at]) for at, name in enumerate(names) if at not in ignored
    ]
    for name in network.derived:
        if not derived_fits(name, len(names)):
            raise InputError(f"network.derived: {name} needs a second column, and the data has one")
        kind, columns, stretch, gain, offset = _DERIVED[name]
        mapping = {"centre": 0.5, "stretch": stretch, "gain": gain, "offset": offset} if data.scale else {}
        inputs.append(Input(label=DERIVED_LABELS[name], kind=kind, columns=columns, **mapping))
    if not inputs:
        raise InputError("network.ignored: the network needs at least one input. Switch another on first")
    return inputs


def compute_inputs(inputs: list[Input], scaled: Array) -> Array:
    """[rows, 1 + inputs] from the scaled columns, with a column of ones first."""
    plain = [each.columns[0] for each in inputs if each.kind == "plain"]
    values = np.ones((len(scaled), 1 + len(inputs)))
    values[:, 1 : 1 + len(plain)] = scaled[:, plain]
    for at, each in enumerate(inputs[len(plain) :], 1 + len(plain)):
        u = each.stretch * (scaled[:, each.columns] - each.centre)
        value = np.sin(u[:, 0]) if each.kind == "sine" else u[:, 0] * u[:, -1]
        values[:, at] = each.offset + each.gain * value
    return values
