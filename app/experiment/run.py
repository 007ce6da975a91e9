"""An experiment brought to life: the one way to train, for sockets, the API, the command and comparisons."""

from collections import deque
from functools import cached_property

import numpy as np

from app.arrays import Array
from app.errors import InputError
from app.experiment.dataset import Dataset
from app.experiment.document import Experiment, Progress
from app.experiment.fields import Weights
from app.experiment.inputs import compute_inputs
from app.experiment.layout import Layout
from app.experiment.mark import Mark
from app.experiment.measurement import Measurement, score
from app.experiment.network import Network
from app.experiment.problem import Problem
from app.experiment.results import Score, Stopped
from app.experiment.review import Review
from app.experiment.training import Until
from app.nn.evaluation import Differentiator, Evaluator
from app.nn.examples import Examples
from app.nn.measures import Tally
from app.nn.neighbours import judge_neighbours
from app.nn.shape import flatten
from app.nn.surgery import resized_output
from app.nn.trainer import Position, Trainer, memory_names
from app.nn.usefulness import Activity, importance
from app.work import Work

_SWARM_MEMBERS, _SWARM_WEIGHTS = 15, 2000
_SHAKES_KEPT = 1000


class Run:
    """Its settings never change: an edit makes a new run. Raises `InputError` for an unusable experiment."""

    def __init__(self, experiment: Experiment, dataset: Dataset | None = None) -> None:
        """A given `dataset` stands in for `experiment.data`."""
        self.dataset = dataset or Dataset(experiment.data)
        self.problem = problem = Problem(experiment, self.dataset)
        self.shape = problem.shape
        network = _with_weights(problem)
        progress = Progress() if experiment.network.weights is None else experiment.progress
        self.experiment = experiment.model_copy(
            update={"data": self.dataset.data, "network": network, "progress": progress}
        )
        self._memory_names = memory_names(problem.recipe)
        state = np.zeros((1 + len(self._memory_names), self.shape.weight_count))
        state[0] = _flat(network.weights or [])
        memory = [progress.optimizer_memory.get(name, []) for name in self._memory_names]
        # Memory left by another optimiser, or for another shape, is of no use.
        remembers = all(len(values) == self.shape.weight_count for values in memory)
        if remembers and memory:
            state[1:] = memory
        steps = progress.optimizer_steps if remembers else 0
        position = Position(progress.epoch, progress.iteration, progress.row, steps)
        self.trainer = Trainer(self.shape, problem.learn, problem.recipe, state, position)
        self.weights = self.trainer.weights
        self._evaluator = Evaluator(self.shape, self.weights)
        self.shakes: deque[int] = deque(maxlen=_SHAKES_KEPT)
        self.review = Review(problem, self.trainer, progress, self.shakes)

    @property
    def epoch(self) -> int:
        return self.trainer.position.epoch

    @property
    def iteration(self) -> int:
        return self.trainer.position.iteration

    @property
    def epoch_position(self) -> float:
        return self.epoch + self.trainer.position.row / max(1, len(self.problem.learn))

    @property
    def updates_left_in_epoch(self) -> int:
        return self.trainer.updates_left_in_epoch

    def updates_for(self, epochs: int) -> int:
        """How many updates take the epoch counter this much further."""
        return self.updates_left_in_epoch + (epochs - 1) * self.trainer.updates_per_epoch if epochs else 0

    @cached_property
    def layout(self) -> Layout:
        return Layout(
            sizes=list(self.shape.sizes),
            activations=list(self.shape.activations),
            inputs=self.problem.inputs,
            column_means=self.dataset.column_means,
            updates_per_epoch=self.trainer.updates_per_epoch,
        )

    def train(self, updates: int, until: Until | None = None) -> Work[Stopped | None]:
        """Returns why it stopped early, if it did. Without learn rows nothing happens."""
        trainer, review = self.trainer, self.review
        reviews = review.is_needed(until)
        if review.due and (stopped := (yield from review.after_epoch(until))):
            return stopped
        while updates > 0 and len(self.problem.learn):
            updates -= yield from trainer.advance(updates)
            if trainer.undo_divergence() is not None:
                return "diverged"
            if reviews and trainer.position.row == 0 and (stopped := (yield from review.after_epoch(until))):
                return stopped
            yield
        return None

    def measure(self) -> Work[Measurement]:
        problem, activity = self.problem, Activity(self.problem.neuron_facts)
        learn = yield from self._evaluator.tally(problem.learn, problem.judge, activity.add)
        test = yield from self._evaluator.tally(problem.test, problem.judge)
        validation = yield from self._evaluator.tally(problem.validation, problem.judge)
        return Measurement(learn, test, validation, activity.usefulness(self.weights))

    def tally(self, examples: Examples) -> Work[Tally]:
        return self._evaluator.tally(examples, self.problem.judge)

    def knear(self) -> Work[Score | None]:
        if not len(self.problem.test) or not len(self.problem.learn):
            return None
        neighbour_y = yield from self.dataset.neighbour_y()
        return score(judge_neighbours(self.problem.judge, neighbour_y, self.problem.test.targets.T))

    def importance(self) -> Work[list[list[float]]]:
        return importance(self.shape, self.weights, self.problem.learn, self.problem.judge)

    def predict(self, x: Array | list[list[float]]) -> Work[Array]:
        """[rows, outputs] for rows in the user's units. A regression output is in those units too."""
        rows = np.array(x, dtype=float).reshape(len(x), self.dataset.data.width)
        inputs = compute_inputs(self.problem.inputs, self.dataset.scale_x(rows))
        outputs = np.empty((len(rows), self.shape.sizes[-1]))
        for network, chunk in self._evaluator.passes(Examples(inputs, outputs)):
            chunk[...] = network.outputs[-1]
            yield
        if self.dataset.classes:
            return outputs
        return self.dataset.scaling.target_low + outputs * self.dataset.target_unit

    def loss_at(self, weights: Array) -> Work[Array]:
        """The loss over the learn rows for each of [networks, weights]."""
        losses, networks = [np.empty(0)], self.shape.networks_at_once(len(self.problem.learn))
        for begin in range(0, len(weights), networks):
            evaluator = Evaluator(self.shape, np.ascontiguousarray(weights[begin : begin + networks], float))
            losses.append((yield from evaluator.loss(self.problem.learn, self.problem.judge.loss)))
        return np.concatenate(losses)

    def gradient(self) -> Work[Array]:
        """∂loss/∂w over the learn rows: it points uphill."""
        differentiator = Differentiator(self.shape, self.weights.copy(), self.problem.judge.loss)
        yield from differentiator.sum_over(self.problem.learn)
        return differentiator.gradient / -max(1, len(self.problem.learn))

    def swarm(self) -> Array | None:
        """The runners-up of an evolving population, as many as a frame has room for."""
        if self.experiment.training.optimizer != "genetic" or not self.trainer.position.steps:
            return None
        others = self.trainer.state[2:]
        count = min(len(others), _SWARM_MEMBERS, _SWARM_WEIGHTS // self.shape.weight_count)
        return others[np.linspace(0, len(others) - 1, count).astype(int)] if count else None

    def mark(self) -> Mark:
        epoch, iteration, row, steps = self.trainer.position
        progress = Progress(
            epoch=epoch,
            iteration=iteration,
            row=row,
            review_due=self.review.due,
            optimizer_steps=steps,
            revive=self.review.revive_state,
            early_stopping=self.review.best_validated,
        )
        network = self.experiment.network.model_copy(update={"weights": None})
        return Mark(
            self.experiment.seed,
            network,
            progress,
            self._memory_names,
            self.trainer.state.copy(),
            self.shape,
            self.epoch_position,
        )

    def snapshot(self) -> Experiment:
        """The experiment with today's weights and progress, from which the run continues exactly."""
        return self.experiment.model_copy(update=self.mark().fields())

    def at(self, mark: Mark) -> Run:
        """The run as it was at the mark, on today's data and with today's training settings."""
        return self.restored(**mark.fields())

    def restored(self, seed: int, network: Network, progress: Progress) -> Run:
        """This run with an earlier network, whose output layer is made to fit today's classes."""
        earlier = self.experiment.model_copy(update={"seed": seed, "network": network, "progress": progress})
        problem, weights = Problem(earlier, self.dataset), network.weights
        outputs = problem.shape.sizes[-1]
        if weights and weights[-1] and len(weights[-1]) != outputs and len(set(map(len, weights[-1]))) == 1:
            last = resized_output(np.array(weights[-1]), outputs, network.output, network.bias).tolist()
            network = network.model_copy(update={"weights": [*weights[:-1], last]})
        return Run(earlier.model_copy(update={"network": network}), self.dataset)


def _flat(weights: Weights) -> Array:
    return flatten([np.array(layer, dtype=float) for layer in weights])


def _with_weights(problem: Problem) -> Network:
    network = problem.experiment.network
    weights, start = network.weights, network.start_weights
    if weights is None:
        weights = start = problem.shape.nested(problem.fresh_weights())
    elif misfit := problem.misfit(weights):
        raise InputError(f"network.weights{misfit}")
    elif problem.experiment.progress.iteration == 0:
        start = weights  # This run has yet to begin, so it begins here.
    elif start is None or problem.misfit(start):
        start = problem.shape.nested(problem.fresh_weights())
    return network.model_copy(update={"weights": weights, "start_weights": start})
