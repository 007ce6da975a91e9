"""The built-in data sets."""

import csv
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Literal

import numpy as np

from app.arrays import Array, Stream, random_stream
from app.data import playground_shapes, shapes
from app.data.shapes import Maker
from app.errors import InputError

Task = Literal["classification", "regression"]
Group = Literal["shapes", "real", "regression", "playground"]


@dataclass(frozen=True)
class Sample:
    x: Array
    y: Array
    feature_names: list[str] | None = None
    class_names: list[str] | None = None
    target_name: str | None = None


@dataclass(frozen=True)
class Preset:
    label: str
    help: str
    group: Group
    task: Task = "classification"
    maker: Maker | None = None  # Real data has a file instead.
    file: str = ""
    default_columns: tuple[str, ...] = ()
    credit: str | None = None
    sized: bool = True  # Whether `count` and `noise` apply.
    splits: bool = True  # Whether some rows are kept for testing.

    @property
    def columns(self) -> list[str]:
        """The measurements that real data offers."""
        return _read(self.file)[0][:-1] if self.file else []

    def sample(self, count: int, noise: float, seed: int, columns: list[str] | None) -> Sample:
        if self.maker:
            x, y = self.maker(count, noise, random_stream(seed, Stream.POINTS))
            return Sample(x.round(6), y.round(6))  # Short numbers make short files and links.
        header, *rows = _read(self.file)
        chosen = list(self.default_columns) if columns is None else columns
        if not chosen or len(set(chosen)) < len(chosen) or not set(chosen) <= set(self.columns):
            raise InputError(f"data.columns: choose one or more, each once, of {', '.join(self.columns)}")
        x = np.array([[float(row[header.index(name)]) for name in chosen] for row in rows])
        classes, labels = np.unique([row[-1] for row in rows], return_inverse=True)
        return Sample(x, labels.astype(float), chosen, classes.tolist(), header[-1])


@cache
def _read(file: str) -> list[list[str]]:
    return list(csv.reader((files("app.data") / "real" / file).read_text("utf-8").splitlines()))


def _real(label: str, help: str, columns: tuple[str, str], credit: str) -> Preset:
    file = f"{label.lower()}.csv"
    return Preset(label, help, "real", file=file, default_columns=columns, credit=credit, sized=False)


def _regression(label: str, help: str, maker: Maker, sized: bool = True) -> Preset:
    return Preset(label, help, "regression", "regression", maker, sized=sized)


def _playground(name: str, maker: Maker, task: Task = "classification") -> Preset:
    help = f"TensorFlow Playground's {name} data, from -6 to 6."
    return Preset(f"Playground {name}", help, "playground", task, maker)


_CORNERS = [(0.25, 0.25), (0.25, 0.75), (0.75, 0.75), (0.75, 0.25)]

PRESETS: dict[str, Preset] = {
    "blobs": Preset(
        "Blobs",
        "Two clusters that one line can separate.",
        "shapes",
        maker=shapes.clusters([(0.29, 0.29), (0.71, 0.71)], [0, 1], 0.085),
    ),
    "overlap": Preset(
        "Overlap",
        "Two clusters that run into each other, so some mistakes cannot be avoided.",
        "shapes",
        maker=shapes.clusters([(0.39, 0.4), (0.61, 0.6)], [0, 1], 0.15),
    ),
    "three_classes": Preset(
        "Three classes",
        "Three clusters, with an output neuron for each.",
        "shapes",
        maker=shapes.clusters([(0.24, 0.27), (0.76, 0.27), (0.5, 0.75)], [0, 1, 2], 0.075),
    ),
    "xor": Preset(
        "XOR",
        "Four clusters that no single line can separate.",
        "shapes",
        maker=shapes.clusters(_CORNERS, [0, 1, 0, 1], 0.06),
    ),
    "xor_table": Preset(
        "XOR table",
        "The four rows of the XOR truth table.",
        "shapes",
        maker=shapes.xor_table,
        sized=False,
        splits=False,
    ),
    "circle": Preset(
        "Circle", "A disc inside a ring: three lines can fence it in.", "shapes", maker=shapes.circle
    ),
    "moons": Preset("Moons", "Two arcs that hook into each other.", "shapes", maker=shapes.moons),
    "spiral": Preset("Spiral", "Two winding arms. Try two layers of eight.", "shapes", maker=shapes.spiral),
    "checkerboard": Preset(
        "Checkerboard", "Nine squares of alternating classes.", "shapes", maker=shapes.checkerboard
    ),
    "empty": Preset("Empty", "No points yet: click your own.", "shapes", maker=shapes.empty(2), sized=False),
    "iris": _real(
        "Iris",
        "150 iris flowers of three species.",
        ("Petal length (cm)", "Petal width (cm)"),
        "Fisher (1936), UCI Machine Learning Repository, CC BY 4.0",
    ),
    "wine": _real(
        "Wine",
        "178 Italian wines from three cultivars.",
        ("Alcohol (%)", "Flavanoids"),
        "Aeberhard and Forina (1992), UCI Machine Learning Repository, CC BY 4.0",
    ),
    "penguins": _real(
        "Penguins",
        "342 Antarctic penguins of three species.",
        ("Bill length (mm)", "Flipper length (mm)"),
        "Horst, Hill and Gorman (2020), Palmer Station LTER, CC0",
    ),
    "plane": _regression(
        "Plane",
        "A tilted plane: one linear neuron fits it.",
        shapes.field(2, lambda x: 0.1 + 0.4 * x.sum(axis=0)),
    ),
    "hills": _regression("Hills", "Two hills and two hollows.", shapes.field(2, shapes.hills)),
    "sine": _regression(
        "Sine", "A wave over one input.", shapes.field(1, lambda x: 0.5 + 0.35 * np.sin(2 * np.pi * x[0]))
    ),
    "step": _regression(
        "Step", "A sudden jump in one input.", shapes.field(1, lambda x: 0.25 + 0.5 * (x[0] > 0.5))
    ),
    "line": _regression(
        "Noisy line",
        "A straight line under noise.",
        shapes.field(1, lambda x: 0.2 + 0.6 * x[0], own_noise=0.06),
    ),
    "empty_field": _regression("Empty field", "Paint your own values.", shapes.empty(2), sized=False),
    "empty_curve": _regression("Empty curve", "Draw your own curve.", shapes.empty(1), sized=False),
    "playground_circle": _playground("circle", playground_shapes.circle),
    "playground_xor": _playground("XOR", playground_shapes.xor),
    "playground_gauss": _playground("Gaussian", playground_shapes.gauss),
    "playground_spiral": _playground("spiral", playground_shapes.spiral),
    "playground_plane": _playground("plane", playground_shapes.plane, "regression"),
    "playground_hills": _playground("hills", playground_shapes.hills, "regression"),
}


def preset_named(name: str) -> Preset:
    if name not in PRESETS:
        raise InputError(f"data.preset: {name[:40]!r} is not one of {', '.join(PRESETS)}")
    return PRESETS[name]
