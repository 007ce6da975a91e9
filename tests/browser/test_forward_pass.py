"""The page's forward pass, against the trainer's."""

from typing import get_args

import numpy as np
import pytest

from app.experiment.document import Experiment
from app.experiment.network import ActivationName, DerivedName
from app.experiment.run import Run
from app.experiment.trace import trace
from app.work import finish
from tests.support.browser import open_page

IN_THE_PAGE = """async ([layout, experiment]) => {
  const { Model } = await import("./static/geometry/forward.js");
  const model = new Model(layout, experiment, Float64Array.from(experiment.network.weights.flat(2)));
  const rows = experiment.data.learn.x;
  const pass = model.runRows(rows);
  return { first: model.trace(rows[0]), answers: rows.map((_, row) => model.answer(pass, row)) };
}"""

_random = np.random.default_rng(3)
X = (_random.normal(size=(60, 3)) * [5, 0.1, 2] + [3, 1, -2]).tolist()
DATA = {
    "two classes": {"learn": {"x": X, "y": [row % 2 for row in range(60)]}},
    "three classes": {"learn": {"x": X, "y": [row % 3 for row in range(60)]}},
    "regression": {"task": "regression", "learn": {"x": X, "y": _random.normal(200, 30, 60).tolist()}},
}
TWO = DATA["two classes"]

CASES = {
    **{name: {"data": TWO, "network": {"activation": name}} for name in get_args(ActivationName)},
    **{
        f"{output} output, {task}, refusal {refusal}": {
            "data": data,
            "network": {"output": output},
            "scoring": {"refusal": refusal},
        }
        for task, data in DATA.items()
        for output in ("sigmoid", "softmax", "tanh", "linear")
        for refusal in (False, True)
        if task != "regression" or not (refusal or output == "softmax")
    },
    **{
        f"{name}, scale {scale}": {"data": TWO | {"scale": scale}, "network": {"derived": [name]}}
        for name in get_args(DerivedName)
        for scale in (True, False)
    },
    "mixed layers": {"data": TWO, "network": {"activation": ["relu", "sine"]}},
    "no hidden layer": {"data": TWO, "network": {"hidden": []}},
    "no biases": {"data": TWO, "network": {"bias": False}},
    "muted": {"data": TWO, "network": {"muted": [[0, 1], [1, 4]]}},
    "ignored column": {"data": TWO, "network": {"ignored": [1], "derived": ["x1_times_x2"]}},
    "constant column": {"data": {"learn": {"x": [[row[0], 7] for row in X], "y": TWO["learn"]["y"]}}},
    "unscaled regression": {"data": DATA["regression"] | {"scale": False}},
}


@pytest.fixture(scope="module")
def blank(browser, server):
    page = open_page(browser, server.url)
    page.goto("/healthz")
    yield page
    page.context.close()


@pytest.mark.parametrize("name", CASES)
def test_the_page_computes_what_the_trainer_computes(blank, name):
    case = CASES[name]
    run = Run(Experiment.model_validate(case | {"network": {"hidden": [6, 5]} | case.get("network", {})}))
    experiment = run.snapshot()
    seen = blank.evaluate(
        IN_THE_PAGE, [run.layout.model_dump(mode="json"), experiment.model_dump(mode="json")]
    )

    expected = trace(experiment, 0)
    assert seen["first"]["inputs"] == pytest.approx(expected.inputs, abs=1e-10)
    for field in ("sums", "outputs"):
        assert np.concatenate(seen["first"][field]) == pytest.approx(
            np.concatenate(getattr(expected, field)), abs=1e-9
        )

    rows = experiment.data.learn
    if experiment.data.task == "regression":
        assert seen["answers"] == pytest.approx(finish(run.predict(rows.x))[:, 0], abs=1e-8)
        return
    confusion = np.zeros_like(finish(run.tally(run.problem.learn)).confusion)
    np.add.at(
        confusion, (np.array(rows.y, dtype=int), seen["answers"]), 1
    )  # A refusal, -1, is the last column.
    assert confusion.tolist() == finish(run.tally(run.problem.learn)).confusion.tolist()
