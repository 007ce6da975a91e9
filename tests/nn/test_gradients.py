"""Backpropagation against finite differences of losses that are written out here afresh."""

from itertools import product
from typing import get_args

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.errors import InputError
from app.experiment.network import ActivationName, OutputName
from app.experiment.training import LossName
from app.work import finish
from tests.support.runs import trained

CURVES = {
    "sigmoid": lambda d: 1 / (1 + np.exp(-d)),
    "tanh": np.tanh,
    "relu": lambda d: np.where(d > 0, d, 0),
    "leaky_relu": lambda d: np.where(d > 0, d, 0.01 * d),
    "linear": lambda d: d,
    "sine": np.sin,
    "softmax": lambda d: np.exp(d) / np.exp(d).sum(axis=1, keepdims=True),
}


def plain_loss(run, weights):
    data, name, output = run.experiment.data, run.experiment.training.loss, run.shape.output
    y = np.array(data.learn.x)
    for at, (layer, curve) in enumerate(zip(run.shape.layers(weights), run.shape.activations, strict=True)):
        d = layer[:, 0] + y @ layer[:, 1:].T
        y = CURVES[curve](d) * [(at, neuron) not in run.shape.muted for neuron in range(len(layer))]
    t = np.array(data.learn.y)[:, None]
    if data.task == "classification":
        t = t if y.shape[1] == 1 else np.eye(y.shape[1])[t[:, 0].astype(int)]
        t = 2 * t - 1 if output == "tanh" else t
    e = t - y
    if name in ("cross_entropy", "kl"):
        p, q = ((t + 1) / 2, (y + 1) / 2) if output == "tanh" else (t, y)
        if output != "softmax":
            p, q = np.hstack([p, 1 - p]), np.hstack([q, 1 - q])
        own = p * np.log(np.where(p > 0, p, 1)) if name == "kl" else 0
        return (own - p * np.log(q)).sum(axis=1).mean()
    if name == "rmse":
        return np.sqrt(np.mean(e**2))
    each = {
        "mse": e**2 / 2,
        "arctan": np.arctan(e) ** 2 / 2,
        "exponential": np.exp(-np.where(t > 0.5, d, -d)),
    }
    return each[name].sum(axis=1).mean()


def random_rows(rows, classes, seed=0):
    random = np.random.default_rng(seed)
    y = np.arange(rows) % classes if classes else random.random(rows)
    learn = {"x": random.random((rows, 3)).tolist(), "y": y.tolist()}
    return {"task": "classification" if classes else "regression", "learn": learn}


def assert_gradient_is_right(run):
    steps = 1e-6 * np.eye(len(run.weights))
    slopes = [
        (plain_loss(run, run.weights + step) - plain_loss(run, run.weights - step)) / 2e-6 for step in steps
    ]
    assert finish(run.gradient()) == pytest.approx(slopes, abs=1e-7)
    assert finish(run.loss_at(run.weights[None]))[0] == pytest.approx(plain_loss(run, run.weights))


@pytest.mark.parametrize(
    ("output", "loss", "classes"), [*product(get_args(OutputName), get_args(LossName), [0, 2, 3])]
)
def test_every_pairing_has_the_right_gradient_or_is_refused_with_a_reason(output, loss, classes):
    is_linear = output == "linear" or (output == "auto" and not classes)
    senseless = (
        (output == "softmax" and not classes)
        or (loss in ("cross_entropy", "kl") and is_linear)
        or (loss == "exponential" and (not classes or is_linear or (output == "softmax" and classes > 2)))
    )
    for activation in get_args(ActivationName):
        network = {"hidden": [3, 2], "activation": activation, "output": output, "init": "uniform"}
        sections = {"data": random_rows(7, classes), "network": network, "training": {"loss": loss}}
        if senseless:
            with pytest.raises(InputError, match=r"^(training\.loss|network\.output): .*(, so|, and) "):
                trained(**sections)
        else:
            assert_gradient_is_right(trained(**sections))


@settings(max_examples=30)
@given(
    st.lists(st.tuples(st.integers(1, 4), st.sampled_from(get_args(ActivationName))), max_size=4),
    st.integers(0, 100),
    st.booleans(),
)
def test_mixed_layers_and_muted_neurons(layers, seed, mute):
    network = {
        "hidden": [neurons for neurons, _ in layers],
        "activation": [name for _, name in layers],
        "init": "uniform",
        "muted": [(0, 0)] if mute and layers else [],
    }
    assert_gradient_is_right(trained(seed=seed, data=random_rows(5, 3, seed), network=network))


@pytest.mark.parametrize("loss", ["mse", "rmse", "cross_entropy"])
def test_a_batch_taken_in_chunks_makes_the_step_of_the_whole(loss):
    training = {"loss": loss, "optimizer": "sgd", "learning_rate": 0.5, "batch_size": None}
    run = trained(data=random_rows(4500, 3), network={"hidden": [2]}, training=training)
    assert run.shape.chunk_rows() < 4500
    assert_gradient_is_right(run)
    expected = run.weights - 0.5 * finish(run.gradient())
    finish(run.train(1))
    assert run.weights == pytest.approx(expected, abs=1e-12)
