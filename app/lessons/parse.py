"""Turns the text of a lesson file into a `Lesson`, or says on which line it is faulty."""

import re
from dataclasses import dataclass, field

from markdown_it.token import Token

from app.errors import check_limit
from app.experiment.fields import Model
from app.lessons import markup
from app.lessons.actions import Action, Message, load
from app.lessons.blocks import ClaimBlock, Header, PageBlock, PredictBlock, TaskBlock, WriteBlock
from app.lessons.lesson import Claim, Lesson, LessonStep, LessonTask, Prediction, WrittenQuestion
from app.lessons.progress import MOST_STEPS
from app.lessons.scenes import Controls, build_scene, hidden_controls
from app.lessons.source import Block, LessonError

LONGEST_FILE = 2**20
_LONGEST_TITLE = 100
_KINDS = ("experiment", "page", "predict", "task", "write", "claim")
_HEADER = re.compile(r"---[ \t]*\r?\n(.*?)^---[ \t]*\r?$", re.DOTALL | re.MULTILINE)


@dataclass
class _Section:
    """What stands under one `##` heading."""

    line: int
    title: str
    text: list[Token] = field(default_factory=list)
    blocks: dict[str, Block] = field(default_factory=dict)
    claims: list[Block] = field(default_factory=list)

    def add(self, token: Token, line: int) -> None:
        kind = token.info.strip() if token.type == "fence" else ""
        if kind in {"", "text"}:
            self.text.append(token)
        elif kind not in _KINDS:
            raise LessonError(line, f'there is no "{kind[:40]}" block. Use one of {", ".join(_KINDS)}, text')
        elif kind in self.blocks:
            raise LessonError(line, f"a step has one {kind} block at most. Start a new step with ##")
        elif kind == "claim":
            self.claims.append(Block(token.content, line))
        else:
            self.blocks[kind] = Block(token.content, line)


def parse_lesson(text: str, controls: Controls = ()) -> Lesson:
    """Without the page's `controls`, their names go unchecked and no step hides any."""
    check_limit("lesson", len(text), LONGEST_FILE, "characters")
    match = _HEADER.match(text)
    if not match:
        raise LessonError(1, "a lesson starts with its version and title, between two lines of ---")
    header = _read(Block(match[1], 1), Header)
    steps: list[LessonStep] = []
    # Blank lines stand in for the header, so that the lines after it keep their numbers.
    for section in _sections("\n" * match[0].count("\n") + text[match.end() :]):
        if len(steps) == MOST_STEPS:
            raise LessonError(section.line, f"a lesson has {MOST_STEPS} steps at most")
        if not steps and "experiment" not in section.blocks:
            raise LessonError(section.line, "the first step needs an experiment block")
        step = _step(section, steps[-1] if steps else None, controls)
        if any(step.id == earlier.id for earlier in steps):
            raise LessonError(section.line, "an earlier step has this title, and progress is kept by title")
        steps.append(step)
    if not steps:
        raise LessonError(text.count("\n") + 1, "a lesson needs a step: a line that starts with ##")
    return Lesson(**dict(header), steps=steps)


def _sections(body: str) -> list[_Section]:
    sections: list[_Section] = []
    tokens = iter(markup.tokenize(body))
    for token in tokens:
        line = token.map[0] + 1 if token.map else 0
        if token.type == "heading_open" and token.markup == "##" and token.level == 0:
            title, _ = next(tokens).content, next(tokens)
            if not 0 < len(title) <= _LONGEST_TITLE:
                raise LessonError(line, f"a step's title has 1 to {_LONGEST_TITLE} characters")
            sections.append(_Section(line, title))
        elif sections:
            sections[-1].add(token, line)
        else:
            raise LessonError(line, "this belongs in a step. Start one with a line such as ## First look")
    return sections


def _step(section: _Section, before: LessonStep | None, controls: Controls) -> LessonStep:
    blocks, opening = section.blocks, None
    page, hidden = (before.page, before.hidden) if before else (PageBlock(), [])
    if block := blocks.get("experiment"):
        with block.locating():
            opening = load(build_scene(block.value))
    if block := blocks.get("page"):
        page = _read(block, PageBlock)
        with block.locating():
            hidden = hidden_controls(page.show, page.hide, page.tab, dict(controls)) if controls else []
    return LessonStep(
        id="-".join(re.findall(r"\w+", section.title.lower())) or section.title,
        title=section.title,
        html=markup.to_html(section.text),
        opening=opening,
        page=page,
        hidden=hidden,
        prediction=_prediction(blocks["predict"]) if "predict" in blocks else None,
        task=_task(blocks["task"]) if "task" in blocks else None,
        question=_question(blocks["write"]) if "write" in blocks else None,
        claims=[_claim(block) for block in section.claims],
    )


def _read[M: Model](block: Block, model: type[M]) -> M:
    if not isinstance(block.value, dict):
        raise LessonError(block.line, f"expected lines such as {next(iter(model.model_fields))}: ...")
    with block.locating():
        return model.model_validate(block.value)


def _script(block: Block, name: str, actions: list[Action]) -> list[Message]:
    script = []
    for index, action in enumerate(actions):
        with block.locating(name, index, "open"):
            script += action.messages()
    return script


def _task(block: Block) -> LessonTask:
    task = _read(block, TaskBlock)
    return LessonTask(
        line=block.line,
        html=markup.render(task.do),
        goal=task.goal,
        hint_html=markup.render(task.hint),
        then_html=markup.render(task.then or ""),
        script=_script(block, "show_me", task.show_me),
    )


def _prediction(block: Block) -> Prediction:
    asked = _read(block, PredictBlock)
    return Prediction(
        html=markup.render(asked.question),
        choices=asked.choices,
        answer=asked.answer,
        because_html=markup.render(asked.because or ""),
    )


def _question(block: Block) -> WrittenQuestion:
    text = _read(block, WriteBlock).question
    return WrittenQuestion(text=text, html=markup.render(text))


def _claim(block: Block) -> Claim:
    claim = _read(block, ClaimBlock)
    return Claim(line=block.line, block=claim, script=_script(block, "after", claim.after))
