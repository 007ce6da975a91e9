"""What passes between a run in a worker and its connection in the web process."""

from dataclasses import dataclass, field
from typing import NamedTuple


class Order(NamedTuple):
    """A message for the run, still as text. The type may also be "resend", which no client can send."""

    ticket: int
    type: str
    text: str


class Reply(NamedTuple):
    """Each order gets one. `result` and `undo` are JSON."""

    ticket: int
    result: str = "null"
    undo: str = "null"
    error: str | None = None


@dataclass
class Checkpoint:
    """All that another worker needs to carry a run on. The web process keeps it, and never reads it."""

    setup: str | None = None  # With its rows.
    snapshot: str | None = None  # If there was one since the setup.
    rest: bytes = field(default=b"", repr=False)  # The pace and the error history.
    announce: bool = False  # Whether the client may have seen the run in a later state than this.
