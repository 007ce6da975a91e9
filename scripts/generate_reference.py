"""Writes the reference tables in docs/ from their declarations: `python -m scripts.generate_reference`."""

import json
import re
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import Any

from pydantic import BaseModel
from pydantic_core import to_jsonable_python

from app.experiment.document import Experiment
from app.live import questions
from app.protocol.room import ROOM_MESSAGES
from app.settings import Settings

DOCS = Path(__file__).parents[1] / "docs"
_BOUNDS = {"minimum": "≥", "exclusiveMinimum": ">", "maximum": "≤", "exclusiveMaximum": "<"}
# Beyond this a bound only guards against overflow, and would clutter the table.
_WORTH_SHOWING = 1e6


def _table(header: list[str], rows: list[list[str]]) -> str:
    lines = [f"| {' | '.join(cells)} |" for cells in [header, *rows]]
    return "\n".join([lines[0], "|---" * len(header) + "|", *lines[1:]])


def _json(value: object) -> str:
    return f"`{json.dumps(to_jsonable_python(value))}`"


def _values(schema: dict[str, Any]) -> str:
    if "anyOf" in schema:
        return " or ".join(_values(option) for option in schema["anyOf"])
    if "enum" in schema or "const" in schema:
        return ", ".join(f"`{value}`" for value in schema.get("enum") or [schema["const"]])
    if "prefixItems" in schema:
        return "pair"
    if "items" in schema:
        return "list" if schema["items"].get("type") == "array" else f"list of ({_values(schema['items'])})"
    bounds = [
        f"{sign} {schema[key]:g}"
        for key, sign in _BOUNDS.items()
        if abs(schema.get(key, 1e9)) < _WORTH_SHOWING
    ]
    return " ".join([schema.get("type", "object"), ", ".join(bounds)]).strip()


def _fields(model: type[BaseModel], prefix: str = "") -> Iterator[list[str]]:
    schemas = model.model_json_schema()["properties"]
    for name, field in model.model_fields.items():
        if isinstance(field.default, BaseModel):
            yield from _fields(type(field.default), f"{prefix}{name}.")
        else:
            yield [f"`{prefix}{name}`", _values(schemas[name]), _json(field.default), field.description or ""]


def _settings() -> Iterator[list[str]]:
    for name, field in Settings.model_fields.items():
        default = field.default.as_posix() if isinstance(field.default, Path) else field.default
        yield [f"`NEUROPLANE_{name.upper()}`", f"`{default}`" if default else "", field.description or ""]


def _questions() -> Iterator[list[str]]:
    for name in questions.NAMES:
        module = import_module(f"{questions.__name__}.{name}")
        params = ", ".join(f"`{param}`" for param in module.Params.model_fields)
        yield [f"`{name}`", params, " ".join((module.__doc__ or "").split("\n\n")[0].split())]


def _room_messages() -> Iterator[list[str]]:
    for name, message in ROOM_MESSAGES.items():
        fields = [
            f"`{key}{'' if field.is_required() else '?'}`"
            for key, field in message.model_fields.items()
            if key not in ("type", "id")
        ]
        yield [f"`{name}`", message.role, ", ".join(fields), message.__doc__ or ""]


def regenerated(page: str) -> str:
    """The page with each table between its `<!-- generated: name -->` and `<!-- end -->` written afresh."""
    tables = {
        "fields": _table(["Field", "Values", "Default", "Meaning"], list(_fields(Experiment))),
        "settings": _table(["Variable", "Default", "Sets"], list(_settings())),
        "questions": _table(["Question", "Parameters", "Answer"], list(_questions())),
        "room_messages": _table(["Type", "Role", "Fields", "Effect"], list(_room_messages())),
    }
    return re.sub(
        r"(<!-- generated: (\w+) -->\n).*?(<!-- end -->)",
        lambda found: f"{found[1]}{tables[found[2]]}\n{found[3]}",
        page,
        flags=re.DOTALL,
    )


if __name__ == "__main__":
    for path in DOCS.glob("*.md"):
        path.write_text(regenerated(path.read_text("utf-8")), "utf-8", newline="\n")
