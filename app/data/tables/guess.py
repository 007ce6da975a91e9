"""What a table is most likely for: which column to predict, as classes or numbers, and from which others."""

import re
from typing import Literal

import numpy as np

from app.data.tables.columns import FEW_VALUES, Column
from app.data.tables.table import Table
from app.errors import InputError

Task = Literal["classification", "regression"]

_TARGET_NAMES = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"target|label|class|klasse|classe|clase",
        r"species|outcome|diagnosis|survived|result|variety|quality",
    )
]
_LEFT_OUT = {
    "id": "an ID",
    "constant": "always the same",
    "empty": "empty",
    "date": "dates",
    "text": "too many different words",
}


def reason_to_leave_out(column: Column) -> str | None:
    if column.kind in _LEFT_OUT:
        return _LEFT_OUT[column.kind]
    if {label.lower() for label in column.labels or []} in ({"train", "test"}, {"training", "test"}):
        return "an earlier split"
    return "mostly missing" if column.present.mean() < 0.5 and not column.fault else None


def guess_target(table: Table, inputs: list[Column]) -> Column:
    free = [column for column in table.columns if column not in inputs] or table.columns
    varied = [column for column in free if column.kind not in ("empty", "constant")]
    usable = [column for column in varied if not reason_to_leave_out(column)] or varied
    if not usable:
        raise InputError(
            f"line {table.lines[0]}: every row is the same as this one, so there is nothing to learn"
        )
    for pattern in _TARGET_NAMES:
        for column in reversed(free):
            if pattern.fullmatch(column.name):
                return column
    usable = [column for column in usable if not _holds_years(column)] or usable
    first, last = usable[0], usable[-1]
    classes = [column for column in usable if _holds_classes(column)]
    if classes and classes[0] is first and not _holds_classes(last) and len(usable) > 2:
        is_sorted = np.count_nonzero(np.diff(first.values[first.present])) < len(first.distinct)
        if is_sorted or len(classes) == 1:
            return first
    return last


def guess_task(target: Column) -> Task:
    return "classification" if target.labels is not None or _holds_classes(target) else "regression"


def guess_features(table: Table, target: Column) -> list[Column]:
    others = [column for column in table.columns if column is not target]
    # In a table of x = 1, 2, 3, ... and y, the count is the input.
    counts = [column for column in others if column.kind == "id" and column.labels is None]
    return [column for column in others if not reason_to_leave_out(column)] or counts[-1:]


def _holds_classes(column: Column) -> bool:
    count = len(column.distinct)
    if column.labels is not None or count == 2:
        return count <= FEW_VALUES
    return column.is_whole and count <= min(FEW_VALUES, max(3, column.present.sum() / 3))


def _holds_years(column: Column) -> bool:
    return (
        column.labels is None
        and column.is_whole
        and bool(np.all(abs(column.distinct - 2000) <= 100))
        and (len(column.distinct) <= FEW_VALUES or "year" in column.name.lower())
    )
