"""Plays a lesson without a page, to see that its tasks can be done and that its claims hold."""

from collections.abc import Iterator

from pydantic import TypeAdapter, ValidationError

from app.errors import InputError, explain
from app.experiment.document import Experiment
from app.experiment.editing import apply_edit
from app.experiment.edits import Edit
from app.experiment.run import Run
from app.lessons.actions import Action, Message
from app.lessons.goals import Verdict, judge
from app.lessons.lesson import Claim, Lesson, LessonTask
from app.lessons.source import LessonError
from app.work import Work, finish

_EDIT: TypeAdapter[Edit] = TypeAdapter(Edit)


def play(run: Run, script: list[Message]) -> Work[Run]:
    """What the socket would make of these messages. `run` itself stays as it is."""
    run = run.at(run.mark())
    for message in script:
        match message["type"]:
            case "load":
                run = Run(Experiment.model_validate(message["experiment"]))
            case "step":
                yield from run.train(1)
            case "play":
                epochs = (run.experiment.training.stop_epoch or 0) - run.epoch
                if epochs <= 0:
                    raise InputError(f"train_to: the run is already at epoch {run.epoch}")
                yield from run.train(run.updates_for(epochs))
            case _:
                run = yield from apply_edit(run, _EDIT.validate_python(message))
    return run


def start_of(lesson: Lesson, index: int) -> Run:
    return finish(play(Run(Experiment()), lesson.lead_up(index)))


def rehearse(lesson: Lesson) -> Iterator[LessonError]:
    run = Run(Experiment())
    for step in lesson.steps:
        start = run = finish(play(run, [step.opening] if step.opening else []))
        if step.task:
            try:
                run = finish(play(start, step.task.script))
            except (InputError, ValidationError) as error:
                yield LessonError(step.task.line, f'"Show me" is refused: {explain(error)}')
                return
            yield from _task_faults(step.task, start, run)
        for claim in step.claims:
            try:
                yield from _claim_faults(claim, run if claim.block.start == "solved" else start)
            except (InputError, ValidationError) as error:
                yield LessonError(claim.line, f"this claim cannot be run: {explain(error)}")


def shortfall(verdict: Verdict) -> str:
    return "; ".join(f"{c.label} is {c.value}, and should be {c.wanted}" for c in verdict.checks if not c.met)


def _task_faults(task: LessonTask, start: Run, solved: Run) -> Iterator[LessonError]:
    if finish(judge(start, task.goal)).met:
        yield LessonError(task.line, "this task's goal is already met when its step starts")
    if not (verdict := finish(judge(solved, task.goal))).met:
        yield LessonError(task.line, f'"Show me" does not reach the goal: {shortfall(verdict)}')


def _claim_faults(claim: Claim, run: Run) -> Iterator[LessonError]:
    block = claim.block
    if block.seeds is None:
        if not (verdict := finish(judge(finish(play(run, claim.script)), block.holds))).met:
            yield LessonError(claim.line, f'"{block.says}" does not hold: {shortfall(verdict)}')
        return
    reseeds = (Action(set={"seed": seed}).messages() for seed in range(block.seeds))
    runs = (finish(play(run, reseed + claim.script)) for reseed in reseeds)
    times = sum(finish(judge(ended, block.holds)).met for ended in runs)
    least, most = block.times or (block.seeds, block.seeds)
    if not least <= times <= most:
        yield LessonError(claim.line, f'"{block.says}" holds for {times} seeds, not for {least} to {most}')
