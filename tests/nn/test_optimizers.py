"""Each way to learn, against steps worked by hand."""

import numpy as np
import pytest

from app.errors import InputError
from app.experiment.document import Experiment
from app.experiment.trace import trace
from app.work import finish
from tests.support.runs import measured, reported, trained

REFERENCE = {
    "data": {"learn": {"x": [[1, 0]], "y": [1]}},
    "network": {
        "hidden": [2],
        "bias": False,
        "weights": [[[0, 0.45, -0.12], [0, 0.78, 0.13]], [[0, 1.5, -2.3]]],
    },
    "training": {"optimizer": "sgd", "learning_rate": 0.7, "momentum": 0.3},
}
# Outputs, MSE, deltas, and the weights that move.
REFERENCE_STEPS = [
    [0.610639, 0.685680, 0.340491, 0.434952, 0.052817, -0.073412, 0.148097,
     0.486972, 0.728611, 1.563304, -2.228917],
    [0.619393, 0.674500, 0.369327, 0.397749, 0.054138, -0.071886, 0.146899,
     0.535961, 0.662874, 1.645987, -2.138233],
]  # fmt: skip


def line(x, y, weights, **training):
    """One linear neuron on one unscaled input."""
    return {
        "data": {"task": "regression", "scale": False, "learn": {"x": [[value] for value in x], "y": y}},
        "network": {"hidden": [], "weights": [[weights]]},
        "training": training,
    }


def test_the_reference_step_traced_and_trained():
    experiment = Experiment(**REFERENCE)
    for updates, expected in enumerate(REFERENCE_STEPS, 1):
        step = trace(experiment, 0)
        (first, second), (output,) = step.weights
        numbers = [*np.concatenate(step.outputs), step.mse, *np.concatenate(step.deltas), first[1], second[1]]
        assert [*numbers, *output[1:]] == pytest.approx(expected, abs=5e-7)
        experiment = step.experiment
        assert trained(updates, **REFERENCE).snapshot().network.weights == step.weights


def test_adams_first_step_moves_each_weight_by_the_rate():
    run = trained(network={"init": "uniform"}, training={"learning_rate": 0.01})
    before = run.weights.copy()
    finish(run.train(1))
    assert np.abs(run.weights - before) == pytest.approx(0.01, rel=0.05)


def test_rprop_speeds_up_then_halves_and_rests():
    run = trained(**line([0], [0.3], [0, 0], optimizer="rprop", learning_rate=0.1))
    biases = [finish(run.train(1)) or run.weights[0] for _ in range(5)]
    assert biases == pytest.approx([0.1, 0.22, 0.364, 0.364, 0.364 - 0.072])


def test_penalties_shrink_weights_and_never_biases_or_past_zero():
    still = {"optimizer": "sgd", "learning_rate": 0.5, "momentum": 0}
    assert trained(1, **line([0], [2], [2, 3], **still, l2=4)).weights == pytest.approx([2, 1])
    assert trained(1, **line([0], [2], [2, -3], **still, l1=1)).weights == pytest.approx([2, -2.5])
    assert trained(1, **line([0], [2], [2, 3], **still, l1=100)).weights.tolist() == [2, 0]


@pytest.mark.parametrize("optimizer", ["rprop", "genetic"])
def test_penalties_in_the_loss_lead_to_its_known_minimum(optimizer):
    # ½(2 - w)² + 0.5|w| + ½·2·w² is least at w = 0.5.
    run = trained(300, **line([1, -1], [2, -2], [0, 0], optimizer=optimizer, l1=0.5, l2=2))
    assert run.weights == pytest.approx([0, 0.5], abs=0.01)


def test_the_perceptron_rule_moves_only_after_a_wrong_answer():
    rows = {"x": [[0.5, 1], [1, 1], [1, 0.25]], "y": [1, 1, 0]}
    training = {"optimizer": "perceptron", "learning_rate": 0.1, "shuffle": False}
    run = trained(data={"learn": rows}, network={"hidden": [], "init": "zeros"}, training=training)
    steps = [finish(run.train(1)) or run.weights.copy() for _ in range(3)]
    assert np.array(steps) == pytest.approx(np.array([[0.1, 0.05, 0.1], [0.1, 0.05, 0.1], [0, -0.05, 0.075]]))


def test_the_perceptron_rule_separates_blobs_and_is_refused_with_hidden_layers():
    sections = {"data": {"preset": "blobs"}, "training": {"optimizer": "perceptron"}}
    assert reported(50, network={"hidden": []}, **sections).learn.miss == 0
    with pytest.raises(InputError, match="Remove the hidden layers"):
        trained(**sections)


@pytest.mark.parametrize("preset", ["xor", "xor_table"])
@pytest.mark.parametrize("optimizer", ["rprop", "genetic"])
def test_rprop_and_evolution_solve_xor(optimizer, preset):
    sections = {"data": {"preset": preset}, "training": {"optimizer": optimizer}}
    solved = [
        reported(500, {"learn_miss": 0}, seed=seed, **sections).stopped == "until" for seed in range(10)
    ]
    assert solved[0] and sum(solved) >= 8


def test_evolution_keeps_its_best_and_shows_a_swarm():
    run = trained(training={"optimizer": "genetic"})
    errors = [finish(run.train(1)) or measured(run).learn.error for _ in range(40)]
    assert errors == sorted(errors, reverse=True) and errors[-1] < errors[0]
    assert run.iteration == run.epoch == 40
    assert len(np.unique(run.swarm(), axis=0)) > 5


@pytest.mark.parametrize("optimizer", ["sgd", "adam", "rprop", "genetic"])
def test_frozen_neurons_and_absent_biases_never_move(optimizer):
    run = trained(
        network={"bias": False, "frozen": [(0, 1)]}, training={"optimizer": optimizer, "l1": 1e-3, "l2": 1e-3}
    )
    before = run.shape.layers(run.weights.copy())
    finish(run.train(run.updates_for(10)))
    after = run.shape.layers(run.weights)
    assert after[0][1].tolist() == before[0][1].tolist()
    assert not np.array_equal(after[0][0], before[0][0])
    assert not run.weights[run.shape.is_bias].any()


@pytest.mark.parametrize(("batch", "updates"), [(1, 250), (32, 8), (250, 1), (999, 1), (None, 1)])
def test_a_short_last_batch_is_an_update_of_its_own(batch, updates):
    run = trained(2, training={"batch_size": batch})
    assert (run.epoch, run.iteration) == (2, 2 * updates)


def test_zero_starts_learn_alone_but_stay_identical_in_a_layer():
    zeros = {"data": {"preset": "blobs"}, "training": {"optimizer": "sgd"}}
    assert reported(20, network={"hidden": [], "init": "zeros"}, **zeros).learn.miss == 0
    twins = trained(20, network={"init": "zeros"}, **zeros)
    hidden = twins.shape.layers(twins.weights)[0]
    assert hidden.any() and np.allclose(hidden, hidden[0])
    dead = trained(20, network={"init": "zeros", "activation": "relu"}, **zeros)
    assert not dead.shape.layers(dead.weights)[0].any()


@pytest.mark.parametrize("hidden", [[3], [4], [8, 5]])
@pytest.mark.parametrize("optimizer", ["sgd", "adam", "rprop"])
def test_rounding_never_parts_identical_neurons(optimizer, hidden):
    run = trained(400, network={"init": "zeros", "hidden": hidden}, training={"optimizer": optimizer})
    assert all((layer == layer[0]).all() for layer in run.shape.layers(run.weights))
