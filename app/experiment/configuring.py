"""Changing settings by their dotted names, along with whatever else then has to change."""

from typing import Any

import numpy as np
from pydantic import BaseModel

from app.data.presets import PRESETS
from app.errors import InputError
from app.experiment.data import Data, Rows
from app.experiment.dataset import Dataset, as_arrays, split
from app.experiment.document import Experiment
from app.experiment.inputs import derived_fits
from app.experiment.refitting import refit
from app.experiment.run import Run

# Other data altogether: nothing learned from the old applies.
_NEW_PROBLEM = {"data", "data.preset", "data.task", "data.columns"}
_REDRAWS_POINTS = {"data.count", "data.noise", "data.seed"}
_REDRAWS_WEIGHTS = {"seed", "network.init", "network.init_bias"}
_SETS_WEIGHTS = {"network", "network.weights"}
_MADE_BY_PRESET = (
    "learn",
    "test",
    "feature_names",
    "class_names",
    "target_name",
    "scaling",
    "bounds",
    "image",
)


def with_changes(experiment: Experiment, changes: dict[str, Any]) -> Experiment:
    """Set fields by dotted name and validate. Sections that do not change are neither copied nor checked."""
    fields = dict(experiment)
    for name, value in (_implied(experiment, changes) | changes).items():
        *parents, last = name.split(".")
        section = fields
        for parent in parents:
            if not isinstance(section.get(parent), BaseModel | dict):
                raise InputError(f"{name[:80]}: unknown field")
            section[parent] = dict(section[parent])
            section = section[parent]
        section[last] = value
    return Experiment.model_validate(fields)


def configure(run: Run, changes: dict[str, Any]) -> Run:
    before = run.snapshot()
    wanted, names = with_changes(before, changes), changes.keys()
    dataset = run.dataset if wanted.data is before.data else Dataset(_resplit(wanted.data, changes))
    if names & _SETS_WEIGHTS:
        return Run(with_changes(wanted, {"progress.optimizer_memory": {}}), dataset)
    other_rows = dataset.data.width != before.data.width or dataset.data.task != before.data.task
    if names & _NEW_PROBLEM or other_rows:
        return Run(with_changes(wanted, _suited_to(dataset.data, wanted, changes)), dataset)
    if names & _REDRAWS_WEIGHTS:
        return Run(with_changes(wanted, {"network.weights": None}), dataset)
    return refit(run, wanted, dataset)


def _implied(experiment: Experiment, changes: dict[str, Any]) -> dict[str, Any]:
    """What follows from the changes, unless they say otherwise."""
    names, network, implied = changes.keys(), experiment.network, dict[str, Any]()
    if changes.get("training.optimizer", experiment.training.optimizer) != experiment.training.optimizer:
        implied["training.learning_rate"] = None
    hidden = changes.get("network.hidden")
    if isinstance(hidden, list) and not isinstance(network.activation, str):
        per_layer = network.activation or ["sigmoid"]
        implied["network.activation"] = (per_layer + per_layer[-1:] * len(hidden))[: len(hidden)]
    if "data.scale" in names:
        implied["data.scaling"] = None
    preset = PRESETS.get(experiment.data.preset or "")
    if "data" in names or "data.learn" in names:
        return implied
    if names & {"data.preset", "data.task"} or (preset and "data.columns" in names):
        implied |= {f"data.{field}": None for field in _MADE_BY_PRESET}
        if "data.preset" in names:
            implied |= {"data.columns": None, "data.task": "classification"}
        elif "data.task" in names:
            implied |= {"data.columns": None, "data.preset": None}
    elif names & _REDRAWS_POINTS and preset and preset.sized:
        implied |= {"data.learn": None, "data.test": None, "data.class_names": None}
    return implied


def _resplit(data: Data, changes: dict[str, Any]) -> Data:
    """A new test share or data seed deals out the same rows again, those added by hand included."""
    if data.learn is None or not changes.keys() & {"data.test_share", "data.seed"} or "data.learn" in changes:
        return data
    (learn_x, learn_y), (test_x, test_y) = (
        as_arrays(rows or Rows(), data.width) for rows in (data.learn, data.test)
    )
    return data.model_copy(
        update=split(data, np.vstack([learn_x, test_x]), np.concatenate([learn_y, test_y]))
    )


def _suited_to(data: Data, experiment: Experiment, changes: dict[str, Any]) -> dict[str, Any]:
    """Fresh weights, and defaults in place of settings that make no sense for the new data."""
    network, training = experiment.network, experiment.training
    derived = [name for name in network.derived if derived_fits(name, data.width)]
    keeps_ignored = bool(derived) and max(network.ignored, default=0) < data.width
    suited: dict[str, Any] = {
        "network.weights": None,
        "network.muted": [],
        "network.frozen": [],
        "network.derived": derived,
        "network.ignored": network.ignored if keeps_ignored else [],
        "view.axes": (0, 1),
        "view.slice": None,
    }
    if data.task == "regression":
        suited["network.output"] = "auto"
        if training.loss in ("cross_entropy", "kl", "exponential"):
            suited["training.loss"] = "mse"
        if training.optimizer == "perceptron":
            suited["training.optimizer"] = "adam"
    elif network.output == "linear":
        suited["network.output"] = "auto"
    return {name: value for name, value in suited.items() if name not in changes}
