"""The goal language: comparisons such as `learn_miss <= 3%`, checked against a run. Nothing is executed."""

import json
import operator
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field

from app.errors import InputError
from app.experiment.fields import Model
from app.experiment.measurement import Measurement
from app.experiment.run import Run
from app.lessons.measures import MEASURES, SETTINGS, Facts, setting_of
from app.work import Work

_NUMBER = re.compile(r"-?\d{1,15}(?:\.(\d{1,15}))?(%?)")
_MEASURE = re.compile(r"([a-z_]+)(?:\((.*)\))?")
_COMPARISON = re.compile(r"(==|!=|<=|>=|<|>|~)")
_ORDERS: dict[str, tuple[Callable[[Any, Any], bool], str]] = {
    "<": (operator.lt, "under"),
    "<=": (operator.le, "at most"),
    ">": (operator.gt, "over"),
    ">=": (operator.ge, "at least"),
}
_WORDS = {"==": "", "!=": "not", "~": "about"} | {sign: words for sign, (_, words) in _ORDERS.items()}


@dataclass(frozen=True)
class _Reading:
    """A measure with its arguments, or a setting."""

    name: str
    arguments: tuple[float, ...] = ()

    def value(self, facts: Facts) -> Work[Any]:
        if self.name in SETTINGS:
            return setting_of(facts.run.experiment, self.name)
        return (yield from facts.measure(self.name, self.arguments))

    def label(self, facts: Facts) -> str:
        if self.name in SETTINGS:
            return SETTINGS[self.name].label
        return facts.label(self.name, self.arguments)

    def format(self, value: Any) -> str:
        if value is None:
            return "none"
        if isinstance(value, bool):
            return "on" if value else "off"
        if self.name in MEASURES and MEASURES[self.name].share:
            return f"{100 * value:.3g}%"
        if isinstance(value, int | float):
            return (f"{value:,.0f}" if 1000 <= abs(value) < 1e9 else f"{value:.3g}").replace("-", "−")
        choices = SETTINGS[self.name].choices if self.name in SETTINGS else {}
        return ", ".join(choices.get(str(v), str(v)) for v in (value if isinstance(value, list) else [value]))


@dataclass(frozen=True)
class _Condition:
    subject: _Reading
    sign: str
    target: Any
    tolerance: float = 1e-12

    def holds(self, value: Any, target: Any) -> bool:
        numbers = isinstance(value, int | float) and isinstance(target, int | float)
        if self.sign in _ORDERS:
            return numbers and _ORDERS[self.sign][0](value, target)
        if self.subject.name in MEASURES and not numbers:
            return False
        same = abs(value - target) <= self.tolerance if numbers else value == target
        return bool(same) != (self.sign == "!=")


def _number(text: str) -> tuple[float, float] | None:
    """The value, and half a unit of the last digit written."""
    match = _NUMBER.fullmatch(text.strip())
    if not match:
        return None
    unit = 100 if match[2] else 1
    return float(match[0].rstrip("%")) / unit, 0.5 * 10 ** -len(match[1] or "") / unit


def _reading(text: str) -> _Reading:
    if text in SETTINGS:
        return _Reading(text)
    match = _MEASURE.fullmatch(text)
    if not match or match[1] not in MEASURES:
        raise InputError(f'goal: "{text}" is not a measure, such as learn_miss, or a setting, such as seed')
    numbers = [_number(part) for part in match[2].split(",")] if match[2] else []
    arguments = tuple(number[0] for number in numbers if number)
    measure = MEASURES[match[1]]
    if len(arguments) != len(numbers) or not measure.accepts(arguments):
        raise InputError(f"goal: write {measure.usage(match[1])}, not {text}")
    return _Reading(match[1], arguments)


def _parse(text: str) -> _Condition:
    if text.count("(") != text.count(")"):
        raise InputError(f'goal: "{text}" is cut short. Within [ ], a condition with commas needs quotes')
    parts = [part.strip() for part in _COMPARISON.split(text)]
    if len(parts) != 3:
        raise InputError(f'goal: "{text}" needs exactly one of == != < <= > >= ~, as in learn_miss == 0')
    subject, sign, target = _reading(parts[0]), parts[1], parts[2]
    if number := _number(target):
        return _Condition(subject, sign, *(number if sign == "~" else number[:1]))
    if subject.name in MEASURES:
        if sign == "~":
            raise InputError(f'goal: in "{text}", ~ needs a number after it')
        return _Condition(subject, sign, _reading(target))
    choices = SETTINGS[subject.name].choices
    try:
        value = json.loads(target)
    except ValueError:
        value = target
    if choices and isinstance(value, str) and value not in choices:
        raise InputError(f"goal: {subject.name} is one of {', '.join(choices)}, and never {target}")
    if sign not in {"==", "!="}:
        raise InputError(f'goal: in "{text}", {sign} needs a number after it')
    return _Condition(subject, sign, value)


def _checked(text: str) -> str:
    _parse(text)
    return text


Goal = Annotated[
    list[Annotated[str, Field(max_length=200), AfterValidator(_checked)]],
    BeforeValidator(lambda given: [given] if isinstance(given, str) else given),
    Field(min_length=1, max_length=12, description="Conditions that must all hold."),
]


class Check(Model):
    """One condition, in words for the learner."""

    label: str
    value: str
    wanted: str
    met: bool


class Verdict(Model):
    met: bool
    checks: list[Check]


def judge(run: Run, goal: list[str], measurement: Measurement | None = None) -> Work[Verdict]:
    facts, checks = Facts(run, measurement or (yield from run.measure())), []
    for condition in map(_parse, goal):
        subject, target = condition.subject, condition.target
        value = yield from subject.value(facts)
        if isinstance(target, _Reading):
            target = yield from target.value(facts)
        wanted = f"{_WORDS[condition.sign]} {subject.format(target)}".strip()
        met = condition.holds(value, target)
        checks.append(Check(label=subject.label(facts), value=subject.format(value), wanted=wanted, met=met))
    return Verdict(met=all(check.met for check in checks), checks=checks)
