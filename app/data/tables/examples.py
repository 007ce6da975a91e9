"""Chosen columns as rows of numbers that a network can learn from."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from app.data.tables.columns import Column
from app.data.tables.grid import counted, quoted
from app.data.tables.guess import Task
from app.data.tables.table import Table
from app.errors import InputError, check_limit
from app.settings import settings


@dataclass
class Examples:
    x: NDArray[np.float64]  # [rows, inputs]
    y: NDArray[np.float64]  # [rows]
    feature_names: list[str]
    class_names: list[str] | None
    notes: list[str]


def make_examples(table: Table, target: Column, features: list[Column], task: Task) -> Examples:
    used = [*features, target]
    _check_choice(target, features, task)
    kept = np.logical_and.reduce([column.present for column in used])
    if not kept.any():
        emptiest = min(used, key=lambda column: int(column.present.sum()))
        raise InputError(
            f"table: every row lacks a value that is used, most of all in {quoted(emptiest.title)}"
        )
    notes = [note for column in used for note in column.notes]
    if not kept.all():
        notes.append(_dropped(table, used, kept))

    inputs = [(column, value) for column in features for value in _input_values(column, kept)]
    check_limit("features", len(inputs), settings().max_inputs, "inputs, with one for each word in a column,")
    check_limit("features", len(inputs) * int(kept.sum()), settings().max_cells, "cells")
    x = np.column_stack(
        [column.values[kept] if value is None else column.values[kept] == value for column, value in inputs]
    ).astype(float)
    names = [
        column.title if value is None else f"{column.title}: {column.label(value)}"
        for column, value in inputs
    ]
    if task == "regression":
        return Examples(x, target.values[kept], names, None, notes)

    classes, y = np.unique(target.values[kept], return_inverse=True)
    check_limit(f"target {quoted(target.title)}", len(classes), settings().max_classes, "classes")
    if len(classes) < 2:
        raise InputError(f"target: every usable row has the class {quoted(target.label(classes[0]))}")
    return Examples(x, y.astype(float), names, [target.label(value) for value in classes], notes)


def _check_choice(target: Column, features: list[Column], task: Task) -> None:
    for column in (*features, target):
        if column.fault:
            raise InputError(column.fault)
    if target.kind == "empty":
        raise InputError(f"target: the column {quoted(target.title)} has no values")
    if not features:
        raise InputError(f"features: there is no column to predict {quoted(target.title)} from")
    if any(column is target for column in features):
        raise InputError(f"features: {quoted(target.title)} is the target, so it cannot be an input too")
    if task == "regression" and target.labels:
        raise InputError(
            f"task: {quoted(target.title)} holds words such as {quoted(target.labels[-1])}, "
            "so it can only be predicted as classes"
        )


def _input_values(column: Column, kept: NDArray[np.bool_]) -> list[float | None]:
    """The word that each of the column's 0/1 inputs stands for, or None for the number itself."""
    if column.labels is None:
        return [None]
    values: list[float | None] = [*np.unique(column.values[kept]).tolist()]
    return values[1:] if len(values) == 2 else values


def _dropped(table: Table, used: list[Column], kept: NDArray[np.bool_]) -> str:
    gaps = sorted(((int((~column.present).sum()), column.title) for column in used), key=lambda gap: -gap[0])
    where = [f"{count:,} in {quoted(title)}" for count, title in gaps if count]
    more = ", and more" if len(where) > 3 else ""
    return (
        f"Dropped {int((~kept).sum()):,} of {counted(len(kept), 'row')} for missing values, "
        f"the first on line {table.lines[int(kept.argmin())]}: {', '.join(where[:3])}{more}."
    )
