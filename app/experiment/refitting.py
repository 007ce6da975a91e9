"""Carrying what a run has learned over to changed settings or data."""

import numpy as np

from app.arrays import Stream
from app.experiment.dataset import Dataset
from app.experiment.document import Experiment, Progress
from app.experiment.network import Network
from app.experiment.problem import Problem
from app.experiment.run import Run
from app.nn.surgery import Surgery


def refit(run: Run, wanted: Experiment, dataset: Dataset) -> Run:
    """`wanted` is the run's snapshot with some settings changed. Its weights are made to fit them."""
    before, after = run.experiment.network, wanted.network
    # Marks on neurons follow them through surgery, and cannot be checked against a new shape until then.
    unmarked = wanted if before.hidden == after.hidden else _with(wanted, muted=[], frozen=[])
    problem = Problem(unmarked, dataset)
    same_inputs = _identities(problem) == _identities(run.problem)
    same_network = same_inputs and after.bias == before.bias and problem.shape.sizes == run.shape.sizes
    same_meaning = (
        problem.shape.activations == run.shape.activations and dataset.scaling == run.dataset.scaling
    )
    # A new class does not count: the hidden lines should not jump when its first point is clicked.
    draws_alike = same_meaning and same_inputs and (after.hidden, after.bias) == (before.hidden, before.bias)
    if not draws_alike and is_untouched(run):
        return Run(_with(unmarked, weights=None), dataset)
    if same_network:
        return Run(wanted.model_copy(update={"progress": _progress(run, wanted, dataset)}), dataset)

    start = problem.start(Stream.SURGERY, run.iteration, run.shape.weight_count)
    surgery = Surgery(run.shape, run.weights, set(before.frozen), run.problem.sample, start)
    if not after.bias:
        for layer in surgery.layers:
            layer.weights[:, 0] = 0
    old = _identities(run.problem)
    surgery.replace_inputs(
        problem.sample, [old.index(each) if each in old else None for each in _identities(problem)]
    )
    _reshape(surgery, after)
    if problem.shape.sizes[-1] != run.shape.sizes[-1]:
        surgery.resize_output(problem.shape.sizes[-1], after.output)
    return operated(wanted, surgery, dataset)


def operated(experiment: Experiment, surgery: Surgery, dataset: Dataset) -> Run:
    """A run of the network as surgery has left it. Only the counters of its progress still apply."""
    layers, before = surgery.layers, experiment.network
    activations = [layer.activation for layer in layers[:-1]]
    # One name stays one name, and so is still there for the next layer after the last has gone.
    keeps_name = isinstance(before.activation, str) and set(activations) <= {before.activation}
    network = dict(before) | {
        "hidden": [len(layer.weights) for layer in layers[:-1]],
        "activation": before.activation if keeps_name else activations,
        "weights": [layer.weights.tolist() for layer in layers],
        "muted": [(at, neuron) for at, layer in enumerate(layers) for neuron in np.flatnonzero(layer.muted)],
        "frozen": [
            (at, neuron) for at, layer in enumerate(layers) for neuron in np.flatnonzero(layer.frozen)
        ],
    }
    progress = Progress(**experiment.progress.model_dump(include={"epoch", "iteration", "row"}))
    return Run(experiment.model_copy(update={"network": Network(**network), "progress": progress}), dataset)


def _reshape(surgery: Surgery, network: Network) -> None:
    while len(surgery.layers) - 1 > len(network.hidden):
        surgery.remove_layer(len(surgery.layers) - 2)
    for at, (neurons, activation) in enumerate(zip(network.hidden, network.activations, strict=True)):
        if at < len(surgery.layers) - 1:
            surgery.layers[at].activation = activation
            surgery.resize(at, neurons)
        else:
            surgery.insert_layer(neurons, activation)


def _progress(run: Run, wanted: Experiment, dataset: Dataset) -> Progress:
    """Keep only what still holds, for a network whose shape has not changed."""
    before, progress = run.experiment, wanted.progress
    if (wanted.training, dataset) == (before.training, run.dataset) and _marks(wanted) == _marks(before):
        return progress
    progress = progress.model_copy(update={"revive": None, "early_stopping": None})
    # Rprop reads its rate only as the first step, and momentum would go on moving a frozen neuron.
    restarts = (
        wanted.training.optimizer == "rprop"
        and wanted.training.learning_rate != before.training.learning_rate
    )
    if restarts or _marks(wanted) != _marks(before):
        return progress.model_copy(update={"optimizer_memory": {}, "optimizer_steps": 0})
    return progress


def _marks(experiment: Experiment) -> object:
    network = experiment.network
    return network.muted, network.frozen, network.activations, network.output


def _identities(problem: Problem) -> list[tuple[str, list[int]]]:
    return [(each.kind, each.columns) for each in problem.inputs]


def is_untouched(run: Run) -> bool:
    """Nothing has been learned or set by hand, so weights drawn for the new settings lose nothing."""
    return run.iteration == 0 and np.array_equal(run.weights, run.problem.fresh_weights())


def _with(experiment: Experiment, **network: object) -> Experiment:
    return experiment.model_copy(update={"network": experiment.network.model_copy(update=network)})
