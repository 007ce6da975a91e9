import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import TypeAdapter, ValidationError

from app.experiment.document import Experiment
from app.experiment.run import Run
from app.lessons.goals import Goal, judge
from app.lessons.measures import MEASURES, SETTINGS
from app.work import finish
from tests.support.server import ROOT

# d = -5 + 6·x1 + 8·x2 is 2, -3, 9 and -5 on these rows, so the last one is wrong.
ROWS = {"x": [[0.5, 0.5], [0.2, 0.1], [1, 1], [0, 0]], "y": [1, 0, 1, 1]}
RUN = Run(Experiment(data={"learn": ROWS}, network={"hidden": [], "weights": [[[-5, 6, 8]]]}))
OUTPUTS = [1 / (1 + math.exp(-d)) for d in (2, -3, 9, -5)]


def check(condition, run=RUN):
    return finish(judge(run, TypeAdapter(Goal).validate_python(condition))).checks[0]


@pytest.mark.parametrize(
    "condition",
    [
        "learn_miss == 25%",
        "learn_miss<=0.25",
        "learn_count == 4",
        "neurons == 0",
        "norm(0, 0) == 10",
        "weight(0, 0, 0) == -5",
        "weight(0, 0, 1) < weight(0, 0, 2)",
        "sum(0, 0, 1) == -3",
        f"mean(0, 0) ~ {sum(OUTPUTS) / 4:.9f}",
        f"output(0.2, 0.1) ~ {OUTPUTS[1]:.9f}",
        f"delta(0, 0, 0) ~ {(1 - OUTPUTS[0]) ** 2 * OUTPUTS[0]:.9f}",
        "output(0.5, 0.5) ~ 0.88",
        "training.optimizer == adam",
        "training.optimizer != sgd",
        "network.hidden == []",
        "view.axes == [0, 1]",
        "network.bias == true",
        "training.stop_epoch == null",
        "data.preset == null",
    ],
)
def test_what_was_worked_out_by_hand_holds(condition):
    assert check(condition).met


@pytest.mark.parametrize(
    "condition",
    [
        "learn_miss < 25%",
        "output(0.5, 0.5) ~ 0.880",
        "network.bias == false",
        "training.optimizer == sgd",
        # What does not exist meets no condition.
        "test_miss <= 100%",
        "test_miss != 0",
        "learn_miss != test_miss",
        "norm(0, 1) >= 0",
        "mean(3, 0) >= 0",
        "sum(0, 0, 99) != 0",
        "output(1, 2, 3) >= 0",
        "largest_error >= 0",
    ],
)
def test_what_is_not_so_is_unmet(condition):
    assert not check(condition).met


def test_a_condition_is_put_in_words():
    assert check("learn_miss <= 3%").model_dump() == {
        "label": "Training % wrong",
        "value": "25%",
        "wanted": "at most 3%",
        "met": False,
    }
    assert check("training.optimizer == sgd").wanted == "Gradient descent"


def test_a_box_is_mixed_when_it_holds_two_classes():
    def at(vigilance):
        return Run(Experiment(data={"learn": ROWS}, view={"vigilance": vigilance}))

    # At 0 one box takes every row, and at 1 each row has its own.
    assert [check("mixed_boxes == 0", at(vigilance)).value for vigilance in (0, 1)] == ["1", "0"]


def test_a_setting_can_be_compared_with_a_word():
    assert check("data.preset == moons", Run(Experiment(data={"preset": "moons"}))).met


@pytest.mark.parametrize("preset", ["empty", "sine", "iris"])
def test_every_measure_and_setting_can_be_read_on_any_data(preset):
    run = Run(Experiment(data={"preset": preset}))
    for name, measure in MEASURES.items():
        assert check(f"{name}({', '.join('0' for _ in measure.arguments)}) >= 0", run).label
    for name in SETTINGS:
        assert check(f"{name} == 1", run).label


WORDS = [
    *MEASURES,
    "seed",
    "network.init",
    "(",
    ")",
    ",",
    "0",
    "-1",
    "0.5",
    "%",
    "==",
    "<",
    "~",
    "[",
    "zeros",
    '"',
]


@given(st.lists(st.sampled_from(WORDS), max_size=9).map("".join))
def test_any_condition_is_judged_or_refused_with_a_reason(condition):
    try:
        assert check(condition).label
    except ValidationError as error:
        assert "goal: " in str(error)


def test_the_manual_names_every_measure():
    manual = (ROOT / "docs/lessons.md").read_text("utf-8")
    assert [name for name, measure in MEASURES.items() if f"`{measure.usage(name)}`" not in manual] == []
