"""Everything that can be made of a run and taken away."""

from time import monotonic

import numpy as np

from app.errors import InputError, check_limit
from app.exchange.blueprint import blueprint, target_name
from app.exchange.formats import Format
from app.exchange.scripts import write_script
from app.exchange.spreadsheet import Cell, write_csv
from app.experiment.report import check_trainable
from app.experiment.run import Run
from app.settings import settings
from app.work import Work, within


def export(run: Run, format: Format, epochs: int, seconds: float) -> Work[bytes]:
    """A document holds no past errors, so `history` trains for `epochs` more, in at most `seconds`."""
    match format:
        case "experiment":
            return run.snapshot().model_dump_json().encode()
        case "numpy" | "pytorch":
            return write_script(blueprint(run), format)
        case "onnx":
            from app.exchange.onnx_model import write_onnx  # Late, since it is slow to load.

            return write_onnx(blueprint(run))
        case "points" | "predictions":
            return (yield from _rows_csv(run, with_answers=format == "predictions"))
        case "history":
            return (yield from _history_csv(run, epochs, monotonic() + seconds))


def _rows_csv(run: Run, with_answers: bool) -> Work[bytes]:
    data = run.experiment.data
    classes = data.class_names if data.task == "classification" else None
    header = ["set", *(data.feature_names or []), target_name(data)]
    table: list[list[Cell]] = [
        [name, *x, classes[int(y)] if classes else y]
        for name, rows in (("training", data.learn), ("test", data.test))
        if rows
        for x, y in zip(rows.x, rows.y, strict=True)
    ]
    if with_answers:
        outputs = yield from run.predict([x for rows in (data.learn, data.test) if rows for x in rows.x])
        answers: list[list[Cell]] = outputs.tolist()
        header.append("predicted")
        if classes:
            judge = run.problem.judge
            refused = judge.refuses(outputs.T) if judge.refusal else np.zeros(len(outputs), dtype=bool)
            for answer, given, declines in zip(answers, judge.decide(outputs.T), refused, strict=True):
                answer.insert(0, None if declines else classes[given])
            header += [f"output for {name}" for name in classes[-outputs.shape[1] :]]
        table = [row + answer for row, answer in zip(table, answers, strict=True)]
    yield
    return write_csv(header, table)


def _history_csv(run: Run, epochs: int, deadline: float) -> Work[bytes]:
    check_limit("epochs", epochs, settings().max_rows, "rows of history")
    check_trainable(run, epochs, None)
    rows: list[list[Cell]] = []
    stopped = None
    while True:
        now = yield from run.measure()
        errors = [score.error if score else None for score in (now.learn, now.test)]
        rows.append([run.epoch, run.iteration, *errors])
        if stopped or len(rows) > epochs:
            return write_csv(["epoch", "iteration", "training error", "test error"], rows)
        stopped = yield from within(run.train(run.updates_for(1)), lambda: monotonic() > deadline, "time")
        if stopped == "time":
            raise InputError(f"epochs: only {len(rows) - 1:,} fit in the time limit of one call")
