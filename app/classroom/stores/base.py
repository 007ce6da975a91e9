"""All that rooms need of a store.

A room is a few tables of text by key, which last until it expires, and a set of live topics (the newest
frame, say), which may be lost. Listeners hear of changes to both, whichever replica made them.
"""

from typing import Literal, Protocol, get_args

from app.errors import InputError

Table = Literal["room", "students", "names", "documents"]
TABLES: tuple[Table, ...] = get_args(Table)
# The one key of the `room` table.
ROOM_KEY = "room"
Topics = dict[str, str]


class Unavailable(InputError):
    """The store cannot be used just now. A write that raises this may or may not have happened."""


class NoSuchRoom(InputError):
    def __init__(self) -> None:
        super().__init__("code: no room has this code. It may have been closed, or have expired")


class Full(InputError):
    """There is no place for one more record."""


class Listener(Protocol):
    def changed(self, table: Table | None) -> None:
        """Read this table again. None means that anything may have changed, live topics included."""

    def heard(self, topics: Topics) -> None: ...


class Store(Protocol):
    async def run(self) -> None:
        """Do the background work until cancelled, and then let go of files and connections."""

    async def create(self, code: str, record: str, expires: float, most: int) -> bool:
        """Make a room, unless the code is taken. Raises Full if there are `most` rooms already."""

    async def drop(self, code: str) -> None: ...

    async def get(self, code: str, table: Table, key: str) -> str | None: ...

    async def read(self, code: str, table: Table) -> dict[str, str]: ...

    async def swap(
        self, code: str, table: Table, key: str, old: str | None, new: str | None, most: int | None = None
    ) -> bool:
        """Durably write `new` if the record is still `old`, in one step. None stands for no record.

        Raises NoSuchRoom, or Full if the table would pass `most` records.
        """

    async def publish(self, code: str, topics: Topics, retain: bool) -> None:
        """Tell listeners, and with `retain` also keep these for late joiners. Empty text ends a topic."""

    async def retained(self, code: str) -> Topics: ...

    def listen(self, code: str, listener: Listener | None) -> None:
        """Set this replica's one listener for a room. It gets `changed(None)` once it can miss nothing."""
