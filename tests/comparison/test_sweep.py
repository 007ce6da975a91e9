import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.comparison.calls import answer, contest
from app.comparison.requests import CompareRequest
from app.experiment.document import Experiment
from app.experiment.report import train_and_report
from app.work import finish
from tests.support.runs import reported

DATA = {"preset": "moons", "count": 120, "noise": 0.2}
SGD = {"optimizer": "sgd", "learning_rate": 0.2, "batch_size": 10}


def compared(vary, epochs=20, until=None, **sections):
    return finish(answer(CompareRequest(experiment=sections, epochs=epochs, vary=vary, until=until)))


def flat(weights):
    return np.concatenate([np.ravel(layer) for layer in weights])


def with_values(sections, values):
    sections = {name: dict(section) for name, section in sections.items()}
    for name, value in values.items():
        section, _, field = name.rpartition(".")
        (sections.setdefault(section, {}) if section else sections)[field] = value
    return sections


def check_each_against_training_alone(vary, epochs=20, until=None, **sections):
    runs = compared(vary, epochs, until, **sections).runs
    assert len(runs) == np.prod([len(values) for values in vary.values()])
    for run in runs:
        alone = reported(epochs, until, **with_values(sections, run.values))
        assert (run.epoch, run.stopped) == (alone.epoch, alone.stopped)
        assert run.learn.error == pytest.approx(alone.learn.error, abs=1e-6)
        assert run.test.miss == alone.test.miss
        expected = flat(alone.experiment.network.weights)
        assert flat(run.changes["network"].weights) == pytest.approx(expected, abs=1e-6, rel=1e-6)
    return runs


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("training.learning_rate", [0.01, 0.3]),
        ("training.momentum", [0, 0.5, 0.9]),
        ("training.optimizer", ["sgd", "adam", "rprop", "genetic"]),
        ("training.batch_size", [1, 7, None]),
        ("training.l1", [0, 0.01]),
        ("training.l2", [0, 0.01]),
        ("training.loss", ["mse", "rmse", "cross_entropy"]),
        ("training.revive", [False, True]),
        ("training.early_stopping", [False, True]),
        ("network.activation", ["sigmoid", "tanh", "relu", "sine"]),
        ("network.init", ["useful", "uniform", "he", "zeros"]),
        ("network.bias", [True, False]),
        ("network.hidden", [[], [3], [4, 2]]),
    ],
)
def test_each_member_matches_the_same_experiment_trained_alone(name, values):
    check_each_against_training_alone({name: values, "seed": [0, 1, 2]}, data=DATA, training=SGD)


@settings(max_examples=15)
@given(
    preset=st.sampled_from(["xor", "three_classes", "iris", "sine"]),
    hidden=st.lists(st.integers(1, 5), max_size=2),
    optimizer=st.sampled_from(["sgd", "adam", "rprop"]),
    seeds=st.lists(st.integers(0, 10**6), min_size=2, max_size=4),
)
def test_members_match_on_any_task(preset, hidden, optimizer, seeds):
    check_each_against_training_alone(
        {"seed": seeds},
        data={"preset": preset, "count": 60},
        network={"hidden": hidden},
        training={"optimizer": optimizer},
    )


def test_a_member_that_diverges_does_not_harm_the_others():
    runs = check_each_against_training_alone(
        {"training.learning_rate": [0.01, 900, 0.02]},
        data={"preset": "hills", "count": 100, "noise": 0.3},
        network={"hidden": [8], "activation": "tanh"},
        training={"optimizer": "sgd", "batch_size": 1},
    )
    assert [run.stopped for run in runs] == ["epochs", "diverged", "epochs"]
    assert not runs[1].solved


def test_members_stop_one_by_one_at_a_target():
    runs = check_each_against_training_alone(
        {"training.learning_rate": [0.02, 0.1]}, 300, {"learn_miss": 0}, data={"preset": "circle"}
    )
    assert [run.stopped for run in runs] == ["until", "until"]
    assert runs[0].epoch > runs[1].epoch


def test_given_weights_are_the_start_of_every_member_that_they_fit():
    start = reported(data=DATA).experiment
    vary = {"network.activation": ["tanh", "relu"], "network.hidden": [[4], [5]]}
    for run in compared(vary, epochs=0, **start.model_dump()).runs:
        assert (run.changes["network"].weights == start.network.weights) == (run.shape == [2, 4, 1])


def test_a_result_continues_as_if_it_had_trained_alone():
    comparison = compared({"seed": [3, 4]}, epochs=10, data=DATA).model_dump()
    opened = Experiment(**comparison["experiment"] | comparison["runs"][1]["changes"])
    continued = finish(train_and_report(opened, 10))
    assert continued.epoch == 20
    assert continued.learn.error == pytest.approx(reported(20, seed=4, data=DATA).learn.error, abs=1e-9)


def test_watching_does_not_change_the_result():
    request = CompareRequest(experiment={"data": DATA}, epochs=60, vary={"seed": [0, 1]})
    assert finish(contest(request, 600, live=True)) == finish(answer(request))


def test_when_time_runs_out_the_results_so_far_are_given():
    request = CompareRequest(epochs=10**9, vary={"seed": [0, 1]})
    comparison = finish(contest(request, 0, live=False))
    assert [comparison.stopped, *(run.stopped for run in comparison.runs)] == ["time"] * 3
