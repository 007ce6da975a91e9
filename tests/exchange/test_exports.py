"""Exported networks are run, and must give the trainer's own outputs."""

import ast
import csv
import io
import json
import subprocess
import sys

import numpy as np
import onnx
import onnxruntime
import pytest

from app.exchange.exports import export
from app.exchange.spreadsheet import write_csv
from app.experiment.document import Experiment
from app.experiment.run import Run
from app.work import finish

DERIVED = ["x1_squared", "x2_squared", "x1_times_x2", "sin_x1", "sin_x2"]
AWKWARD = ["=1+1", "<b>x</b>", 'say "hi"\nand \'\'\'bye"""\\', "{{ 7 * 7 }}"]
MASSES = {"x": [[1e9 + 40 * i, 5, np.sin(i)] for i in range(12)], "y": [3000 + 17 * i**2 for i in range(12)]}
CASES = {
    "default": {},
    "every activation": {
        "network": {
            "hidden": [3] * 6,
            "activation": ["sine", "leaky_relu", "tanh", "linear", "relu", "sigmoid"],
        }
    },
    "no hidden layer or bias": {"network": {"hidden": [], "bias": False}},
    "softmax": {"data": {"preset": "penguins"}, "network": {"output": "softmax"}},
    "softmax of two": {"network": {"output": "softmax"}},
    "derived and scaled": {"data": {"preset": "iris"}, "network": {"derived": DERIVED, "ignored": [0]}},
    "derived and unscaled": {
        "data": {"preset": "playground_xor", "scale": False},
        "network": {"derived": DERIVED, "output": "tanh"},
        "scoring": {"refusal": True},
    },
    "refusals among three": {"data": {"preset": "wine"}, "scoring": {"refusal": True}},
    "muted": {"network": {"hidden": [4, 3], "muted": [[0, 1], [1, 2]]}},
    "one input": {"data": {"preset": "sine"}},
    "large units and a constant column": {"data": {"task": "regression", "learn": MASSES}},
    "tanh regression": {"data": {"task": "regression", "learn": MASSES}, "network": {"output": "tanh"}},
    "wide": {"network": {"hidden": [40, 12]}},
    "awkward names": {
        "data": {
            "learn": {"x": [[0, 1, 2, 3], [3, 1, 0, 2], [1, 1, 1, 0], [2, 0, 2, 2]], "y": [0, 1, 2, 3]},
            "feature_names": AWKWARD,
            "class_names": AWKWARD,
            "target_name": "@SUM(A1)",
        }
    },
}


def trained(case):
    run = Run(Experiment.model_validate(CASES[case]))
    finish(run.train(run.updates_for(5)))
    return run


def exported(run, format, epochs=0):
    return finish(export(run, format, epochs, 60))


def rows_and_outputs(run):
    """The learn rows, and some well outside them."""
    rows = np.array(run.experiment.data.learn.x)
    rows = np.vstack([rows, rows + 2 * np.ptp(rows, axis=0) + 1])
    return rows, finish(run.predict(rows))


def script_of(run):
    script = {"__name__": "network"}
    exec(exported(run, "numpy"), script)
    return script


def read_csv(content):
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"), newline="")))


@pytest.mark.parametrize("case", CASES)
def test_the_numpy_script_gives_the_trainers_outputs(case):
    run = trained(case)
    rows, outputs = rows_and_outputs(run)
    np.testing.assert_allclose(script_of(run)["predict"](rows), outputs, rtol=0, atol=1e-8)


@pytest.mark.parametrize("case", CASES)
def test_the_onnx_model_gives_the_trainers_outputs(case):
    run = trained(case)
    rows, outputs = rows_and_outputs(run)
    model = exported(run, "onnx")
    onnx.checker.check_model(model, full_check=True)
    (given,) = onnxruntime.InferenceSession(model).run(["output"], {"input": rows})
    np.testing.assert_allclose(given, outputs, rtol=0, atol=1e-5)


@pytest.mark.parametrize("case", CASES)
def test_the_pytorch_module_is_python_that_holds_the_scripts_numbers(case):
    run = trained(case)
    assignments = [node for node in ast.parse(exported(run, "pytorch")).body if isinstance(node, ast.Assign)]
    constants, script = (
        {node.targets[0].id: ast.literal_eval(node.value) for node in assignments},
        script_of(run),
    )
    assert {"FEATURES", "W1", "B1"} <= constants.keys()
    for name, value in constants.items():
        np.testing.assert_array_equal(value, script[name])


@pytest.mark.parametrize("case", ["default", "softmax", "derived and unscaled", "refusals among three"])
def test_the_script_and_the_predictions_agree_with_the_reported_misses(case):
    run = trained(case)
    header, *rows = read_csv(exported(run, "predictions"))
    at, score = header.index("predicted"), finish(run.measure()).test
    rows = [row for row in rows if row[0] == "test"]
    assert np.mean([row[at] not in ("", row[at - 1]) for row in rows]) == pytest.approx(score.miss)
    assert np.mean([row[at] == "" for row in rows]) == pytest.approx(score.refused or 0)
    assert script_of(run)["classify"](run.experiment.data.test.x) == [row[at] or None for row in rows]


def test_the_script_runs_from_the_command_line(tmp_path):
    run = trained("one input")
    (tmp_path / "network.py").write_bytes(exported(run, "numpy"))
    printed = subprocess.check_output([sys.executable, "network.py", "0.25"], cwd=tmp_path, text=True)
    assert float(printed.split("->")[1]) == pytest.approx(finish(run.predict([[0.25]]))[0, 0])


def test_awkward_names_stay_text_in_every_export():
    run = trained("awkward names")
    script = script_of(run)
    assert (script["FEATURES"], script["CLASSES"], script["TARGET"]) == (AWKWARD, AWKWARD, "@SUM(A1)")
    properties = {
        entry.key: entry.value for entry in onnx.load_from_string(exported(run, "onnx")).metadata_props
    }
    assert json.loads(properties["features"]) == AWKWARD
    for format in ("points", "predictions"):
        header, first, *_ = read_csv(exported(run, format))
        assert header[:6] == ["set", "'=1+1", *AWKWARD[1:], "'@SUM(A1)"]
        assert first[:6] == ["training", "0.0", "1.0", "2.0", "3.0", "'=1+1"]


def test_csv_guards_formulas_but_not_negative_numbers():
    content = write_csv(["a;=1", "b"], [[" =cmd", -1.5], ["\t+1", None]])
    assert content.decode() == '\ufeff"a;=1","b"\r\n"\' =cmd",-1.5\r\n"\'\t+1",""\r\n'


def test_history_has_a_row_for_each_epoch():
    run, other = trained("default"), trained("default")
    _, *rows = read_csv(exported(run, "history", epochs=3))
    finish(other.train(other.updates_for(3)))
    assert [row[0] for row in rows] == ["5", "6", "7", "8"]
    assert float(rows[-1][2]) == finish(other.measure()).learn.error


def test_an_empty_square_exports_too():
    run = Run(Experiment.model_validate({"data": {"preset": "empty"}}))
    assert len(read_csv(exported(run, "predictions"))) == 1
    assert script_of(run)["predict"]([0.5, 0.5]).shape == (1, 1)
