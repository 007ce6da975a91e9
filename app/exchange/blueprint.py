"""A trained network as plain numbers: what each export of it writes down."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from app.experiment.data import Data
from app.experiment.layout import Input
from app.experiment.run import Run


@dataclass(frozen=True)
class Layer:
    weights: NDArray[np.float64]  # [neurons, inputs]
    biases: NDArray[np.float64]  # [neurons]
    activation: str


@dataclass(frozen=True)
class Scale:
    """A column becomes (x - low) * factor + lift. A constant one has no factor, and a lift of a half."""

    low: list[float]
    factor: list[float]
    lift: list[float]


@dataclass(frozen=True)
class Blueprint:
    sizes: list[int]
    epoch: int
    feature_names: list[str]
    example: list[float]
    target_name: str
    class_names: list[str] | None
    refuses: bool
    scale: Scale | None
    inputs: list[Input] | None  # None where the columns go in as they are.
    layers: list[Layer]
    target_range: tuple[float, float] | None  # What outputs of 0 and 1 mean, if not 0 and 1.


def blueprint(run: Run) -> Blueprint:
    experiment, layout = run.snapshot(), run.layout
    data = experiment.data
    classifies = data.task == "classification"
    matrices = [np.array(layer, dtype=float) for layer in experiment.network.weights or []]
    for layer, neuron in experiment.network.muted:
        matrices[layer + 1][:, 1 + neuron] = 0  # To the next layer, this is the same as an output of 0.
    activations = list(layout.activations)
    if activations[-1] == "softmax" and layout.sizes[-1] == 1:
        activations[-1] = "sigmoid"
    scale = target_range = None
    if data.scale and (scaling := data.scaling):
        spans = [high - low for low, high in zip(scaling.low, scaling.high, strict=True)]
        if any(scaling.low) or set(spans) != {1}:
            scale = Scale(
                scaling.low, [span and 1 / span for span in spans], [0.0 if span else 0.5 for span in spans]
            )
        if not classifies and (scaling.target_low, scaling.target_high) != (0, 1):
            target_range = scaling.target_low, scaling.target_high
    unchanged = [("plain", [column]) for column in range(data.width)]
    return Blueprint(
        sizes=layout.sizes,
        epoch=run.epoch,
        feature_names=data.feature_names or [],
        example=[float(f"{mean:.4g}") for mean in layout.column_means],
        target_name=target_name(data),
        class_names=data.class_names if classifies else None,
        refuses=classifies and experiment.scoring.refusal,
        scale=scale,
        inputs=None if [(one.kind, one.columns) for one in layout.inputs] == unchanged else layout.inputs,
        layers=[Layer(m[:, 1:], m[:, 0], name) for m, name in zip(matrices, activations, strict=True)],
        target_range=target_range,
    )


def target_name(data: Data) -> str:
    return data.target_name or ("class" if data.task == "classification" else "y")
