"""The `data` section with every gap filled in, and its rows as arrays."""

from dataclasses import dataclass

import numpy as np

from app.arrays import Array
from app.data import scaling
from app.data.playground_shapes import EXTENT
from app.data.presets import preset_named
from app.data.split import split_rows
from app.errors import InputError
from app.experiment.data import Data, Rows, Scaling
from app.nn.neighbours import NEIGHBOURS, NoiseFloor, nearest, noise_floor
from app.work import Work

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


@dataclass(frozen=True)
class Part:
    """Learn or test rows, scaled. `y` is a class number or a scaled target."""

    x: Array
    y: Array


class Dataset:
    """Runs share one for as long as the data stays the same, and with it the slow neighbour searches."""

    def __init__(self, data: Data) -> None:
        data = data if data.learn is not None else _from_preset(data)
        learn, test = data.learn or Rows(), data.test or Rows()
        (learn_x, learn_y), (test_x, test_y) = as_arrays(learn, data.width), as_arrays(test, data.width)
        self.scaling = (data.scaling if data.scale else None) or _fit_scaling(data, learn_x, learn_y)
        all_x, all_y = np.vstack([learn_x, test_x]), np.concatenate([learn_y, test_y])
        class_names = _class_names(data, all_y)
        self.classes = len(class_names or [])
        self.data = data.model_copy(
            update={
                "test": test,
                "feature_names": data.feature_names or [column_name(at) for at in range(data.width)],
                "class_names": class_names,
                "scaling": self.scaling,
                "bounds": data.bounds or _bounds(data, all_x, all_y),
            }
        )
        self.learn = Part(self.scale_x(learn_x), self._scale_y(learn_y))
        self.test = Part(self.scale_x(test_x), self._scale_y(test_y))
        middle = np.mean(self.data.bounds or [], axis=1)[: data.width]
        self.column_means: list[float] = (learn_x.mean(axis=0) if len(learn_x) else middle).tolist()
        self._neighbour_y: Array | None = None
        self._noise_floor: NoiseFloor | None = None

    @property
    def target_unit(self) -> float:
        return self.scaling.target_high - self.scaling.target_low

    def scale_x(self, x: Array) -> Array:
        return scaling.scale(x, np.array(self.scaling.low), np.array(self.scaling.high))

    def neighbour_y(self) -> Work[Array]:
        """For each test row, `y` of its nearest learn rows."""
        if self._neighbour_y is None:
            self._neighbour_y = self.learn.y[(yield from nearest(self.learn.x, self.test.x, NEIGHBOURS))]
        return self._neighbour_y

    def noise_floor(self) -> Work[NoiseFloor]:
        if self._noise_floor is None:
            self._noise_floor = yield from noise_floor(self.learn.x, self.learn.y, self.classes)
        return self._noise_floor

    def _scale_y(self, y: Array) -> Array:
        return y if self.classes else scaling.scale(y, self.scaling.target_low, self.scaling.target_high)


def as_arrays(rows: Rows, width: int) -> tuple[Array, Array]:
    return np.array(rows.x, dtype=float).reshape(len(rows.x), width), np.array(rows.y, dtype=float)


def column_name(column: int) -> str:
    return f"x{column + 1}".translate(_SUBSCRIPTS)


def default_class_name(label: int) -> str:
    return f"Class {label}"


def split(data: Data, x: Array, y: Array) -> dict[str, Rows]:
    """Learn and test rows. Sorting first makes the cut the same whatever order the rows came in."""
    order = np.lexsort([y, *x.T])
    x, y = x[order], y[order]
    parts = split_rows(y, data.test_share, data.seed, stratify=data.task == "classification")
    return {name: _rows(x[rows], y[rows]) for name, rows in zip(("learn", "test"), parts, strict=True)}


def _rows(x: Array, y: Array) -> Rows:
    return Rows(x=x.tolist(), y=y.tolist())


def _from_preset(data: Data) -> Data:
    regression = data.task == "regression"
    name = data.preset or ("hills" if regression else "circle")
    name = "empty_field" if regression and name == "empty" else name
    preset = preset_named(name)
    if regression and preset.task != "regression":
        raise InputError(f"data.task: the preset {name} has classes, so it cannot be used for regression")
    sample = preset.sample(data.count, data.noise, data.seed, data.columns)
    data = data.model_copy(update={"task": preset.task})
    filled = dict(data) | {
        "preset": name,
        "columns": sample.feature_names,
        "feature_names": data.feature_names
        or sample.feature_names
        or [*map(column_name, range(sample.x.shape[1]))],
        "class_names": data.class_names or sample.class_names,
        "target_name": data.target_name or sample.target_name,
        **(split(data, sample.x, sample.y) if preset.splits else {"learn": _rows(sample.x, sample.y)}),
    }
    if preset.group == "playground" and data.bounds is None:
        filled["bounds"] = [(-EXTENT, EXTENT)] * 2 + [(-1, 1)] * (preset.task == "regression")
    return Data.model_validate(filled)


def _fit_scaling(data: Data, x: Array, y: Array) -> Scaling:
    if not data.scale:
        return Scaling(low=[0] * data.width, high=[1] * data.width)
    low, high = scaling.fit(x)
    if data.task == "classification":
        return Scaling(low=low.tolist(), high=high.tolist())
    (target_low,), (target_high,) = scaling.fit(y[:, None])
    if target_low == target_high:  # Still 0.5, but errors keep a size in the user's units.
        target_low, target_high = target_low - 0.5, target_high + 0.5
    return Scaling(low=low.tolist(), high=high.tolist(), target_low=target_low, target_high=target_high)


def _class_names(data: Data, y: Array) -> list[str] | None:
    if data.task == "regression":
        return None
    names = data.class_names or []
    return names + [default_class_name(label) for label in range(len(names), int(y.max(initial=1)) + 1)]


def _bounds(data: Data, x: Array, y: Array) -> list[tuple[float, float]]:
    return scaling.plot_ranges(x) + (scaling.plot_ranges(y[:, None]) if data.task == "regression" else [])
