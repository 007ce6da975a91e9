"""One client: where its messages go, and what it is sent. It knows nothing of websockets."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from functools import partial
from time import perf_counter
from typing import Any, Protocol

from pydantic import BaseModel

from app.errors import InputError, check_limit
from app.live.allowance import Allowance
from app.live.faults import describe
from app.live.letters import Reply
from app.live.outbox import FRAME, Outbox
from app.live.pool import LARGE_BYTES, Pool
from app.live.remote_run import RemoteRun
from app.protocol.commands import RUN_COMMANDS, Ack, Ping
from app.protocol.messages import Envelope
from app.protocol.updates import Answer, Error
from app.settings import settings
from app.work import Work

POLICY_VIOLATION, INTERNAL_ERROR, TRY_LATER = 1008, 1011, 1013  # Websocket close codes.

_MOST_WAITING_MESSAGES = 4096
_FLOOD_SECONDS = 10
_SLOW_LINK_SNAPSHOT_SECONDS = 30


class Companion(Protocol):
    """Adds messages to a connection, as rooms do."""

    @property
    def messages(self) -> Mapping[str, type[BaseModel]]: ...

    async def handle(self, message: Any) -> Any:
        """Returns the answer's result, or raises InputError."""

    def before(self, type: str) -> None:
        """May refuse a message to the run, with InputError."""

    def tap(self, kind: str, text: str) -> None:
        """Sees each "setup" (with its rows), "frame" and "history" of the connection's own run."""

    async def close(self) -> None: ...


class Connection:
    def __init__(self, pool: Pool, transmit: Callable[[str], Awaitable[None]], address: str) -> None:
        self.address = address
        self.outbox = Outbox(transmit)
        self.run = RemoteRun(pool, self._on_news)
        self.companion: Companion | None = None
        self.muted = False  # While true, nothing of its own run is sent.
        self._pool = pool
        self._verdict: asyncio.Future[tuple[int, str]] = asyncio.get_running_loop().create_future()
        self._snapshot_at = perf_counter()

    def send(self, message: str | BaseModel) -> None:
        """Sent in order and never dropped. A client that lets too many pile up is cut off."""
        if len(self.outbox) > _MOST_WAITING_MESSAGES or self.outbox.size > 2 * settings().max_bytes:
            self.close(POLICY_VIOLATION, "too many messages were left unread")
        else:
            self.outbox.send(_as_text(message))

    def offer(self, key: str, message: str | BaseModel) -> None:
        """Replaces an unsent message with the same key."""
        self.outbox.offer(key, _as_text(message))

    def close(self, code: int, reason: str) -> None:
        if not self._verdict.done():
            self._verdict.set_result((code, reason))

    async def serve(self, incoming: AsyncIterator[str | bytes]) -> tuple[int, str] | None:
        """Until the client leaves, or is to be closed with the returned code and reason."""
        tasks = [
            asyncio.create_task(job) for job in (self._read(incoming), self.outbox.pump(), self._watch())
        ]
        try:
            ends: list[asyncio.Future[Any]] = [self._verdict, *tasks]
            for ended in (await asyncio.wait(ends, return_when=asyncio.FIRST_COMPLETED))[0]:
                ended.result()
            return self._verdict.result() if self._verdict.done() else None
        finally:
            for task in tasks:
                task.cancel()
            self.run.close()
            await asyncio.gather(*tasks, return_exceptions=True)
            if self.companion:
                await self.companion.close()

    async def _read(self, incoming: AsyncIterator[str | bytes]) -> None:
        limit = settings().max_messages_per_second
        allowance = Allowance(limit, perf_counter())
        too_many = f"more than the limit of {limit:,} messages a second"
        async for text in incoming:
            if wait := allowance.spend(now := perf_counter()):
                if not allowance.short_for(now):
                    self.send(Error(detail=f"{too_many}: they are now read more slowly"))
                elif allowance.short_for(now) > _FLOOD_SECONDS:
                    self.close(POLICY_VIOLATION, too_many)
                await asyncio.sleep(wait)
            await self._take(text)

    async def _take(self, text: str | bytes) -> None:
        id = None
        try:
            if isinstance(text, bytes):
                raise InputError("a message must be JSON text, and this one is binary")
            check_limit("message", len(text), settings().max_bytes, "bytes")
            envelope = await self._parse(Envelope, text)
            id = envelope.id
            await self._dispatch(envelope.type, id, text)
        except Exception as error:
            self.send(Error(id=id, detail=describe(error)))

    async def _dispatch(self, type: str, id: int | None, text: str) -> None:
        result = None
        if type == "ack":
            self.outbox.acknowledge((await self._parse(Ack, text)).frame)
        elif type == "ping":
            await self._parse(Ping, text)
        elif type in RUN_COMMANDS:
            if self.companion:
                self.companion.before(type)
            return await self.run.submit(type, text, partial(self._on_reply, id))
        elif self.companion and type in self.companion.messages:
            result = await self.companion.handle(await self._parse(self.companion.messages[type], text))
        else:
            raise InputError(f"type: unknown message {type!r}")
        if id is not None:
            self.send(Answer(id=id, result=result))
        return None

    async def _parse[M: BaseModel](self, model: type[M], text: str) -> M:
        if len(text) > LARGE_BYTES:
            return await self._pool.call(_validate, model, text)
        return model.model_validate_json(text)

    def _on_reply(self, id: int | None, reply: Reply) -> None:
        if reply.error:
            self.send(Error(id=id, detail=reply.error))
        elif id is not None:
            self.send(f'{{"type":"answer","id":{id},"result":{reply.result},"undo":{reply.undo}}}')

    def _on_news(self, kind: str, content: Any) -> None:
        if kind == "abandoned":
            return self.close(INTERNAL_ERROR, "this run keeps losing its trainer")
        if kind == "error":
            return self.send(Error(detail=content))
        if self.companion and kind in ("setup", FRAME, "history"):
            self.companion.tap(kind, content[0] if kind == "setup" else content)
        if not self.muted:
            self._show(kind, content)
        return None

    def _show(self, kind: str, content: Any) -> None:
        if kind == FRAME:
            self.outbox.offer(FRAME, content)
        elif kind == "setup":
            with_rows, without_rows = content
            self.outbox.withdraw(FRAME)
            self.send(without_rows or with_rows)
        elif kind == "history":
            self.send(content)
        elif kind == "snapshot" or self._can_spare_the_link():
            self._snapshot_at = perf_counter()
            self.outbox.offer("snapshot", content)

    def _can_spare_the_link(self) -> bool:
        """A snapshot is several frames' worth, and on a slow link the picture would wait behind it."""
        return not self.outbox.window.slow or perf_counter() > self._snapshot_at + _SLOW_LINK_SNAPSHOT_SECONDS

    async def _watch(self) -> None:
        patience = settings().stall_seconds
        paused = False
        while True:
            await asyncio.sleep(patience / 6)
            if self.outbox.stuck_for(now := perf_counter()) > patience:
                self.close(POLICY_VIOLATION, f"nothing was read for {patience:g} s")
            unwatched = self.outbox.window.unanswered_for(now) > patience
            if unwatched and not paused:
                self.run.pause()
            paused = unwatched


def _as_text(message: str | BaseModel) -> str:
    return message if isinstance(message, str) else message.model_dump_json()


def _validate[M: BaseModel](model: type[M], text: str) -> Work[M]:
    yield
    return model.model_validate_json(text)
