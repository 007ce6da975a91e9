"""The one error that users are meant to see."""

import re

from pydantic import ValidationError

_MOST_FAULTS_NAMED = 3
# Where a field may have several types, pydantic names the one that it tried as if that were a field too.
_TYPE_NAME = re.compile(r"constrained-\w+|[\w-]+\[.*\]")


class InputError(ValueError):
    """Input that cannot be used. The message names the field and the cause, and nothing has changed."""


def explain(error: InputError | ValidationError) -> str:
    """One line for a user. It never echoes the input, which may be huge or not valid JSON."""
    if isinstance(error, InputError):
        return str(error)
    faults = error.errors(include_url=False, include_input=False)[:_MOST_FAULTS_NAMED]
    return "; ".join(_describe(fault["loc"], fault["type"], fault["msg"]) for fault in faults)


def check_limit(field: str, size: int, limit: int, unit: str) -> None:
    if size > limit:
        raise InputError(f"{field}: {size:,} {unit} is more than the limit of {limit:,}")


def _describe(location: tuple[int | str, ...], kind: str, message: str) -> str:
    if kind == "value_error":
        return message.removeprefix("Value error, ")  # Our own checks name their field.
    names = [
        str(part) for part in location if kind == "extra_forbidden" or not _TYPE_NAME.fullmatch(str(part))
    ]
    field = ".".join(name[:60] for name in names)
    cause = "unknown field" if kind == "extra_forbidden" else message[:300]
    return f"{field}: {cause}" if field else cause
