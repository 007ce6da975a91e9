"""Edits keep what the network has learned, and a refused one changes nothing."""

import contextlib

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from app.errors import InputError
from app.experiment.document import Experiment
from app.experiment.run import Run
from app.work import finish
from tests.support.runs import configured, edited, measured, outputs, trained


@pytest.fixture
def run():
    return trained(100)


@pytest.mark.parametrize(
    "changes",
    [
        {"training.learning_rate": 0.01},
        {"training.loss": "cross_entropy"},
        {"training.batch_size": 5},
        {"training.optimizer": "rprop"},
        {"data.test_share": 0.2},
        {"data.noise": 0.3},
        {"scoring.error": "mse"},
    ],
)
def test_settings_change_in_mid_run_and_the_weights_stay(run, changes):
    after = configured(run, changes)
    assert (after.weights.tolist(), after.epoch) == (run.weights.tolist(), 100)
    assert finish(after.train(20)) is None


def test_another_optimiser_brings_its_own_rate_and_a_clean_memory(run):
    after = configured(run, {"training.optimizer": "sgd"})
    assert after.experiment.training.learning_rate == 0.3
    assert not after.trainer.state[1:].any()
    assert (
        configured(run, {"training.learning_rate": 0.01}).trainer.state.tolist() == run.trainer.state.tolist()
    )


@pytest.mark.parametrize("changes", [{"network.hidden": [9]}, {"network.derived": ["x1_squared", "sin_x2"]}])
def test_new_neurons_and_inputs_change_no_output_and_then_learn(run, changes):
    grown = configured(run, changes)
    assert outputs(grown) == pytest.approx(outputs(run), abs=1e-12)
    idle = grown.weights == 0
    finish(grown.train(50))
    assert idle.any() and grown.weights[idle].all()


@pytest.mark.parametrize("activation", ["sigmoid", "tanh", "relu"])
def test_a_layer_can_be_added_and_removed_without_unlearning(activation):
    run = trained(100, network={"hidden": [6], "activation": activation})
    deeper = edited(run, "neuron", action="add_layer")
    again = edited(deeper, "neuron", action="remove_layer", layer=1)
    assert (deeper.shape.sizes, again.shape.sizes) == ((2, 6, 6, 1), (2, 6, 1))
    assert [measured(each).learn.miss for each in (run, deeper, again)] == [0, 0, 0]


def test_an_untrained_network_of_a_new_shape_is_the_one_that_a_link_gives():
    reshaped = configured(trained(), {"network.hidden": [8, 8]})
    assert reshaped.weights.tolist() == trained(network={"hidden": [8, 8]}).weights.tolist()


@pytest.mark.parametrize("edit", [{"action": "prune", "neuron": 2}, {"action": "prune_useless"}])
def test_pruning_a_constant_neuron_changes_no_output(run, edit):
    constant = edited(run, "weights", layer=0, neuron=2, weights=[0.7, 0, 0])
    pruned = edited(edited(constant, "neuron", action="freeze", neuron=3), "neuron", **edit)
    assert pruned.shape.sizes == (2, 3, 1)
    assert pruned.experiment.network.frozen == [(0, 2)]
    assert outputs(pruned) == pytest.approx(outputs(constant), abs=1e-12)


def test_without_biases_pruning_is_refused_with_the_reason():
    with pytest.raises(InputError, match="biases are switched off"):
        edited(trained(network={"bias": False}), "neuron", action="prune")


def test_a_shake_brings_a_lost_plane_back_through_the_data(run):
    lost = edited(run, "weights", layer=0, neuron=0, weights=[50, None, None])
    shaken = edited(lost, "neuron", action="shake")
    assert measured(lost).usefulness.useless[0]
    assert not measured(shaken).usefulness.useless[0] and measured(shaken).usefulness.crosses[0]
    assert edited(shaken, "neuron", action="shake").weights[:3].tolist() != shaken.weights[:3].tolist()


def test_muting_is_having_no_say_and_can_be_taken_back(run):
    muted = edited(run, "neuron", action="mute", neuron=1)
    silent = edited(run, "weights", layer=1, neuron=0, weights=[None, None, 0, None, None])
    assert outputs(muted) == pytest.approx(outputs(silent))
    assert outputs(edited(muted, "neuron", action="unmute", neuron=1)).tolist() == outputs(run).tolist()


