"""TensorFlow Playground's links open, and what worksheets say of them still holds."""

import numpy as np
import pytest
from pydantic import ValidationError

from app.errors import InputError, explain
from app.exchange.links import read_link
from app.experiment.run import Run
from app.work import finish

WHOLE_LINK = (
    "https://playground.tensorflow.org/#activation=relu&regularization=L1&batchSize=7&dataset=spiral"
    "&regDataset=reg-plane&learningRate=0.1&regularizationRate=0.003&noise=35&networkShape=5,3,2&seed=0.97439"
    "&showTestData=true&discretize=true&percTrainData=10&x=false&y=true&xTimesY=true&xSquared=false"
    "&ySquared=false&cosX=true&sinX=true&cosY=false&sinY=false&collectStats=false&problem=classification"
    "&initZero=false&hideText=false&learningRate_hide=true&xSquared_hide=true&noise_hide=false"
)


def losses(fragment, epochs):
    run = Run(read_link(fragment))
    finish(run.train(run.updates_for(epochs)))
    now = finish(run.measure())
    return now.learn.error, now.test.error


def test_every_key_becomes_an_ordinary_setting():
    run = Run(read_link(WHOLE_LINK))
    data, network, training, view = (
        getattr(run.experiment, part) for part in ("data", "network", "training", "view")
    )
    assert (data.preset, data.noise, len(data.learn.x), len(data.test.x)) == (
        "playground_spiral",
        0.35,
        50,
        450,
    )
    assert (run.layout.sizes, run.layout.activations) == ([3, 5, 3, 2, 1], ["relu", "relu", "relu", "tanh"])
    assert (network.ignored, network.derived) == ([0], ["x1_times_x2", "sin_x1"])
    assert (training.optimizer, training.momentum, training.learning_rate) == ("sgd", 0, 0.1)
    assert (training.batch_size, training.l1, training.l2) == (7, 0.003, 0)
    assert (view.palette, view.show_test, view.hard_edges) == ("playground", True, True)
    assert view.hidden == ["network.derived.x1_squared", "training.learning_rate"]


def test_the_bare_address_is_that_tools_opening_page():
    run = Run(read_link("https://playground.tensorflow.org/"))
    neurons = [neuron for layer in run.experiment.network.weights for neuron in layer]
    assert run.layout.sizes == [2, 4, 2, 1]
    assert all(bias == 0.1 and max(map(abs, weights)) <= 0.5 for bias, *weights in neurons)


def test_regression_has_its_own_data_and_a_linear_output():
    run = Run(read_link("#problem=regression&regDataset=reg-gauss&dataset=xor&networkShape="))
    assert (run.experiment.data.preset, run.experiment.data.count) == ("playground_hills", 1200)
    assert (run.layout.sizes, run.layout.activations) == ([2, 1], ["linear"])


def test_the_seed_fixes_points_and_weights():
    first, same, other = (Run(read_link(f"#seed={seed}")).snapshot() for seed in ("0.5", "0.5", "any text"))
    assert first == same
    assert first.data.learn != other.data.learn and first.network.weights != other.network.weights


def test_one_update_is_plain_descent_on_raw_inputs_with_half_squared_loss():
    run = Run(read_link("#dataset=gauss&networkShape=&batchSize=250&learningRate=0.1"))
    rows, w = run.experiment.data.learn, run.weights.copy()
    x, target = np.column_stack([np.ones(250), rows.x]), 2 * np.array(rows.y) - 1
    output = np.tanh(x @ w)
    assert finish(run.measure()).learn.error == pytest.approx(np.mean(0.5 * (target - output) ** 2))
    finish(run.train(1))
    np.testing.assert_allclose(run.weights, w + 0.1 * x.T @ ((target - output) * (1 - output**2)) / 250)


@pytest.mark.parametrize(
    ("fragment", "epochs", "low", "high"),
    [
        ("#dataset=circle", 200, 0, 0.02),
        ("#dataset=xor&networkShape=&x=false&y=false&xTimesY=true", 50, 0, 0.02),
        ("#dataset=circle&networkShape=&xSquared=true&ySquared=true", 100, 0, 0.02),
        ("#dataset=xor&activation=linear&networkShape=4,4", 100, 0.4, 0.6),
        ("#dataset=circle&initZero=true", 100, 0.45, 0.55),
        ("#dataset=circle&networkShape=2", 300, 0.1, 0.5),
        ("#dataset=spiral&learningRate=10&networkShape=8,8", 50, 0.5, 2),
        ("#dataset=circle&regularization=L2&regularizationRate=1", 100, 0.45, 0.55),
        ("#problem=regression", 50, 0, 0.005),
    ],
)
def test_worksheets_succeed_and_fail_where_they_mean_to(fragment, epochs, low, high):
    assert low <= losses(fragment, epochs)[1] <= high


def test_a_rate_that_is_meant_to_diverge_does():
    run = Run(read_link("#problem=regression&activation=linear&learningRate=3"))
    assert finish(run.train(run.updates_for(20))) == "diverged"


def test_a_large_network_overfits_few_noisy_points_until_it_is_regularised():
    fragment = "#dataset=gauss&noise=50&percTrainData=10&networkShape=6,6,6,6,6&activation=relu&seed=1"
    learn, test = losses(fragment, 1500)
    calm_learn, calm_test = losses(f"{fragment}&regularization=L2&regularizationRate=0.03", 1500)
    assert test - learn > calm_test - calm_learn and calm_test < test


@pytest.mark.parametrize(
    ("fragment", "named"),
    [
        ("#noise=2000", "noise"),
        (f"#networkShape={','.join(['4'] * 40)}", "40 hidden layers"),
        ("#learningRate=NaN", "learningRate"),
        ("#dataset=moons", "dataset"),
        ("#section=3", "holds no experiment"),
        ("https://example.org/", "holds no experiment"),
    ],
)
def test_a_bad_link_is_refused_by_name(fragment, named):
    with pytest.raises((InputError, ValidationError)) as refusal:
        read_link(fragment)
    assert named in explain(refusal.value)
