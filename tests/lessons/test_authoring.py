import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.errors import InputError
from app.experiment.configuring import with_changes
from app.experiment.document import Experiment
from app.experiment.report import train_and_report
from app.experiment.run import Run
from app.lessons.authoring import Addition, extend
from app.lessons.rehearsal import rehearse
from app.work import finish

START = Run(
    Experiment(data={"preset": "blobs", "count": 20}, network={"hidden": [], "weights": [[[-19, 10, 1e-7]]]})
).snapshot()
DRAGGED = with_changes(START, {"network.weights": [[[-10, 10, 10]]]})


def add(text="", **parts):
    return extend(Addition(text=text, **parts), ())


def add_task(goal, solved):
    text = add(step={"title": "First", "experiment": START}).text
    return add(text, task={"do": "Do it.", "goal": goal, "hint": "So.", "solved": solved})


def test_a_step_opens_exactly_what_was_saved():
    trained = finish(train_and_report(START, 3)).experiment
    (step,) = add(step={"title": "First", "experiment": trained}).lesson.steps
    assert Experiment.model_validate(step.opening["experiment"]) == trained


def test_show_me_is_the_way_that_the_teacher_took():
    faster = with_changes(START, {"training.learning_rate": 1})
    with_point = with_changes(START, {"data.learn": {"x": [[0, 0]], "y": [0]}})
    for goal, solved, kinds in [
        ("learn_miss == 0", finish(train_and_report(faster, 200)).experiment, ["configure"] * 2 + ["play"]),
        ("learn_miss == 0", DRAGGED, ["weights"]),
        ("learn_count == 1", with_point, ["load"]),
    ]:
        lesson = add_task(goal, solved).lesson
        assert [message["type"] for message in lesson.steps[0].task.script] == kinds
        assert list(rehearse(lesson)) == []


def test_a_task_must_be_unmet_at_first_and_solved_by_the_teacher():
    with pytest.raises(InputError, match="already met"):
        add_task("learn_miss <= 100%", DRAGGED)
    with pytest.raises(InputError, match="Solve the task in the playground first: Training % wrong is"):
        add_task("learn_miss == 0", START)


words = st.text(
    st.sampled_from("ab:#-[]{},*&!'\"`\\\n é😀") | st.characters(codec="utf-8"), min_size=1, max_size=12
)


@settings(max_examples=50)
@given(words, words)
def test_whatever_is_typed_stays_text(title, question):
    step = {"title": "First", "experiment": START}
    lesson = add(title=title, step=step, write={"question": question}).lesson
    assert (lesson.title, lesson.steps[0].question.text) == (title, question)
