"""A connection's run, seen from the web process. It outlives the worker that it is on."""

import asyncio
import itertools
from collections.abc import Callable
from dataclasses import replace
from time import perf_counter
from typing import Any

import orjson

from app.errors import InputError
from app.live.faults import BusyError
from app.live.letters import Checkpoint, Order, Reply
from app.live.metrics import RUNS
from app.live.pool import LARGE_BYTES, Pool
from app.live.process import WorkerProcess
from app.protocol.commands import Ask, Pause, TakeSnapshot
from app.settings import settings

_MOST_ORDERS = 64
# A run that loses its worker this often in a minute may be what kills them.
_MOST_LOSSES = 3


class RemoteRun:
    """Tells its listener of each setup, frame, history, snapshot and error, and if it is "abandoned"."""

    def __init__(self, pool: Pool, listener: Callable[[str, Any], None]) -> None:
        self.frame: str | None = None
        self._pool, self._listener = pool, listener
        self._checkpoint = Checkpoint()
        self._worker: WorkerProcess | None = None
        self._key = 0
        self._large = False
        self._tickets = itertools.count()
        self._pending: dict[int, tuple[Callable[[Reply], None], int]] = {}  # With the order's size.
        self._replied = asyncio.Event()
        self._losses: list[float] = []

    @property
    def setup(self) -> str | None:
        """The latest setup, with its rows."""
        return self._checkpoint.setup

    async def submit(self, type: str, text: str, on_reply: Callable[[Reply], None]) -> None:
        """Waits while the run has much to catch up on, which holds the client back in turn."""
        large = max(len(text), len(self.setup or "")) > LARGE_BYTES
        if large and not self._large and self._pool.large_runs >= (limit := settings().max_large_runs):
            if len(text) > LARGE_BYTES or type not in ("load", "pause"):
                raise BusyError(
                    f"the server is at its limit of {limit:,} large runs; wait, or open a smaller one"
                )
            large = False  # A run that has grown large where it is can still be stopped or replaced.
        self._pool.large_runs += (reserved := large and not self._large)
        try:
            await self._settle(large)
        finally:
            self._pool.large_runs -= reserved
        await self._until(self._has_room)
        self._order(type, text, on_reply)

    async def _settle(self, large: bool) -> None:
        """Puts the run on a worker of the right kind."""
        if self._worker and large != self._large:
            self._order("snapshot", TakeSnapshot().model_dump_json())
            await self._until(lambda: not self._pending)
        if not self._worker or large != self._large:
            self._move(large)

    def pause(self) -> None:
        if self.setup and len(self._pending) < 2 * _MOST_ORDERS:
            self._order("pause", Pause().model_dump_json())

    def resend(self) -> None:
        """Has the setup, the whole history and a frame sent again."""
        if self.setup and len(self._pending) < 2 * _MOST_ORDERS:
            self._order("resend", "")

    async def ask(self, question: str, params: dict[str, Any]) -> Any:
        """The answer goes to the caller, and not to the client."""
        return orjson.loads(await self._ask(Ask(question=question, params=params)))

    async def current(self) -> str:
        """The exact experiment, as JSON."""
        return await self._ask(Ask(question="experiment"))

    def close(self) -> None:
        self._leave()
        self._fail_pending("the connection has closed")

    async def _ask(self, ask: Ask) -> str:
        if not self._worker:
            raise InputError("there is no run yet: send a load first")
        replies: asyncio.Queue[Reply] = asyncio.Queue()
        self._order("ask", ask.model_dump_json(), replies.put_nowait)
        reply = await replies.get()
        if reply.error:
            raise InputError(reply.error)
        return reply.result

    def _order(self, type: str, text: str, on_reply: Callable[[Reply], None] = lambda _: None) -> None:
        if self._worker:
            ticket = next(self._tickets)
            self._pending[ticket] = on_reply, len(text)
            self._worker.send(self._key, Order(ticket, type, text))

    def _has_room(self) -> bool:
        sizes = [size for _, size in self._pending.values()]
        return len(sizes) < _MOST_ORDERS and sum(sizes) < LARGE_BYTES

    async def _until(self, condition: Callable[[], bool]) -> None:
        while not condition():
            self._replied.clear()
            await self._replied.wait()

    def _move(self, large: bool, *, announce: bool = False) -> None:
        worker = self._pool.choose(large=large)
        self._leave()
        self._fail_pending("the run was moved to another trainer, so that was not done; try it again")
        self._worker, self._large = worker, large
        self._pool.large_runs += large
        RUNS.inc()
        self._key = worker.open("run", replace(self._checkpoint, announce=announce), self._on_letter)

    def _leave(self) -> None:
        if self._worker:
            self._worker.close(self._key)
            self._pool.large_runs -= self._large
            RUNS.dec()
        self._worker, self._large = None, False

    def _fail_pending(self, cause: str) -> None:
        for ticket in list(self._pending):
            self._on_letter("reply", Reply(ticket, error=cause))

    def _on_letter(self, kind: str, content: Any) -> None:
        match kind:
            case "frame":
                self.frame = content
            case "setup":
                self._checkpoint.setup, self._checkpoint.snapshot = content[0], None
                self.frame = None
            case "snapshot" | "routine snapshot":
                self._checkpoint.snapshot = content
            case "rest":
                self._checkpoint.rest = content
                return
            case "reply":
                self._pending.pop(content.ticket)[0](content)
                self._replied.set()
                return
            case "lost":
                self._recover()
                return
        self._listener(kind, content)

    def _recover(self) -> None:
        now = perf_counter()
        self._losses = [*(time for time in self._losses if time > now - 60), now]
        if len(self._losses) > _MOST_LOSSES:
            self.close()
            self._listener("abandoned", None)
        else:
            self._move(self._large, announce=True)
