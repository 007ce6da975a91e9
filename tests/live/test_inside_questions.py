"""The gate, gradient and landscape questions, against hand calculation."""

import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.errors import InputError
from app.experiment.document import Experiment
from app.experiment.run import Run
from app.live import questions
from app.live.moment import Moment
from app.work import finish

CORNERS = {"learn": {"x": [[0, 0], [0, 1], [1, 0], [1, 1]], "y": [0, 1, 1, 0]}}
# y = 2x, so for a lone linear neuron the loss is mean ½(2x - w0 - w1·x)².
LINE = {"task": "regression", "scale": False, "learn": {"x": [[1], [3]], "y": [2, 6]}}


def run_of(data, weights=None, training=None, **network):
    if weights:
        network |= {"hidden": [len(layer) for layer in weights[:-1]], "weights": weights}
    return Run(Experiment.model_validate({"data": data, "network": network, "training": training or {}}))


def ask(run, question, timeline=(), **params):
    return finish(questions.answer(question, Moment(run, list(timeline), finish(run.measure())), params))


def sigmoid(d):
    return 1 / (1 + math.exp(-d))


XOR = [[[-5, 10, 10], [-15, 10, 10]], [[-5, 10, -10]]]


def test_each_neuron_of_a_hand_built_xor_reads_as_its_gate():
    run = run_of(CORNERS, XOR)
    readings = [ask(run, "gate", layer=layer, neuron=neuron) for layer, neuron in [(0, 0), (0, 1), (1, 0)]]
    assert [reading.words for reading in readings] == ["A or B", "A and B", "A and not B"]
    assert [row.output for row in readings[2].table] == pytest.approx([sigmoid(d) for d in (-5, -15, 5, -5)])
    assert not any(reading.is_soft for reading in readings)


def test_a_gate_of_low_confidence_is_soft():
    reading = ask(run_of(CORNERS, [[[-1.5, 1, 1]]]), "gate", layer=0, neuron=0)
    assert (reading.name, reading.is_soft) == ("AND", True)


def test_after_tanh_false_is_minus_one():
    run = run_of(CORNERS, [XOR[0], [[1, 1, 1]]], activation="tanh")
    reading = ask(run, "gate", layer=1, neuron=0)
    assert (reading.name, reading.levels) == ("OR", [(-1, 1), (-1, 1)])


def test_after_relu_true_is_the_largest_output():
    run = run_of(CORNERS, [XOR[0], [[-17, 1, 1]]], activation="relu")
    reading = ask(run, "gate", layer=1, neuron=0)
    assert (reading.name, reading.levels) == ("AND", [(0, 15), (0, 5)])


def test_a_muted_neuron_is_never_on_and_no_input_to_the_next():
    run = run_of(CORNERS, XOR, muted=[[0, 1]])
    assert ask(run, "gate", layer=0, neuron=1).words == "never on"
    assert ask(run, "gate", layer=1, neuron=0).words == "A"


def test_the_table_of_a_wide_neuron_keeps_only_the_inputs_that_matter():
    reading = ask(run_of(CORNERS, [[[0, 1, 1]] * 5, [[-15, 0, 10, 2, 10, 0]]]), "gate", layer=1, neuron=0)
    assert (reading.words, reading.columns) == ("B and D", [1, 3])
    assert reading.table[3].output == pytest.approx(sigmoid(-15 + 10 + 1 + 10))


def test_no_gate_fits_a_predicted_number_or_very_many_inputs():
    assert ask(run_of(LINE, [[[0, 1]]]), "gate", layer=0, neuron=0).words is None
    assert ask(run_of(CORNERS, hidden=[256]), "gate", layer=1, neuron=0).words is None


