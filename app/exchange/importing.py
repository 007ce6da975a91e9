"""A table as an experiment, with a preview of how it was read."""

import csv
from typing import Annotated

import numpy as np
from pydantic import Field

from app.data.split import split_rows
from app.data.tables.columns import FEW_VALUES, Column, Kind
from app.data.tables.examples import Examples, make_examples
from app.data.tables.grid import counted, quoted
from app.data.tables.guess import guess_features, guess_target, guess_task, reason_to_leave_out
from app.data.tables.numbers import Mark
from app.data.tables.table import Table, read_table
from app.data.tables.text import Encoding
from app.errors import InputError
from app.experiment.data import Data, Rows, Task
from app.experiment.document import Experiment
from app.experiment.fields import Count, Model
from app.experiment.view import View

_TEST_SHARE = 0.25
_FEWEST_ROWS_TO_SPLIT = 20
_PREVIEW_VALUES = 6
_LONGEST_NAME = 200


class TableChoices(Model):
    """Whatever is not chosen is guessed. Columns go by name, or by number from 1."""

    target: str | None = Field(None, description="The column to predict.")
    features: str | None = Field(None, description="The input columns, separated by commas.")
    task: Task | None = None
    test_share: Annotated[float, Field(ge=0, le=0.95)] | None = None
    seed: Count = Field(0, description="Decides which rows are for testing.")
    sheet: str | None = Field(None, description="A workbook's sheet, by name.")
    header: bool | None = Field(None, description="Whether the table starts with a row of names.")
    decimal: Mark | None = Field(None, description="The decimal mark, for values such as 1,234.")
    encoding: Encoding | None = None


class ImportedTable(Model):
    experiment: Experiment
    notes: list[str]


class ColumnPreview(Model):
    name: str
    kind: Kind
    examples: list[str] = Field(description="The first different values, as they were understood.")
    missing: int
    distinct: int
    left_out: str | None = Field(description="Why it is not an input unless it is asked for.")


class TablePreview(Model):
    """Columns are numbered from 1."""

    rows: int
    columns: list[ColumnPreview]
    target: int
    features: list[int]
    task: Task
    test_share: float
    header: bool
    sheet: str | None
    sheets: list[str]
    notes: list[str]
    outcome: str | None = Field(description="What these choices give, in a sentence.")
    problem: str | None = Field(description="Why these choices give no experiment.")


def import_table(content: bytes, choices: TableChoices) -> ImportedTable:
    plan = _Plan(content, choices)
    examples = plan.examples()
    learn, test = (
        Rows(x=examples.x[rows].tolist(), y=examples.y[rows].tolist()) for rows in plan.split(examples)
    )
    data = Data(
        task=plan.task,
        count=len(examples.y),
        test_share=plan.test_share,
        seed=choices.seed,
        learn=learn,
        test=test,
        feature_names=[_shortened(name) for name in examples.feature_names],
        class_names=examples.class_names and [_shortened(name) for name in examples.class_names],
        target_name=_shortened(plan.target.title),
    )
    notes = [*plan.table.notes, *plan.left_out(), *examples.notes, plan.outcome(examples)]
    return ImportedTable(experiment=Experiment(data=data, view=View(axes=_best_axes(examples))), notes=notes)


def preview_table(content: bytes, choices: TableChoices) -> TablePreview:
    """A fault in a column is part of the preview, since another choice of columns may avoid it."""
    plan = _Plan(content, choices)
    table, notes, outcome, problem = plan.table, plan.table.notes, None, None
    try:
        examples = plan.examples()
        notes, outcome = notes + examples.notes, plan.outcome(examples)
    except InputError as error:
        problem = str(error)
    return TablePreview(
        rows=len(table.lines),
        columns=[_preview(column) for column in table.columns],
        target=plan.target.number,
        features=[column.number for column in plan.features],
        task=plan.task,
        test_share=plan.test_share,
        header=table.has_header,
        sheet=table.sheet,
        sheets=table.sheets,
        notes=notes,
        outcome=outcome,
        problem=problem,
    )


class _Plan:
    """A table, with every choice made."""

    def __init__(self, content: bytes, choices: TableChoices) -> None:
        self.choices = choices
        self.table = table = read_table(
            content, choices.sheet, choices.header, choices.decimal, choices.encoding
        )
        wanted = _listed(table, choices.features or "")
        self.target = table.find(choices.target, "target") if choices.target else guess_target(table, wanted)
        self.features = wanted if choices.features else guess_features(table, self.target)
        self.task = choices.task or guess_task(self.target)
        usual_share = _TEST_SHARE if len(table.lines) >= _FEWEST_ROWS_TO_SPLIT else 0.0
        self.test_share = usual_share if choices.test_share is None else choices.test_share

    def examples(self) -> Examples:
        return make_examples(self.table, self.target, self.features, self.task)

    def split(self, examples: Examples) -> tuple[np.ndarray, np.ndarray]:
        return split_rows(examples.y, self.test_share, self.choices.seed, self.task == "classification")

    def left_out(self) -> list[str]:
        unused = [column for column in self.table.columns if column not in (self.target, *self.features)]
        reasons = [f"{quoted(column.title)} ({reason_to_leave_out(column)})" for column in unused]
        return [f"Left out {', '.join(reasons)}."] if reasons and not self.choices.features else []

    def outcome(self, examples: Examples) -> str:
        learn, test = self.split(examples)
        what = f"{len(examples.class_names)} classes" if examples.class_names else "a number"
        inputs = counted(len(examples.feature_names), "input")
        return (
            f"Predicts {quoted(self.target.title)} ({what}) from {inputs}, "
            f"with {counted(len(learn), 'row')} for training and {len(test):,} for testing."
        )


def _listed(table: Table, features: str) -> list[Column]:
    """A name with a comma in it goes in double quotes."""
    try:
        names = next(csv.reader([features], skipinitialspace=True))
    except csv.Error as error:
        raise InputError("features: expected names or numbers, separated by commas") from error
    return list(dict.fromkeys(table.find(name, "features") for name in dict.fromkeys(names) if name.strip()))


def _preview(column: Column) -> ColumnPreview:
    firsts = dict.fromkeys(column.values[column.present].tolist())
    return ColumnPreview(
        name=_shortened(column.title),
        kind=column.kind,
        examples=[_shortened(column.label(value)) for value in list(firsts)[:_PREVIEW_VALUES]],
        missing=int((~column.present).sum()),
        distinct=len(column.distinct),
        left_out=reason_to_leave_out(column),
    )


def _best_axes(examples: Examples) -> tuple[int, int]:
    """Measurements spread out on a plot, where 0/1 inputs pile up in its corners."""
    sample = examples.x[:: max(1, len(examples.x) // 500)]
    spread = [len(np.unique(values)) for values in sample.T]
    if len(spread) <= 2:
        return 0, 1
    first, second = sorted(sorted(range(len(spread)), key=lambda at: -min(spread[at], FEW_VALUES))[:2])
    return first, second


def _shortened(name: str) -> str:
    """The end is kept too, since that is where the inputs of one text column differ."""
    half = _LONGEST_NAME // 2
    return name if len(name) <= _LONGEST_NAME else f"{name[:half]}…{name[1 - half :]}"