@pytest.mark.parametrize("output", ["sigmoid", "softmax", "tanh", "linear"])
def test_a_new_class_grows_the_output_layer_and_erasing_it_shrinks_it(output):
    run = trained(100, network={"output": output})
    grown = edited(run, "points", learn={"add": {"x": [[0.9, 0.9]], "y": [2]}})
    assert grown.shape.sizes == (2, 4, 3)
    assert grown.weights[:12].tolist() == run.weights[:12].tolist()
    assert measured(grown).learn.miss < 0.02
    assert outputs(edited(grown, "points", learn={"remove": [250]})) == pytest.approx(outputs(run))
    assert grown.at(run.mark()).shape.sizes == (2, 4, 3)


def test_added_points_land_in_place_and_never_change_the_scaling():
    run = trained(data={"learn": {"x": [[10, 5], [20, 6], [30, 7]], "y": [0, 1, 0]}})
    after = edited(run, "points", learn={"remove": [1], "add": {"x": [[99, 0]], "y": [1]}, "at": [0]})
    assert after.experiment.data.learn.x == [[99, 0], [10, 5], [30, 7]]
    assert after.experiment.data.scaling == run.experiment.data.scaling


def test_a_new_test_share_keeps_points_that_were_added_by_hand(run):
    added = edited(run, "points", learn={"add": {"x": [[0.01, 0.01]], "y": [1]}})
    data = configured(added, {"data.test_share": 0.2}).experiment.data
    assert (len(data.learn.x), len(data.test.x)) == (401, 100)
    assert [0.01, 0.01] in data.learn.x + data.test.x


def test_other_data_drops_only_the_settings_that_cannot_apply():
    run = trained(
        3, network={"derived": ["x1_squared", "sin_x2"]}, training={"loss": "cross_entropy", "l2": 0.1}
    )
    curve = configured(run, {"data.preset": "sine"})
    assert (curve.epoch, curve.experiment.network.derived) == (0, ["x1_squared"])
    assert (curve.experiment.training.loss, curve.experiment.training.l2) == ("mse", 0.1)


SETTINGS = {
    "data.preset": ["xor", "three_classes", "sine", "hills", "empty", "iris", "xor_table", "nonsense"],
    "data.count": [0, 1, 9, 60],
    "data.test_share": [0, 0.9],
    "data.scale": [True, False],
    "data.task": ["classification", "regression"],
    "network.hidden": [[], [1], [3, 2], [2, 2, 2], "wide"],
    "network.activation": ["relu", "sine", ["tanh"], ["tanh", "linear"]],
    "network.output": ["auto", "softmax", "tanh", "linear"],
    "network.bias": [True, False],
    "network.init": ["zeros", "he", "useful"],
    "network.derived": [[], ["x1_times_x2"], ["sin_x1"]],
    "network.ignored": [[], [0], [0, 1]],
    "network.muted": [[], [[0, 0]]],
    "training.optimizer": ["sgd", "adam", "rprop", "genetic", "perceptron"],
    "training.loss": ["rmse", "kl", "exponential"],
    "training.batch_size": [1, None],
    "training.learning_rate": [0, 1000],
    "training.early_stopping": [True, False],
    "training.revive": [True, False],
    "seed.of.nothing": [1],
}
ACTIONS = "shake mute unmute freeze prune prune_useless shake_useless add add_layer remove_layer"
SMALL = st.integers(0, 2)
EDITS = st.one_of(
    st.sampled_from(
        [{"type": "configure", "changes": {name: value}} for name in SETTINGS for value in SETTINGS[name]]
    ),
    st.fixed_dictionaries(
        {
            "type": st.just("neuron"),
            "action": st.sampled_from(ACTIONS.split()),
            "layer": SMALL,
            "neuron": SMALL,
        }
    ),
    st.builds(lambda y: {"type": "points", "learn": {"add": {"x": [[0.3, 2]], "y": [y]}}}, st.integers(0, 4)),
    st.sampled_from([{"type": "reset"}, {"type": "points", "learn": {"remove": [0]}}]),
)


@settings(max_examples=150)
@given(st.lists(st.tuples(EDITS, st.integers(0, 12)), max_size=10))
def test_any_series_of_edits_leaves_a_run_that_can_be_saved(steps):
    run = trained(data={"count": 40})
    for edit, updates in steps:
        old, before = run, run.snapshot().model_dump()
        with contextlib.suppress(InputError, ValidationError):
            run = edited(run, **edit)
        assert old.snapshot().model_dump() == before
        finish(run.train(updates))
        assert np.isfinite(measured(run).neurons).all()
        reopened = Run(Experiment.model_validate_json(run.snapshot().model_dump_json()))
        assert reopened.trainer.state.tolist() == run.trainer.state.tolist()
