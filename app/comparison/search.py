"""Finding the smallest network that does the job, judged on validation rows cut from the learn rows."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from app.arrays import Stream, pack_floats, random_stream
from app.comparison.judging import (
    check_total,
    default_goal,
    entrant,
    footprint,
    outcome,
    shortfall,
    size,
    standing,
)
from app.comparison.requests import SearchRequest
from app.comparison.results import Comparison, Contesting, RunStanding, Update
from app.comparison.shapes import Hidden, shapes_to_try
from app.comparison.sweep import member
from app.data.split import split_rows
from app.errors import InputError
from app.experiment.data import Rows
from app.experiment.dataset import Dataset
from app.experiment.measurement import score
from app.experiment.run import Run
from app.experiment.stack import stack_up
from app.work import Work, within

_FEWEST_ROWS = 10


@dataclass(frozen=True)
class _Trial:
    run: Run
    standing: RunStanding
    shortfall: float

    @property
    def values(self) -> dict[str, Any]:
        return {"network.hidden": self.run.experiment.network.hidden, "seed": self.run.experiment.seed}

    @property
    def rank(self) -> tuple[bool, int, float, float]:
        """Solved ones first, by size. Otherwise the lower error wins."""
        solved, error = (
            self.standing.solved,
            self.standing.validation.error if self.standing.validation else 0,
        )
        return not solved, size(self.run) if solved else 0, self.shortfall, error


def search(request: SearchRequest, out_of_time: Callable[[], bool], live: bool) -> Contesting:
    """With `live`, it yields an update after each shape."""
    base = Run(request.experiment)
    dataset = _without_test_rows(base.dataset, request.validation_share)
    _check_size(request, dataset)
    goal = request.goal
    if goal is None:
        goal = yield from default_goal(base.dataset, len(dataset.test.y))
    if live:
        yield Update(done=0, experiment=base.experiment, goal=goal, standings={})

    trials: list[_Trial] = []
    ranking: list[Hidden] = []
    planned = min(request.budget, request.shape_count)
    for hidden in shapes_to_try(request, ranking, random_stream(request.experiment.seed, Stream.SEARCH)):
        trial = yield from within(_try(request, dataset, hidden, goal), out_of_time, None)
        if trial is None:
            break
        trials.append(trial)
        ranking[:] = [
            tuple(each.run.shape.sizes[1:-1]) for each in sorted(trials, key=lambda each: each.rank)
        ]
        if live:
            yield Update(
                done=len(trials) / planned,
                goal=goal,
                entrants=[entrant(trial.run, trial.values)],
                standings={len(trials) - 1: trial.standing},
                weights={len(trials) - 1: pack_floats(trial.run.weights)},
            )

    runs = [outcome(trial.run, trial.values, trial.standing) for trial in trials]
    chosen = min(range(len(trials)), key=lambda at: trials[at].rank, default=None)
    if chosen is not None:
        tested = yield from trials[chosen].run.tally(
            Run(trials[chosen].run.snapshot(), base.dataset).problem.test
        )
        runs[chosen] = runs[chosen].model_copy(update={"test": score(tested)})
    stopped = "done" if len(trials) == planned else "time"
    return Comparison(experiment=base.experiment, goal=goal, runs=runs, chosen=chosen, stopped=stopped)


def _without_test_rows(dataset: Dataset, share: float) -> Dataset:
    """Validation rows take the place of the test rows, so that nothing in a search can see those."""
    data, learn = dataset.data, dataset.data.learn or Rows()
    parts = split_rows(learn.y, share, data.seed, bool(dataset.classes), Stream.VALIDATION)
    if len(learn.y) < _FEWEST_ROWS or not len(parts[1]):
        raise InputError(
            f"data.learn: a search sets some learn rows aside to judge by, and {len(learn.y)} are too few "
            f"for that. It needs at least {_FEWEST_ROWS}"
        )
    kept, aside = (
        Rows(x=[learn.x[at] for at in rows], y=[learn.y[at] for at in rows]) for rows in map(np.sort, parts)
    )
    return Dataset(data.model_copy(update={"learn": kept, "test": aside}))


def _check_size(request: SearchRequest, dataset: Dataset) -> None:
    """Held at once are the tries of one shape and the best of every other. Each may be the largest."""
    largest = member(
        request.experiment, dataset, _values(request, (request.max_neurons,) * request.max_layers, 0)
    )
    held = request.restarts + min(request.budget, request.shape_count)
    check_total("budget", *(held * part for part in footprint(largest)))


def _values(request: SearchRequest, hidden: Hidden, restart: int) -> dict[str, Any]:
    return {"network.hidden": list(hidden), "seed": (request.experiment.seed + restart) % 2**53}


def _try(request: SearchRequest, dataset: Dataset, hidden: Hidden, goal: float) -> Work[_Trial | None]:
    runs, trials = [], []
    for restart in range(request.restarts):
        runs.append(member(request.experiment, dataset, _values(request, hidden, restart)))
        yield
    for stack in stack_up(runs):
        yield from stack.train(request.epochs)
        for run, stopped in zip(stack.runs, stack.stopped, strict=True):
            now = yield from standing(run, stopped or "epochs", goal)
            now = now.model_copy(update={"validation": now.test, "test": None})
            trials.append(_Trial(run, now, shortfall(run, (yield from run.tally(run.problem.test)))))
    return min(trials, key=lambda trial: trial.rank)
