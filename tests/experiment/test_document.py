"""Presets, and what a document may hold."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError
from sklearn.datasets import load_iris, load_wine

from app.data.presets import PRESETS
from app.data.split import split_rows
from app.errors import InputError, explain
from app.experiment.document import Experiment
from app.experiment.run import Run
from tests.support.runs import trained


@pytest.mark.parametrize(
    ("document", "message"),
    [
        ('{"netwrok": {}}', "netwrok: unknown field"),
        ('{"version": 2}', "saved by a newer Neuroplane"),
        ('{"training": {"learning_rate": NaN}}', "training.learning_rate: Input should be a finite number"),
        ('{"data": {"learn": {"x": [[1e999]], "y": [0]}}}', "data.learn.x.0.0: Input should be a finite"),
        ('{"data": {"noise": 2000}}', "data.noise: Input should be less than or equal to 1"),
        ('{"data": {"count": 50001}}', "data.count: 50,001 rows is more than the limit of 50,000"),
        ('{"data": {"preset": "swirl"}}', "data.preset: 'swirl' is not one of blobs"),
        ('{"data": {"preset": "iris", "columns": ["Height"]}}', "data.columns: choose one or more"),
        (
            '{"data": {"learn": {"x": [[1], [2, 3]], "y": [0, 1]}}}',
            "data.learn.x.1: expected 1 values, got 2",
        ),
        ('{"data": {"learn": {"x": [[1]], "y": [0.5]}}}', "data.learn.y: a class is a whole number"),
        ('{"data": {"learn": {"x": [[1]], "y": [12]}}}', "13 classes is more than the limit of 12"),
        ('{"network": {"hidden": [1,1,1,1,1,1,1,1,1,1,1]}}', "11 hidden layers is more than the limit of 10"),
        ('{"network": {"hidden": [257]}}', "257 neurons in a layer is more than the limit of 256"),
        ('{"network": {"hidden": [256, 256]}}', "66,817 weights is more than the limit of 50,000"),
        ('{"network": {"hidden": [], "weights": [[[1, 2]]]}}', "network.weights.0.0: expected a bias and 2"),
        ('{"network": {"hidden": [], "bias": false, "weights": [[[1, 2, 3]]]}}', "the bias must be 0"),
        ('{"network": {"muted": [[1, 0]]}}', "network.muted: neuron 0 of layer 1 cannot be muted"),
    ],
)
def test_a_faulty_document_is_refused_by_name(document, message):
    with pytest.raises((InputError, ValidationError)) as refusal:
        Run(Experiment.model_validate_json(document))
    assert message in explain(refusal.value)


@pytest.mark.parametrize("name", PRESETS)
@pytest.mark.parametrize("noise", [0, 1])
def test_a_preset_is_spelled_out_and_opens_unchanged(name, noise):
    saved = trained(data={"preset": name, "noise": noise, "count": 101}).snapshot().model_dump_json()
    experiment = Experiment.model_validate_json(saved)
    assert Run(experiment).snapshot().model_dump_json() == saved
    data, preset = experiment.data, PRESETS[name]
    if preset.sized:
        assert len(data.learn.x) + len(data.test.x) == 101
    if preset.group in ("shapes", "regression"):
        assert (data.scaling.low, data.scaling.high) == ([0] * data.width, [1] * data.width)


@pytest.mark.parametrize(("name", "load"), [("iris", load_iris), ("wine", load_wine)])
def test_real_data_is_the_published_data(name, load):
    sample = PRESETS[name].sample(0, 0, 0, PRESETS[name].columns)
    assert sample.x == pytest.approx(load().data) and sample.y.tolist() == load().target.tolist()


@given(st.lists(st.integers(0, 3), max_size=60), st.floats(0, 0.95), st.integers(0, 9))
def test_a_split_deals_every_row_once_and_each_class_fairly(labels, share, seed):
    learn, test = split_rows(labels, share, seed, stratify=True)
    assert sorted([*learn, *test]) == list(range(len(labels)))
    y = np.array(labels, dtype=int)
    assert set(y[learn]) == set(labels)
    for label in set(labels):
        assert abs((y[test] == label).sum() - share * (y == label).sum()) <= len(set(labels))
