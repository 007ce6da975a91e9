"""What counts as solved, and how a run is written up."""

from math import ceil
from typing import Any

from app.comparison.results import Entrant, Outcome, RunStanding
from app.errors import check_limit
from app.experiment.dataset import Dataset
from app.experiment.measurement import score
from app.experiment.results import Stopped
from app.experiment.run import Run
from app.nn.measures import Tally
from app.settings import settings
from app.work import Work

# Even on clean data, a sound network gets the odd unseen point wrong.
_ALLOWED_MISS = 0.02
# All runs of a contest together may hold this many times what one run may.
_SIZE_FACTOR = 10


def default_goal(dataset: Dataset, rows: int) -> Work[float]:
    """It follows from the learn rows alone. `rows` is how many a run will be judged on."""
    floor = yield from dataset.noise_floor()
    if dataset.classes:
        return ceil(round(100 * (floor.excused_miss(max(1, rows)) + _ALLOWED_MISS), 6)) / 100
    return float(f"{floor.excused_rmse * abs(dataset.target_unit):.2g}")


def shortfall(run: Run, tally: Tally) -> float:
    """The figure that the goal is about. Declining to answer does not count as being right."""
    if tally.miss is None:
        return tally.rmse * abs(run.dataset.target_unit)
    return tally.miss + (tally.refused or 0)


def standing(run: Run, stopped: Stopped | None, goal: float) -> Work[RunStanding]:
    problem = run.problem
    learn, test = (yield from run.tally(problem.learn)), (yield from run.tally(problem.test))
    judged = test if test.rows else learn
    return RunStanding(
        epoch=run.epoch,
        stopped=stopped,
        learn=score(learn),
        test=score(test),
        validation=score((yield from run.tally(problem.validation))),
        solved=judged.rows > 0 and stopped != "diverged" and shortfall(run, judged) <= goal,
    )


def size(run: Run) -> int:
    shape = run.shape
    return shape.weight_count - (0 if run.experiment.network.bias else len(shape.neuron_starts))


def entrant(run: Run, values: dict[str, Any]) -> Entrant:
    experiment = run.experiment
    network = experiment.network.model_copy(update={"weights": None, "start_weights": None})
    return Entrant(
        values=values,
        size=size(run),
        network=network,
        training=experiment.training,
        seed=experiment.seed,
        layout=run.layout,
    )


def outcome(run: Run, values: dict[str, Any], last: RunStanding) -> Outcome:
    changes = {**run.mark().fields(), "training": run.experiment.training}
    return Outcome(**dict(last), values=values, shape=list(run.shape.sizes), size=size(run), changes=changes)


def check_total(field: str, weights: int, cells: int) -> None:
    limits = settings()
    check_limit(field, weights, _SIZE_FACTOR * limits.max_weights, "weights in all runs")
    check_limit(field, cells, _SIZE_FACTOR * limits.max_cells, "data cells in all runs")


def footprint(run: Run) -> tuple[int, int]:
    """Its weights, an evolving population's included, and its data cells."""
    training, problem = run.experiment.training, run.problem
    networks = training.population if training.optimizer == "genetic" else 1
    rows = len(problem.all_learn) + len(problem.test)
    return networks * run.shape.weight_count, rows * run.shape.sizes[0]
