"""The web process's handle on one worker."""

import asyncio
import itertools
import multiprocessing
import pickle
import socket
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing
from typing import Any

from app.errors import InputError
from app.live import worker
from app.live.faults import WorkerError, WorkerLostError, log
from app.live.wire import Letter, Unpacker, pack

# Takes a letter's kind and content. The kind is "lost" if the worker has died.
type Listener = Callable[[str, Any], None]


class WorkerProcess:
    """Starts at once. Letters can be sent before it is `ready`."""

    def __init__(self, *, hosts_runs: bool = True) -> None:
        ours, theirs = socket.socketpair()
        with theirs:
            self.process = multiprocessing.get_context("spawn").Process(
                target=worker.serve, args=(theirs, hosts_runs), daemon=True
            )
            self.process.start()
        self.ready = False
        self.alive = True
        self._listeners: dict[int, Listener] = {0: self._on_own_letter}
        self._keys = itertools.count(1)
        self._outgoing: list[Letter] = []
        self._writer: asyncio.StreamWriter | None = None
        self.ended = asyncio.create_task(self._listen(ours))

    @property
    def load(self) -> int:
        return len(self._listeners) - 1

    def open(self, kind: str, content: Any, listener: Listener) -> int:
        """Starts a job or a run there, and returns its key."""
        key = next(self._keys)
        self._listeners[key] = listener
        self._post((key, kind, content))
        return key

    def send(self, key: int, content: Any) -> None:
        self._post((key, "message", content))

    def close(self, key: int) -> None:
        if self._listeners.pop(key, None):
            self._post((key, "close", None))

    def kill(self) -> None:
        self.process.kill()

    async def job(self, call: bytes) -> AsyncGenerator[Any]:
        """Runs a pickled (function, args). Gives the items that it yields, and then what it returns."""
        letters: asyncio.Queue[tuple[str, Any]] = asyncio.Queue()  # The job waits after each item.
        key = self.open("job", call, lambda kind, content: letters.put_nowait((kind, content)))
        try:
            while True:
                kind, content = await letters.get()
                if kind not in ("item", "result"):
                    raise {"refused": InputError, "failed": WorkerError, "lost": WorkerLostError}[kind](
                        content
                    )
                yield pickle.loads(content)
                if kind == "result":
                    return
                self.send(key, None)
        finally:
            self.close(key)

    async def result(self, call: bytes) -> Any:
        async with aclosing(self.job(call)) as items:
            return await anext(items)

    def _on_own_letter(self, kind: str, _: None) -> None:
        self.ready = self.ready or kind == "ready"

    def _post(self, letter: Letter) -> None:
        if not self._outgoing:
            asyncio.get_running_loop().call_soon(self._flush)
        self._outgoing.append(letter)

    def _flush(self) -> None:
        if self._writer and self._outgoing and not self._writer.is_closing():
            self._writer.write(pack(self._outgoing))
            self._outgoing.clear()

    async def _listen(self, line: socket.socket) -> None:
        reader, self._writer = await asyncio.open_connection(sock=line, limit=2**20)
        self._flush()
        unpacker = Unpacker()
        try:
            while data := await reader.read(2**20):
                for letter in unpacker.feed(data):
                    self._deliver(*letter)
        except ConnectionError:
            pass
        finally:
            self.alive = False
            self._writer.close()
            self.kill()
        for key in list(self._listeners):
            self._deliver(key, "lost", "the worker process ended")
        self._listeners.clear()
        await asyncio.to_thread(self.process.join)

    def _deliver(self, key: int, kind: str, content: Any) -> None:
        try:
            if listener := self._listeners.get(key):
                listener(kind, content)
        except Exception:  # One listener's fault must not cut off the others.
            log.exception("Unexpected fault")
