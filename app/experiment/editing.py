"""Applying an edit to a run. The result is a new run, so a refused edit changes nothing."""

from typing import assert_never

from app.errors import InputError
from app.experiment.configuring import configure
from app.experiment.data import Data, Rows
from app.experiment.dataset import Dataset, default_class_name
from app.experiment.document import Progress
from app.experiment.edits import (
    Configure,
    Edit,
    EditNeuron,
    EditPoints,
    Reset,
    Restore,
    RowChange,
    SetWeights,
)
from app.experiment.neuron_editing import edit_neuron, set_weights
from app.experiment.refitting import refit
from app.experiment.run import Run
from app.work import Work


def apply_edit(run: Run, edit: Edit) -> Work[Run]:
    match edit:
        case Configure():
            return configure(run, edit.changes)
        case EditPoints():
            return _edit_points(run, edit)
        case SetWeights():
            return set_weights(run, edit)
        case EditNeuron():
            return (yield from edit_neuron(run, edit))
        case Reset():
            network = run.experiment.network
            network = network.model_copy(update={"weights": network.start_weights})
            return Run(
                run.experiment.model_copy(update={"network": network, "progress": Progress()}), run.dataset
            )
        case Restore():
            return run.restored(edit.seed, edit.network, edit.progress)
        case _:
            assert_never(edit)


def _edit_points(run: Run, edit: EditPoints) -> Run:
    data = run.experiment.data
    learn, test = (
        _change("learn", data.learn or Rows(), edit.learn),
        _change("test", data.test or Rows(), edit.test),
    )
    names = data.class_names and list(data.class_names)
    # When the last point of an unnamed last class goes, so does its output neuron.
    highest = max([1, *learn.y, *test.y])
    while names and len(names) - 1 > highest and names[-1] == default_class_name(len(names) - 1):
        names.pop()
    changed = Data.model_validate(dict(data) | {"learn": learn, "test": test, "class_names": names})
    return refit(run, run.snapshot(), Dataset(changed))


def _change(part: str, rows: Rows, change: RowChange) -> Rows:
    removed, added = set(change.remove), change.add
    if max(removed, default=-1) >= len(rows.x):
        raise InputError(f"{part}.remove: there is no row {max(removed)} among {len(rows.x)}, counted from 0")
    if len(added.x) != len(added.y):
        raise InputError(f"{part}.add: x has {len(added.x)} rows but y has {len(added.y)} values")
    kept = [row for at, row in enumerate(zip(rows.x, rows.y, strict=True)) if at not in removed]
    total = len(kept) + len(added.x)
    places = list(range(len(kept), total)) if change.at is None else change.at
    if not len(set(places)) == len(places) == len(added.x) or max(places, default=-1) >= total:
        raise InputError(f"{part}.at: expected a different place below {total} for each added row")
    placed, others = dict(zip(places, zip(added.x, added.y, strict=True), strict=True)), iter(kept)
    merged = [placed.get(at) or next(others) for at in range(total)]
    return Rows.model_construct(x=[x for x, _ in merged], y=[y for _, y in merged])