def test_gradient_sizes_of_the_reference_step():
    weights = [[[0, 0.45, -0.12], [0, 0.78, 0.13]], [[0, 1.5, -2.3]]]
    run = run_of({"learn": {"x": [[1, 0]], "y": [1]}}, weights, bias=False)
    hidden, output = math.hypot(0.052817, 0.073412) / 2, 0.148097 * math.hypot(0.610639, 0.68568) / 2**0.5
    assert ask(run, "gradient_sizes").sizes == pytest.approx([hidden, output], abs=1e-6)


def test_gradients_vanish_through_many_small_sigmoid_layers():
    sizes = ask(run_of({"preset": "circle"}, hidden=[4] * 8, init="uniform"), "gradient_sizes").sizes
    assert sizes[0] < 1e-4 * sizes[-1]


def line_loss(bias, weight):
    return sum((2 * x - bias - weight * x) ** 2 for x in (1, 3)) / 4


def test_one_weight_gives_a_parabola_with_its_slope():
    landscape = ask(run_of(LINE, [[[0, 0.5]]]), "landscape", weights=[[0, 0, 1]], points=9)
    assert landscape.losses == pytest.approx([line_loss(0, w) for w in np.linspace(*landscape.ranges[0], 9)])
    assert (landscape.here, landscape.loss, landscape.slopes) == ([0.5], 5.625, [-7.5])


def test_the_huge_loss_of_a_diverged_run_is_given_as_it_is():
    landscape = ask(run_of(LINE, [[[0, 1e12]]]), "landscape", weights=[[0, 0, 1]])
    assert landscape.loss == pytest.approx(line_loss(0, 1e12))


def test_two_weights_run_row_by_row_from_the_lowest_second_one():
    landscape = ask(run_of(LINE, [[[7, 0.5]]]), "landscape", weights=[[0, 0, 1], [0, 0, 0]], points=7)
    across, up = (np.linspace(*ends, 7) for ends in landscape.ranges)
    assert landscape.losses == pytest.approx([line_loss(bias, weight) for bias in up for weight in across])


def test_the_path_is_where_training_has_been_and_not_what_lies_ahead():
    training = {"optimizer": "sgd", "learning_rate": 0.3, "momentum": 0}
    run, marks = run_of(LINE, [[[0, 0]]], training, bias=False), [run_of(LINE, hidden=[2]).mark()]
    for _ in range(5):
        marks.append(run.mark())
        finish(run.train(1))
    # Each step multiplies the distance from 2 by 1 - 0.3·5, so this rate overshoots.
    landscape = ask(run.at(marks[4]), "landscape", marks, weights=[[0, 0, 1]])
    assert np.ravel([*landscape.path, landscape.here]) == pytest.approx([0, 3, 1.5, 2.25])
    assert landscape.ranges[0][0] < 0 < 3 < landscape.ranges[0][1]


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.floats(-1e15, 1e15), st.integers(-6, 10))
def test_the_present_weight_is_always_in_view(weight, power):
    landscape = ask(run_of(LINE, [[[0, weight]]]), "landscape", weights=[[0, 0, 1]], zoom=2.0**power)
    assert landscape.ranges[0][0] < weight < landscape.ranges[0][1]
    assert np.isfinite(landscape.losses).all()


@pytest.mark.parametrize(
    ("question", "params", "cause"),
    [
        ("gate", {"layer": 0, "neuron": 2}, "no neuron 2"),
        ("gate", {"layer": 2, "neuron": 0}, "layer 2"),
        ("landscape", {"weights": [[1, 0, 3]]}, r"no weight \[1, 0, 3\]"),
        ("landscape", {"weights": [[0, 0, 1], [0, 0, 1]]}, "two different"),
    ],
)
def test_what_the_network_lacks_is_refused_by_name(question, params, cause):
    with pytest.raises(InputError, match=cause):
        ask(run_of(CORNERS, XOR), question, **params)


def test_without_points_there_is_no_pull_and_no_landscape():
    run = run_of({"preset": "empty"})
    assert ask(run, "gradient_sizes").sizes == [0, 0]
    with pytest.raises(InputError, match="points to learn from"):
        ask(run, "landscape", weights=[[0, 0, 1]])
