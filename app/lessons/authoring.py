"""Adds what a teacher did in the page to the text of a lesson. The text is the only copy of a draft."""

from collections.abc import Iterator
from time import perf_counter
from typing import Any

import yaml
from pydantic import Field, ValidationError

from app.errors import InputError
from app.experiment.document import Experiment
from app.experiment.fields import Model, Name
from app.experiment.run import Run
from app.lessons.actions import MOST_ACTIONS, MOST_EPOCHS, Action
from app.lessons.blocks import FORMAT_VERSION, PredictBlock, Prose, WriteBlock
from app.lessons.goals import Goal, judge
from app.lessons.lesson import Lesson
from app.lessons.measures import SETTINGS, setting_of
from app.lessons.parse import LONGEST_FILE, parse_lesson
from app.lessons.rehearsal import play, shortfall, start_of
from app.lessons.scenes import Controls
from app.work import finish, within

_SECONDS_TO_TRY = 3


class NewStep(Model):
    title: str = Field(pattern=r"^[^\r\n]+$")
    text: str = ""
    show: list[Name] | None = None
    experiment: Experiment


class NewTask(Model):
    do: Prose
    goal: Goal
    hint: Prose
    solved: Experiment


class Addition(Model):
    text: str = Field("", max_length=LONGEST_FILE, description="The lesson so far.")
    title: Name = Field("My lesson", description="Used if there is no text yet.")
    step: NewStep | None = None
    task: NewTask | None = None
    predict: PredictBlock | None = None
    write: WriteBlock | None = None


class Draft(Model):
    text: str
    lesson: Lesson


def extend(addition: Addition, controls: Controls) -> Draft:
    """A task or a question goes to the last step."""
    parts = [
        addition.text.rstrip() or f"---\n{_yaml({'version': FORMAT_VERSION, 'title': addition.title})}---"
    ]
    if step := addition.step:
        page = {"show": step.show, "tab": step.experiment.view.tab}
        parts += [f"## {step.title}", step.text.strip(), _block("page", page)]
        parts.append(_block("experiment", step.experiment.model_dump(mode="json")))
    if task := addition.task:
        lesson = parse_lesson("\n\n".join(parts), controls)
        show_me = _solution(start_of(lesson, len(lesson.steps) - 1), task)
        parts.append(_block("task", task.model_dump(exclude={"solved"}) | {"show_me": show_me}))
    for kind, question in [("predict", addition.predict), ("write", addition.write)]:
        if question:
            parts.append(_block(kind, question.model_dump(exclude_none=True)))
    text = "\n\n".join(filter(None, parts)) + "\n"
    return Draft(text=text, lesson=parse_lesson(text, controls))


def _solution(start: Run, task: NewTask) -> list[dict[str, Any]]:
    """The way to the goal that is best to watch, among those that really get there."""
    if finish(judge(start, task.goal)).met:
        raise InputError("goal: it is already met when the step starts, so there would be nothing to do")
    solved = Run(task.solved)
    if not (verdict := finish(judge(solved, task.goal))).met:
        raise InputError(f"Solve the task in the playground first: {shortfall(verdict)}")
    for actions in _ways(start.snapshot(), solved.snapshot()):
        if 0 < len(actions) <= MOST_ACTIONS and _reaches(start, actions, task.goal):
            return actions
    return [{"open": task.solved.model_dump(mode="json")}]


def _ways(start: Experiment, solved: Experiment) -> Iterator[list[dict[str, Any]]]:
    changes = {
        name: setting_of(solved, name)
        for name in SETTINGS
        if setting_of(solved, name) != setting_of(start, name) and name not in {"view.tab", "view.speed"}
    }
    settings: list[dict[str, Any]] = [{"set": changes}] if changes else []
    if start.progress.epoch < solved.progress.epoch <= MOST_EPOCHS:
        yield [*settings, {"train_to": solved.progress.epoch}]
    yield settings
    before = start.network.weights or []
    yield settings + [
        {"weights": {"layer": layer, "neuron": neuron, "to": weights}}
        for layer, neurons in enumerate(solved.network.weights or [])
        for neuron, weights in enumerate(neurons)
        if changes or layer >= len(before) or before[layer][neuron : neuron + 1] != [weights]
    ]


def _reaches(start: Run, actions: list[dict[str, Any]], goal: list[str]) -> bool:
    script = [message for action in actions for message in Action.model_validate(action).messages()]
    deadline = perf_counter() + _SECONDS_TO_TRY
    try:
        ended = finish(within(play(start, script), lambda: perf_counter() > deadline, start))
    except InputError, ValidationError:
        return False
    return finish(judge(ended, goal)).met


def _block(kind: str, fields: dict[str, Any]) -> str:
    return f"```{kind}\n{_yaml(fields)}```"


def _yaml(fields: dict[str, Any]) -> str:
    """One line for each field, so that points and weights do not bury the text."""
    return "".join(f"{name}: {_one_line(value)}\n" for name, value in fields.items())


def _one_line(value: Any) -> str:
    style = '"' if isinstance(value, str) else None
    options: dict[str, Any] = {"allow_unicode": True, "sort_keys": False, "width": LONGEST_FILE}
    listed: str = yaml.dump(
        [value], Dumper=yaml.CSafeDumper, default_flow_style=True, default_style=style, **options
    )
    return listed.strip()[1:-1]
