"""What the page needs to know to draw a control, read from the setting's one declaration."""

from dataclasses import dataclass
from types import NoneType
from typing import Any, Literal, get_args

from app.experiment.document import Experiment

Kind = Literal["switch", "choice", "whole", "number"]


@dataclass(frozen=True)
class Setting:
    name: str
    label: str
    help: str
    kind: Kind
    choices: dict[str, str]
    optional: bool


def describe_setting(name: str) -> Setting:
    """`name` is dotted, such as `training.learning_rate`."""
    annotation: Any = Experiment
    for part in name.split("."):
        field = annotation.model_fields[part]
        annotation = field.annotation
    choices = (field.json_schema_extra or {}).get("choices", {})
    types = _types_in(annotation)
    kind: Kind = "choice" if choices else "switch" if bool in types else "whole" if int in types else "number"
    return Setting(name, field.title, field.description, kind, choices, optional=NoneType in types)


def _types_in(annotation: Any) -> list[Any]:
    return [annotation, *(inner for argument in get_args(annotation) for inner in _types_in(argument))]
