"""Each ailment is named and its remedy helps. Healthy runs hear nothing."""

import pytest

from app.experiment.diagnosis import Doctor
from app.experiment.training import Until
from app.work import finish
from tests.support.runs import edited, measured, trained

DEAD = {"activation": "relu", "weights": [[[-9, 1, 1]] * 3 + [[-9, 2, 1]], [[0, 1, 1, 1, 1]]]}
AILING = {
    "rate_too_low": {"training": {"learning_rate": 0.00003}},
    "rate_too_high": {
        "network": {"activation": "tanh"},
        "training": {"optimizer": "sgd", "learning_rate": 30},
    },
    "symmetric": {"network": {"init": "zeros"}},
    "needs_hidden_layer": {"data": {"preset": "xor"}, "network": {"hidden": []}},
    "dead_neurons": {"network": DEAD},
    "stuck": {"seed": 1, "data": {"preset": "xor"}, "network": {"hidden": [2]}},
    "collapsed": {"training": {"l2": 1}},
    "overfitting": {
        "data": {"preset": "overlap", "count": 120},
        "network": {"hidden": [16, 16], "activation": "tanh"},
    },
}
HEALTHY = [
    *(
        {"data": {"preset": name}}
        for name in ("blobs", "overlap", "three_classes", "circle", "moons", "xor_table")
    ),
    *({"data": {"preset": name}} for name in ("iris", "penguins", "plane", "sine", "line")),
    {"data": {"preset": "spiral"}, "network": {"hidden": [8, 8]}},
    {"data": {"preset": "blobs"}, "network": {"hidden": []}},
    {"data": {"preset": "overlap"}, "network": {"hidden": []}},
    {"data": {"preset": "circle", "noise": 0.3}},
    {"training": {"optimizer": "sgd"}},
    {"training": {"optimizer": "rprop"}},
]


def advice_over(run, epochs, every=5):
    doctor = Doctor()
    for _ in range(epochs // every):
        stopped = finish(run.train(run.updates_for(every)))
        if advice := finish(doctor.examine(run, measured(run), stopped)):
            yield advice


@pytest.mark.parametrize("every", [2, 250])
@pytest.mark.parametrize("kind", AILING)
def test_an_ailment_is_named_at_any_speed_and_its_remedy_helps(kind, every):
    run = trained(**AILING[kind])
    advice = next(advice_over(run, 2000, every))
    assert advice.kind == kind
    before = measured(run).test.error
    for message in advice.remedy:
        run = edited(run, **message)
    finish(run.train(run.updates_for(1000)))
    assert measured(run).test.error < 0.95 * before


@pytest.mark.parametrize("sections", HEALTHY, ids=str)
def test_healthy_runs_hear_nothing_but_that_they_are_done(sections):
    for seed in (0, 1):
        assert {advice.kind for advice in advice_over(trained(seed=seed, **sections), 800)} <= {"converged"}


def test_converged_comes_only_once_the_error_has_settled():
    run = trained(data={"preset": "overlap"})
    assert next(advice_over(run, 1000)).kind == "converged"
    assert not list(advice_over(trained(), 100))


def test_a_run_that_is_thrown_off_its_best_is_not_called_converged():
    run, doctor = trained(data={"preset": "blobs"}), Doctor()
    for _ in range(20):
        finish(run.train(run.updates_for(50)))
        doctor.observe(run, measured(run))
    assert finish(doctor.examine(run, measured(run), "epochs")).kind == "converged"
    finish(run.train(1))
    run.shape.layers(run.weights)[-1][...] *= 0.2  # The same boundary, with far less confidence.
    assert measured(run).learn.miss == 0
    assert finish(doctor.examine(run, measured(run), "epochs")) is None


@pytest.mark.parametrize("seed", range(6))
def test_a_run_that_has_learned_the_noise_is_never_called_converged(seed):
    run = trained(seed=seed, **AILING["overfitting"])
    assert {advice.kind for advice in advice_over(run, 2000, 250)} <= {"overfitting"}


@pytest.mark.parametrize("activation", ["tanh", "relu"])
def test_a_deep_network_that_the_usual_rate_ruins_is_offered_one_that_works(activation):
    run = trained(data={"preset": "spiral"}, network={"hidden": [8] * 6, "activation": activation})
    advice = next(advice_over(run, 2000, 25))
    assert advice.kind == "rate_too_high"
    for message in advice.remedy:
        run = edited(run, **message)
    assert finish(run.train(run.updates_for(1500), Until(test_miss=0.03))) == "until"


def test_a_teacher_can_switch_it_off():
    assert not list(advice_over(trained(**AILING["symmetric"], view={"diagnosis": False}), 200))
