"""From the same weights, training follows scikit-learn, and the baseline matches its nearest neighbours."""

import numpy as np
import pytest
from sklearn.metrics import confusion_matrix
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.neural_network import MLPClassifier, MLPRegressor

from app.work import finish
from tests.support.runs import outputs, reported, trained

PROBLEMS = {
    "two classes": ("moons", "sigmoid", "cross_entropy"),
    "softmax": ("three_classes", "softmax", "cross_entropy"),
    "regression": ("hills", "linear", "mse"),
}


@pytest.mark.parametrize("activation", ["sigmoid", "tanh", "relu"])
@pytest.mark.parametrize("optimizer", ["sgd", "adam"])
@pytest.mark.parametrize("problem", PROBLEMS)
def test_twenty_epochs(problem, optimizer, activation):
    preset, output, loss = PROBLEMS[problem]
    run = trained(
        data={"preset": preset},
        network={"hidden": [5, 4], "activation": activation, "output": output, "init": "xavier"},
        training={"optimizer": optimizer, "learning_rate": 0.02, "loss": loss, "shuffle": False},
    )
    learn = run.experiment.data.learn
    kind = MLPRegressor if problem == "regression" else MLPClassifier
    name = activation.replace("sigmoid", "logistic")
    peer = kind(
        hidden_layer_sizes=(5, 4), activation=name, solver=optimizer, alpha=0, batch_size=32,
        learning_rate_init=0.02, shuffle=False, nesterovs_momentum=False,
    )  # fmt: skip
    classes = {} if problem == "regression" else {"classes": np.unique(learn.y)}
    peer.partial_fit(learn.x, learn.y, **classes)  # Makes its arrays.
    del peer._optimizer
    for at, layer in enumerate(run.shape.layers(run.weights)):
        peer.intercepts_[at][:], peer.coefs_[at][:] = layer[:, 0], layer[:, 1:].T

    before = run.weights.copy()
    finish(run.train(run.updates_for(20)))
    for _ in range(20):
        peer.partial_fit(learn.x, learn.y)

    assert np.abs(run.weights - before).max() > 0.05
    for at, layer in enumerate(run.shape.layers(run.weights)):
        assert layer == pytest.approx(np.c_[peer.intercepts_[at], peer.coefs_[at].T], abs=1e-7)


@pytest.mark.parametrize(("rows", "columns"), [(200, 2), (1500, 2), (1500, 9)])
def test_nearest_neighbours_for_numbers_in_the_users_units(rows, columns):
    random = np.random.default_rng(1)
    x = random.random((rows, columns)) * np.arange(1, columns + 1) ** 3 + 5
    y = 40 * x[:, 0] + random.normal(size=rows)
    half = rows // 2
    parts = {"learn": np.s_[:half], "test": np.s_[half:]}
    data = {name: {"x": x[part].tolist(), "y": y[part].tolist()} for name, part in parts.items()}
    scaled = (x - x[:half].min(axis=0)) / np.ptp(x[:half], axis=0)
    guesses = KNeighborsRegressor(10).fit(scaled[:half], y[:half]).predict(scaled[half:])
    knear = reported(data={"task": "regression", **data}).knear
    assert knear.error == pytest.approx(np.sqrt(np.mean((guesses - y[half:]) ** 2)))
    assert knear.miss is None


def test_nearest_neighbours_and_the_confusion_matrix_for_classes():
    report = reported(5, data={"preset": "three_classes", "noise": 0.9})
    learn, test = report.experiment.data.learn, report.experiment.data.test
    shares = KNeighborsClassifier(10).fit(learn.x, learn.y).predict_proba(test.x)
    assert report.knear.error == pytest.approx(np.sqrt(np.mean((shares - np.eye(3)[np.int_(test.y)]) ** 2)))

    given = outputs(trained(**dict(report.experiment))).argmax(axis=1)
    assert np.array(report.confusion["learn"])[:, :3].tolist() == confusion_matrix(learn.y, given).tolist()
    assert report.learn.miss == pytest.approx(np.mean(given != learn.y))
