"""What the defaults achieve, when training stops, and what reviving is worth."""

import json

import numpy as np
import pytest

from app.errors import InputError
from app.experiment.document import Experiment
from app.experiment.report import train_and_report
from app.work import finish
from tests.support.runs import configured, edited, measured, reported, trained

NOISY = {"preset": "overlap", "count": 100}


def solved_count(seeds, epochs, until, **sections):
    return sum(reported(epochs, until, seed=seed, **sections).stopped == "until" for seed in range(seeds))


def test_two_layers_of_eight_solve_the_spiral():
    assert (
        solved_count(20, 2000, {"test_miss": 0.03}, data={"preset": "spiral"}, network={"hidden": [8, 8]})
        >= 17
    )


@pytest.mark.parametrize("epochs", [100, 500, 2000])
def test_penguins(epochs):
    report = reported(epochs, data={"preset": "penguins"})
    assert report.experiment.data.feature_names == ["Bill length (mm)", "Flipper length (mm)"]
    assert len(report.experiment.data.test.y) == 171 and report.test.miss <= 0.08


def test_reviving_gets_two_neurons_through_xor():
    sections = {"data": {"preset": "xor"}, "network": {"hidden": [2]}}
    assert solved_count(40, 3000, {"learn_miss": 0}, **sections, training={"revive": True}) >= 38
    assert 20 <= solved_count(40, 300, {"learn_miss": 0}, **sections) < 35


@pytest.mark.parametrize("noise", [0, 0.5])
def test_reviving_does_no_harm_where_classes_overlap(noise):
    for seed in range(4):
        data = {"preset": "overlap", "noise": noise, "seed": seed}
        without, revived = (
            reported(600, seed=seed, data=data, training={"revive": on}) for on in (False, True)
        )
        assert revived.learn.error <= without.learn.error + 0.002
        assert revived.test.error <= without.test.error + 0.005


def test_reviving_a_hopeless_network_gives_up_at_its_best():
    sections = {"data": {"preset": "xor"}, "network": {"hidden": [1]}}
    revived = reported(4000, **sections, training={"revive": True})
    assert len(revived.shakes) > 5 and revived.shakes[-1] < 3500
    assert revived.learn.error <= reported(4000, **sections).learn.error + 0.002


def test_stopping_at_an_epoch_and_at_a_target():
    assert reported(100, training={"stop_epoch": 7}).epoch == 7
    report = reported(1000, training={"until": {"learn_error": 0.2, "test_miss": 0.01}})
    assert report.stopped == "until" and report.learn.error <= 0.2 and report.test.miss <= 0.01
    assert reported(report.epoch - 3).learn.error > 0.2


def test_stopping_early_returns_to_the_best_and_never_reads_the_test_rows():
    sections = {
        "network": {"hidden": [16, 16], "activation": "tanh"},
        "training": {"early_stopping": True, "patience": 30},
    }
    report = reported(5000, data=NOISY, **sections)
    run = trained(data=NOISY, **sections)
    assert (len(run.problem.learn), len(run.problem.validation)) == (40, 10)
    errors = [
        finish(run.train(run.updates_for(1))) or measured(run).validation.error
        for _ in range(report.epoch - 1)
    ]
    assert report.stopped == "early" and report.validation.error == pytest.approx(min(errors))

    untested = report.experiment.data.model_copy(update={"test": None})
    assert reported(5000, data=untested, **sections).experiment.network == report.experiment.network


def test_a_call_that_runs_out_of_time_reports_how_far_it_came():
    turns = iter(range(10**6))
    report = finish(train_and_report(Experiment(), 10**9, out_of_time=lambda: next(turns) > 50))
    assert report.stopped == "time" and 0 < report.epoch < 60


@pytest.mark.parametrize("rate", [1, 10, 1000])
def test_divergence_keeps_finite_weights_and_can_be_recovered_from(rate):
    report = reported(
        200,
        data={"preset": "hills", "noise": 0.5},
        network={"hidden": [8], "activation": "tanh"},
        training={"optimizer": "sgd", "batch_size": 1, "learning_rate": rate},
    )
    assert (report.stopped, report.advice.kind) == ("diverged", "diverged")
    json.dumps(report.model_dump(), allow_nan=False)
    run = trained(**dict(report.experiment))
    for message in report.advice.remedy:
        run = edited(run, **message)
    assert finish(run.train(run.updates_for(30))) is None
    assert measured(run).learn.error < 0.4


def test_a_crushing_penalty_stays_finite_and_is_named():
    training = {"optimizer": "sgd", "learning_rate": 0.3, "l2": 10}
    report = reported(100, data={"preset": "spiral"}, network={"hidden": [8, 8]}, training=training)
    assert report.stopped == "epochs" and report.advice.kind == "collapsed"
    assert max(neuron.norm for layer in report.neurons for neuron in layer) < 0.1


@pytest.mark.parametrize(
    "rows",
    [
        {"x": [[0.5, 0.5]], "y": [1]},
        {"x": [[0.1, 0.2], [0.7, 0.9]], "y": [0, 0]},
        {"x": [[3, 3]] * 40, "y": [0, 1] * 20},
        {"x": [[-1e15, 1e-300], [1e15, 0]], "y": [0, 11]},
    ],
)
@pytest.mark.parametrize("training", [{}, {"revive": True, "early_stopping": True}, {"optimizer": "genetic"}])
def test_odd_data_trains_to_a_sound_report(rows, training):
    report = reported(200, data={"learn": rows, "test": {"x": [[1e15, 0.5]], "y": [0]}}, training=training)
    assert (
        Experiment.model_validate_json(report.experiment.model_dump_json()).progress.epoch == report.epoch > 0
    )
    json.dumps(report.model_dump(), allow_nan=False)


def test_no_points_can_be_measured_but_not_trained():
    assert reported(data={"preset": "empty"}).learn is None
    with pytest.raises(InputError, match="no rows"):
        reported(1, data={"preset": "empty"})


@pytest.mark.parametrize("activation", ["sigmoid", "tanh", "relu", "sine"])
@pytest.mark.parametrize("preset", ["circle", "playground_circle", "wine"])
def test_the_useful_start_wastes_no_first_layer_neuron(activation, preset):
    run = configured(
        trained(data={"preset": preset, "scale": False}),
        {"network.hidden": [12], "network.activation": activation},
    )
    usefulness = measured(run).usefulness
    assert np.all(usefulness.crosses[:12]) and not np.any(usefulness.useless[:12])
