"""Errors, usefulness, scaling and derived inputs, against hand calculation."""

from math import atan, log, pi, sin, sqrt

import numpy as np
import pytest

from app.work import finish
from tests.support.runs import measured, outputs, reported, trained


def passing_on(x, y, task="classification", **scoring):
    """A network whose output is its first input."""
    data = {"task": task, "learn": {"x": [[value] for value in x], "y": y}}
    return {
        "data": data,
        "network": {"hidden": [], "output": "linear", "weights": [[[0, 1]]]},
        "scoring": scoring,
    }


@pytest.mark.parametrize(
    ("measure", "expected"),
    [("mse", 0.2), ("rmse", sqrt(0.2)), ("loss", 0.1), ("arctan", (atan(0.2) ** 2 + atan(0.6) ** 2) / 2)],
)
def test_each_measure_of_error(measure, expected):
    learn = reported(**passing_on([0.2, 0.4], [0, 1], error=measure)).learn
    assert (learn.error, learn.miss) == pytest.approx((expected, 0.5))


def test_refusals_are_counted_apart_from_misses():
    report = reported(**passing_on([0.1, 0.35, 0.6, 0.8, 0.9], [0, 1, 1, 0, 1], refusal=True))
    assert (report.learn.miss, report.learn.refused) == (0.2, 0.4)
    assert report.confusion["learn"] == [[1, 1, 0], [0, 1, 2]]


def test_regression_is_scaled_on_learn_rows_and_reported_in_the_users_units():
    sections = passing_on([10, 20, 30], [100, 260, 300], "regression")
    sections["data"]["test"] = {"x": [[50]], "y": [510]}
    report = reported(**sections)
    assert outputs(trained(**sections))[:, 0] == pytest.approx([100, 200, 300])
    assert (report.learn.error, report.test.error) == pytest.approx((60 / sqrt(3), 10))


def test_a_constant_column_gives_a_half():
    data = {"learn": {"x": [[7, 2], [7, 4]], "y": [0, 1]}}
    assert trained(data=data).problem.learn.inputs.tolist() == [[1, 0.5, 0], [1, 0.5, 1]]


@pytest.mark.parametrize(
    ("scale", "expected"),
    [
        (True, [0.36, 0.04, 0.44, (sin(1.2 * pi) + 1) / 2, (sin(-0.4 * pi) + 1) / 2]),
        (False, [0.64, 0.16, 0.32, sin(0.8), sin(0.4)]),
    ],
)
def test_derived_inputs(scale, expected):
    network = {"derived": ["x1_squared", "x2_squared", "x1_times_x2", "sin_x1", "sin_x2"], "ignored": [0]}
    run = trained(data={"scale": scale, "learn": {"x": [[0.8, 0.4]], "y": [1]}}, network=network)
    assert run.problem.learn.inputs[0] == pytest.approx([1, 0.4, *expected])


def test_among_tied_classes_the_nearest_row_wins():
    learn = {"x": [[0.1], [0.2], [0.8], [0.9]], "y": [1, 0, 1, 0]}
    knear = reported(data={"learn": learn, "test": {"x": [[0.0], [1.0]], "y": [1, 0]}}).knear
    assert (knear.error, knear.miss) == (0.5, 0)


def test_usefulness_by_hand():
    # Outputs 0.25 and 0.75; always 0.5; and always about 1, with its plane outside the square.
    hidden = [[-log(3), 2 * log(3), 0], [0, 0, 0], [30, 3, 4]]
    network = {"hidden": [3], "output": "linear", "weights": [hidden, [[-0.5, 2, 0, 0]]]}
    neurons = reported(data={"learn": {"x": [[0, 0], [1, 1]], "y": [0, 1]}}, network=network).neurons
    figures = [[each.mean, each.volatility, each.norm, each.importance] for each in neurons[0]]
    expected = [[0.5, 0.25, 2 * log(3), 0.5], [0.5, 0, 0, 0], [1, 0, 5, 0]]
    assert np.array(figures) == pytest.approx(np.array(expected), abs=1e-9)
    assert [(each.crosses, each.useless) for each in neurons[0]] == [
        (True, False),
        (False, True),
        (False, True),
    ]
    assert neurons[1][0].importance is None


def test_after_a_relu_colour_is_the_active_share_and_the_box_is_the_real_one():
    data = {"learn": {"x": [[0], [0.2], [0.4], [1]], "y": [0, 0, 0, 1]}}
    for bias, crosses in [(-4, True), (-6, False)]:  # The ReLU's outputs run from 0 to 5.
        run = trained(
            data=data, network={"hidden": [1], "activation": "relu", "weights": [[[-5, 10]], [[bias, 1]]]}
        )
        usefulness = measured(run).usefulness
        assert (usefulness.colour[0], usefulness.crosses[1]) == (0.25, crosses)


def test_chunks_add_up_to_the_whole():
    run = trained(1, data={"count": 10_000}, network={"activation": "tanh"})
    layer = run.shape.layers(run.weights)[0]
    hidden = np.tanh(layer[:, 0] + np.array(run.experiment.data.learn.x) @ layer[:, 1:].T)
    usefulness = measured(run).usefulness
    assert usefulness.mean[:4] == pytest.approx(hidden.mean(axis=0))
    assert usefulness.volatility[:4] == pytest.approx(hidden.std(axis=0))

    def error(values):
        top = run.shape.layers(run.weights)[1][0]
        return np.sqrt(
            np.mean((1 / (1 + np.exp(-top[0] - values @ top[1:])) - run.experiment.data.learn.y) ** 2)
        )

    flattened = [np.where(np.arange(4) == neuron, hidden.mean(axis=0), hidden) for neuron in range(4)]
    assert finish(run.importance())[0] == pytest.approx([error(each) - error(hidden) for each in flattened])
