"""Short ways to make, train and edit runs."""

from pydantic import TypeAdapter

from app.experiment.document import Experiment
from app.experiment.editing import apply_edit
from app.experiment.edits import Edit
from app.experiment.report import train_and_report
from app.experiment.run import Run
from app.experiment.training import Until
from app.work import finish

_EDIT = TypeAdapter(Edit)


def trained(epochs=0, **sections):
    run = Run(Experiment(**sections))
    finish(run.train(run.updates_for(epochs)))
    return run


def reported(epochs=0, until=None, **sections):
    return finish(train_and_report(Experiment(**sections), epochs, until and Until(**until)))


def edited(run, type, **fields):
    return finish(apply_edit(run, _EDIT.validate_python({"type": type, **fields})))


def configured(run, changes):
    return edited(run, "configure", changes=changes)


def outputs(run):
    return finish(run.predict(run.experiment.data.learn.x))


def measured(run):
    return finish(run.measure())
