"""A run that is saved, dropped and continued at any moment equals one that never stopped."""

from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.experiment.document import Experiment
from app.experiment.run import Run
from app.work import finish
from tests.support.runs import edited, trained

XOR = {"preset": "xor", "count": 80}
SET_UPS = {
    **{
        name: {"data": XOR, "training": {"optimizer": name, "batch_size": 7}}
        for name in ("sgd", "adam", "rprop", "genetic")
    },
    "perceptron": {"data": XOR, "network": {"hidden": []}, "training": {"optimizer": "perceptron"}},
    "revive": {"data": XOR, "network": {"hidden": [1]}, "training": {"revive": True, "batch_size": 3}},
    "early stopping": {"data": XOR, "training": {"early_stopping": True, "l1": 1e-4, "l2": 1e-3}},
    "chunks": {"data": {"count": 4200, "test_share": 0}, "training": {"batch_size": 2100}},
}


@pytest.mark.parametrize("name", SET_UPS)
@settings(max_examples=5)
@given(stretches=st.lists(st.integers(0, 300), min_size=1, max_size=4))
def test_saving_and_continuing_changes_nothing(name, stretches):
    whole, run = trained(70, **SET_UPS[name]), trained(**SET_UPS[name])
    for turns in stretches:
        # The work is dropped after so many turns, as a pause under load would drop it.
        list(islice(run.train(min(whole.iteration - run.iteration, 1 + turns)), turns))
        run = Run(Experiment.model_validate_json(run.snapshot().model_dump_json()))
    finish(run.train(whole.iteration - run.iteration))
    assert run.snapshot().model_dump() == whole.snapshot().model_dump()


def test_reset_gives_the_same_run_again_and_a_mark_its_future():
    run = trained(5)
    mark = run.mark()
    finish(run.train(run.updates_for(5)))
    for again in (edited(run, "reset"), run.at(mark)):
        finish(again.train(run.iteration - again.iteration))
        assert again.weights.tolist() == run.weights.tolist()


def test_the_seed_moves_the_weights_and_never_the_points():
    first, second = trained(seed=1), trained(seed=2)
    assert first.experiment.data == second.experiment.data
    assert first.weights.tolist() != second.weights.tolist()
