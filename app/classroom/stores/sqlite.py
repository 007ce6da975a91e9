"""Rooms in one file, for a single server. Live topics stay in memory."""

import asyncio
import sqlite3
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from app.classroom.stores.base import ROOM_KEY, Full, Listener, NoSuchRoom, Table, Topics, Unavailable

SCHEMA_VERSION = 1
_SCHEMA = f"""
BEGIN;
CREATE TABLE rooms (code TEXT PRIMARY KEY, expires REAL NOT NULL);
CREATE TABLE records (
    code TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
    kind TEXT NOT NULL,
    key TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (code, kind, key)
);
PRAGMA user_version = {SCHEMA_VERSION};
COMMIT;
"""
_SELECT = "SELECT key, value FROM records JOIN rooms USING (code) WHERE code = ? AND kind = ? AND expires > ?"
_SWEEP_SECONDS = 3600


class SqliteStore:
    def __init__(self, folder: Path) -> None:
        self._path = folder / "rooms.sqlite3"
        # Opened on first use, so that the playground runs whatever state the folder is in.
        self._database: sqlite3.Connection | None = None
        self._thread = ThreadPoolExecutor(1, "rooms")
        self._listeners: dict[str, Listener] = {}
        self._retained: dict[str, Topics] = {}

    async def run(self) -> None:
        try:
            while True:
                with suppress(Unavailable, OSError):
                    if self._path.exists():
                        await self._transact(_sweep)
                await asyncio.sleep(_SWEEP_SECONDS)
        finally:
            self._thread.submit(self._close)
            self._thread.shutdown()

    async def create(self, code: str, record: str, expires: float, most: int) -> bool:
        def create(database: sqlite3.Connection) -> bool:
            _sweep(database)
            if database.execute("SELECT count(*) FROM rooms").fetchone()[0] >= most:
                raise Full
            if not database.execute("INSERT OR IGNORE INTO rooms VALUES (?, ?)", (code, expires)).rowcount:
                return False
            database.execute("INSERT INTO records VALUES (?, 'room', ?, ?)", (code, ROOM_KEY, record))
            return True

        return await self._transact(create)

    async def drop(self, code: str) -> None:
        await self._transact(lambda database: database.execute("DELETE FROM rooms WHERE code = ?", (code,)))
        self._retained.pop(code, None)
        self._announce(code, "room")

    async def get(self, code: str, table: Table, key: str) -> str | None:
        return await self._transact(lambda database: _get(database, code, table, key))

    async def read(self, code: str, table: Table) -> dict[str, str]:
        return await self._transact(
            lambda database: dict(database.execute(_SELECT, (code, table, time.time())))
        )

    async def swap(
        self, code: str, table: Table, key: str, old: str | None, new: str | None, most: int | None = None
    ) -> bool:
        def swap(database: sqlite3.Connection) -> bool:
            if _get(database, code, "room", ROOM_KEY) is None:
                raise NoSuchRoom
            if _get(database, code, table, key) != old:
                return False
            if new is None:
                database.execute(
                    "DELETE FROM records WHERE (code, kind, key) = (?, ?, ?)", (code, table, key)
                )
                return True
            count = "SELECT count(*) FROM records WHERE code = ? AND kind = ?"
            if (
                old is None
                and most is not None
                and database.execute(count, (code, table)).fetchone()[0] >= most
            ):
                raise Full
            database.execute("REPLACE INTO records VALUES (?, ?, ?, ?)", (code, table, key, new))
            return True

        try:
            return await self._transact(swap)
        finally:
            # The thread finishes a write even when its caller is cancelled.
            self._announce(code, table)

    async def publish(self, code: str, topics: Topics, retain: bool) -> None:
        if listener := self._listeners.get(code):
            if retain:
                merged = self._retained.get(code, {}) | topics
                self._retained[code] = {topic: text for topic, text in merged.items() if text}
            listener.heard(topics)

    async def retained(self, code: str) -> Topics:
        return dict(self._retained.get(code, {}))

    def listen(self, code: str, listener: Listener | None) -> None:
        if listener:
            self._listeners[code] = listener
            listener.changed(None)
        else:
            self._listeners.pop(code, None)
            self._retained.pop(code, None)

    def _announce(self, code: str, table: Table) -> None:
        if listener := self._listeners.get(code):
            listener.changed(table)

    async def _transact[T](self, work: Callable[[sqlite3.Connection], T]) -> T:
        def transact() -> T:
            try:
                with self._open() as database:
                    return work(database)
            except (sqlite3.Error, OSError) as error:
                self._close()
                cause = error.strerror if isinstance(error, OSError) else error
                raise Unavailable(
                    f"Rooms cannot be saved in the server's data folder, NEUROPLANE_DATA_DIR ({cause})"
                ) from error

        return await asyncio.get_running_loop().run_in_executor(self._thread, transact)

    def _open(self) -> sqlite3.Connection:
        if self._database is None:
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._database = database = sqlite3.connect(self._path)
            version = database.execute("PRAGMA user_version").fetchone()[0]
            if version > SCHEMA_VERSION:
                raise sqlite3.DatabaseError(f"a newer Neuroplane wrote it, with schema {version}")
            for pragma in ("foreign_keys = ON", "synchronous = FULL", "secure_delete = ON"):
                database.execute(f"PRAGMA {pragma}")
            if version == 0:
                database.executescript(_SCHEMA)
        return self._database

    def _close(self) -> None:
        if self._database:
            self._database.close()
            self._database = None


def _get(database: sqlite3.Connection, code: str, table: Table, key: str) -> str | None:
    row = database.execute(f"{_SELECT} AND key = ?", (code, table, time.time(), key)).fetchone()
    return str(row[1]) if row else None


def _sweep(database: sqlite3.Connection) -> None:
    database.execute("DELETE FROM rooms WHERE expires <= ?", (time.time(),))
