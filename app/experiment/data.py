"""The `data` section of an experiment: the rows, or the preset that makes them."""

from collections.abc import Sized
from typing import Literal, Self

from pydantic import Field, model_validator

from app.errors import InputError, check_limit
from app.experiment.fields import Count, Index, Model, Name, Number, setting
from app.settings import settings

Task = Literal["classification", "regression"]


class Rows(Model):
    x: list[list[Number]] = Field([], description="One list of values for each row, in the user's units.")
    y: list[Number] = Field([], description="Each row's class number, from 0, or its target value.")


class Scaling(Model):
    """A value becomes (value - low) / (high - low), or 0.5 where low equals high."""

    low: list[Number]
    high: list[Number]
    target_low: Number = 0
    target_high: Number = 1


class Data(Model):
    task: Task = setting(
        "classification",
        "Task",
        "Whether the network names a class or predicts a number. A preset brings its own.",
        {"classification": "Classes", "regression": "Numbers"},
    )
    preset: Name | None = setting(None, "Data set", "Makes the rows when `learn` is not given.")
    count: int = setting(500, "Points", "How many points a drawn preset makes, test points included.", ge=0)
    noise: float = setting(0.0, "Noise", "How far a drawn preset's points stray from its shape.", ge=0, le=1)
    test_share: float = setting(
        0.5, "Test share", "The share of points kept out of training, to check the network.", ge=0, le=0.95
    )
    seed: Count = setting(0, "Data seed", "Decides where a preset's points fall and which are for testing.")
    columns: list[Name] | None = setting(None, "Columns", "Which measurements of a real data set to use.")
    learn: Rows | None = setting(None, "Training points", "The rows that the network learns from.")
    test: Rows | None = setting(None, "Test points", "Rows that only check the network.")
    feature_names: list[Name] | None = setting(None, "Input names", "A name, with its unit, for each column.")
    class_names: list[Name] | None = setting(None, "Class names", "A name for each class, in order.")
    target_name: Name | None = setting(None, "Target name", "What the network predicts, with its unit.")
    scale: bool = setting(
        True, "Scale the inputs", "Squeeze each input to between 0 and 1, so that none drowns out the others."
    )
    scaling: Scaling | None = setting(None, "Scaling", "Fitted once on the learn rows, and then frozen.")
    bounds: list[tuple[Number, Number]] | None = setting(
        None, "Plot range", "The range that plots show for each column, then for a regression target."
    )
    image: tuple[Index, Index] | None = setting(
        None, "Picture size", "Width and height, when each row is the pixels of a picture."
    )

    @model_validator(mode="after")
    def _check(self) -> Self:
        limits = settings()
        check_limit("data.count", self.count, limits.max_rows, "rows")
        check_limit("data.class_names", len(self.class_names or []), limits.max_classes, "classes")
        if self.learn is None:
            if self.test is not None:
                raise InputError("data.learn: test rows need learn rows beside them")
            return self
        width = self.width
        rows = len(self.learn.x) + len(self.test.x if self.test else [])
        check_limit("data", rows, limits.max_rows, "rows")
        check_limit("data", width, limits.max_inputs, "inputs")
        check_limit("data", rows * width, limits.max_cells, "cells")
        if width == 0:
            raise InputError("data.learn.x: a row needs at least one value")
        self._check_rows("data.learn", self.learn)
        self._check_rows("data.test", self.test or Rows())
        self._check_columns()
        return self

    @property
    def width(self) -> int:
        """The number of input columns in the given rows."""
        first = next((rows.x[0] for rows in (self.learn, self.test) if rows and rows.x), None)
        return len(self.feature_names or [0, 0]) if first is None else len(first)

    def _check_rows(self, field: str, rows: Rows) -> None:
        if len(rows.x) != len(rows.y):
            raise InputError(f"{field}: x has {len(rows.x)} rows but y has {len(rows.y)} values")
        width = self.width
        if set(map(len, rows.x)) - {width}:
            row = next(index for index, values in enumerate(rows.x) if len(values) != width)
            raise InputError(f"{field}.x.{row}: expected {width} values, got {len(rows.x[row])}")
        if self.task == "classification":
            for label in set(rows.y):
                if label < 0 or label != int(label):
                    raise InputError(f"{field}.y: a class is a whole number from 0, got {label:g}")
                check_limit(f"{field}.y", int(label) + 1, settings().max_classes, "classes")

    def _check_columns(self) -> None:
        width = self.width
        per_column: dict[str, tuple[Sized | None, int]] = {
            "feature_names": (self.feature_names, width),
            "scaling.low": (self.scaling.low if self.scaling else None, width),
            "scaling.high": (self.scaling.high if self.scaling else None, width),
            "bounds": (self.bounds, width + (self.task == "regression")),
        }
        for field, (values, expected) in per_column.items():
            if values is not None and len(values) != expected:
                raise InputError(f"data.{field}: expected {expected} entries, got {len(values)}")
        if any(low >= high for low, high in self.bounds or []):
            raise InputError("data.bounds: each range must run from low to high")
        if self.image and self.image[0] * self.image[1] != width:
            raise InputError(f"data.image: width times height must be {width}, the number of inputs")
