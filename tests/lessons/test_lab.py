"""The lab's answer key says what the core lessons do."""

import re

import pytest

from app.experiment.trace import trace
from app.lessons.course import course
from app.lessons.rehearsal import start_of
from tests.support.server import ROOT

LAB = (ROOT / "docs/lab.md").read_text("utf-8")


def test_the_plan_and_the_key_follow_the_core_lessons():
    core = {id: lesson for id, lesson in course().items() if lesson.core}
    minute = 3
    for id, lesson in core.items():
        assert f"| {minute} | {lesson.title} (`{id}`) |" in LAB
        minute += lesson.minutes
        key = LAB.split(f"### {lesson.title}\n")[1].split("###")[0]
        for step in lesson.steps:
            assert f"| {step.title} |{f' {step.prediction.answer}' if step.prediction else ''} |" in key
    assert f"| {minute} | Hand in |" in LAB


@pytest.mark.parametrize("update", [1, 2])
def test_the_table_for_the_board_is_what_the_trainer_works_out(update):
    traced = trace(start_of(course()["backprop"], update + 1).snapshot(), 0)
    (hidden, output), (hidden_deltas, delta) = traced.outputs, traced.deltas
    from_x1, into_output = [neuron[1] for neuron in traced.weights[0]], traced.weights[1][0][1:]
    (row,) = re.findall(rf"^\| {update} \| 0\.\d.*", LAB, re.MULTILINE)
    printed = [float(number) for number in re.findall(r"-?\d\.\d+", row.replace("−", "-"))]
    assert printed == pytest.approx(
        [*hidden, *output, *delta, *hidden_deltas, *from_x1, *into_output], abs=5.01e-4
    )
