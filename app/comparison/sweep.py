"""Training one experiment with every combination of some settings."""

import json
from collections.abc import Callable
from itertools import product
from math import ceil, inf
from time import perf_counter
from typing import Any

import numpy as np
from pydantic import ValidationError

from app.arrays import pack_floats
from app.comparison.judging import check_total, default_goal, entrant, footprint, outcome, standing
from app.comparison.requests import CompareRequest
from app.comparison.results import Comparison, Contesting, RunStanding, Update
from app.errors import InputError, explain
from app.experiment.configuring import with_changes
from app.experiment.dataset import Dataset
from app.experiment.document import Experiment
from app.experiment.problem import Problem
from app.experiment.report import check_trainable
from app.experiment.results import Stopped
from app.experiment.run import Run
from app.experiment.stack import Stack, stack_up
from app.work import Work, within

_CURVE_POINTS = 48
_LONGEST_ROUND = 100
_SECONDS_BETWEEN_PICTURES = 0.08
_DRAWS_WEIGHTS = {"seed", "network.init", "network.init_bias"}


def sweep(request: CompareRequest, out_of_time: Callable[[], bool], live: bool) -> Contesting:
    """With `live`, it measures along the way and yields updates."""
    dataset = Dataset(request.experiment.data)
    base = Run(request.experiment, dataset)
    check_trainable(base, request.epochs, request.until)
    combinations = [
        dict(zip(request.vary, values, strict=True)) for values in product(*request.vary.values())
    ]
    runs = yield from _enter(request, dataset, combinations)
    stacks = stack_up(runs, request.until)
    goal = request.goal
    if goal is None:
        goal = yield from default_goal(dataset, len(base.problem.test) or len(base.problem.learn))

    done, pictured_at, timed_out = 0, -inf, False
    for checkpoint in _checkpoints(request.epochs) if live else [request.epochs]:
        if live:
            pictured = perf_counter() - pictured_at > _SECONDS_BETWEEN_PICTURES
            pictured_at = perf_counter() if pictured else pictured_at
            yield Update(
                done=done / max(1, request.epochs),
                experiment=None if done else base.experiment,
                goal=goal,
                entrants=[] if done else list(map(entrant, runs, combinations, strict=True)),
                standings=dict(enumerate((yield from _standings(runs, stacks, None, goal)))),
                weights={at: pack_floats(run.weights) for at, run in enumerate(runs) if pictured},
            )
        timed_out = yield from within(_train(stacks, checkpoint - done), out_of_time, True)
        done = checkpoint
        if timed_out or not _any_training(stacks):
            break
    last = yield from _standings(runs, stacks, "time" if timed_out else "epochs", goal)
    outcomes = list(map(outcome, runs, combinations, last, strict=True))
    return Comparison(
        experiment=base.experiment, goal=goal, runs=outcomes, stopped="time" if timed_out else "done"
    )


def member(experiment: Experiment, dataset: Dataset, values: dict[str, Any]) -> Run:
    """The experiment with these values. Its weights, if it has any, stay wherever they still fit."""
    changes = dict(values)
    if "learning_rate" in experiment.training.model_fields_set:
        changes.setdefault("training.learning_rate", experiment.training.learning_rate)
    if "network.hidden" in values:
        changes = {"network.muted": [], "network.frozen": [], **changes}
    try:
        varied = with_changes(experiment, changes)
        weights = None if values.keys() & _DRAWS_WEIGHTS else varied.network.weights
        if weights and not varied.network.bias:
            weights = [[[0.0, *neuron[1:]] for neuron in layer] for layer in weights]
        if weights and Problem(varied, dataset).misfit(weights):
            weights = None
        network = varied.network.model_copy(update={"weights": weights})
        return Run(varied.model_copy(update={"network": network}), dataset)
    except (InputError, ValidationError) as error:
        shown = ", ".join(f"{name} = {json.dumps(value)[:40]}" for name, value in values.items())
        raise InputError(f"with {shown}: {explain(error)}") from None


def _enter(request: CompareRequest, dataset: Dataset, combinations: list[dict[str, Any]]) -> Work[list[Run]]:
    runs: list[Run] = []
    totals = np.zeros(2, dtype=np.int64)
    for values in combinations:
        runs.append(member(request.experiment, dataset, values))
        totals += footprint(runs[-1])
        # Only runs of different shapes differ in size, so others can be refused at the first.
        alike = not request.vary.keys() & {"network.hidden", "training.optimizer", "training.population"}
        check_total("vary", *(totals * (len(combinations) if alike else len(runs)) // len(runs)).tolist())
        yield
    return runs


def _checkpoints(epochs: int) -> list[int]:
    """Dense at first, where the curves are steep."""
    return sorted(
        {epochs, *(ceil(epochs * (point / _CURVE_POINTS) ** 2) for point in range(1, _CURVE_POINTS))}
    )


def _train(stacks: list[Stack], epochs: int) -> Work[bool]:
    """In rounds, so that when time runs out all have come about as far."""
    done = 0
    while done < epochs and _any_training(stacks):
        stretch = min(epochs - done, max(1, done), _LONGEST_ROUND)
        for stack in stacks:
            yield from stack.train(stretch)
        done += stretch
    return False


def _any_training(stacks: list[Stack]) -> bool:
    return any(None in stack.stopped for stack in stacks)


def _standings(
    runs: list[Run], stacks: list[Stack], otherwise: Stopped | None, goal: float
) -> Work[list[RunStanding]]:
    stopped = {run: why for stack in stacks for run, why in zip(stack.runs, stack.stopped, strict=True)}
    standings = []
    for run in runs:
        standings.append((yield from standing(run, stopped[run] or otherwise, goal)))
    return standings
