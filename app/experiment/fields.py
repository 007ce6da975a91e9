"""How a setting is declared. Validation, the page's controls and the reference all read this declaration."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

from app.errors import InputError

# Beyond this a number has no use, and its squares and products would overflow.
LARGEST = 1e15

Number = Annotated[float, Field(ge=-LARGEST, le=LARGEST)]
Index = Annotated[int, Field(ge=0, le=1_000_000)]
# JavaScript holds whole numbers exactly up to 2**53.
Count = Annotated[int, Field(ge=0, lt=2**53)]
Name = Annotated[str, Field(max_length=200)]
Weights = list[list[list[Number]]]


class Model(BaseModel):
    """Unknown fields and non-finite numbers are refused. Change one with `model_copy(update=...)`."""

    model_config = ConfigDict(
        extra="forbid", allow_inf_nan=False, frozen=True, json_schema_serialization_defaults_required=True
    )


def setting(default: Any, label: str, help: str, choices: dict[str, str] | None = None, **limits: Any) -> Any:
    """A field that users see. `choices` gives each allowed value its everyday name."""
    extra: dict[str, Any] | None = {"choices": choices} if choices else None
    return Field(default, title=label, description=help, json_schema_extra=extra, **limits)


def unless_newer(given: Any, newest: int, origin: str) -> Any:
    """Refuses a document by its version, before any fields that the version added are called unknown."""
    version = given.get("version") if isinstance(given, dict) else None
    if isinstance(version, int) and version > newest:
        raise InputError(
            f"version: {origin} a newer Neuroplane (format {version}; "
            f"this one reads up to {newest}). Update Neuroplane to open it"
        )
    return given
