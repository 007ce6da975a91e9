"""A worker process: it reads letters, gives out turns, and sends what they produced in batches."""

import gc
import selectors
import signal
import socket
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any

from app.live.job import Job
from app.live.scheduler import Scheduler
from app.live.wire import Letter, Unpacker, pack

if TYPE_CHECKING:
    from app.live.session import Session

_BATCH_SECONDS = 0.003
# Each batch wakes the web process, which on a full machine takes the core from a worker.
_CROWDED_BATCH_SECONDS = 0.012


def serve(line: socket.socket, hosts_runs: bool) -> None:
    """Ends when the web process closes the line, which the system does for it if it dies."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C reaches the whole process group.
    line.setblocking(True)
    if hosts_runs:
        from app.live.session import warm_up

        warm_up()
    gc.freeze()  # Collections need not look through the imported modules again.
    with suppress(ConnectionError):
        _Worker(line).serve()


class _Worker:
    def __init__(self, line: socket.socket) -> None:
        self._line = line
        self._scheduler = Scheduler()
        self._guests: dict[int, Job | Session] = {}
        self._outgoing: list[Letter] = [(0, "ready", None)]

    def serve(self) -> None:
        unpacker = Unpacker()
        selector = selectors.DefaultSelector()  # `select.select` fails on file numbers over 1,023.
        selector.register(self._line, selectors.EVENT_READ)
        while True:
            idle = self._scheduler.run(_CROWDED_BATCH_SECONDS if self._scheduler.crowded else _BATCH_SECONDS)
            if self._outgoing:
                self._line.sendall(pack(self._outgoing))
                self._outgoing.clear()
            if selector.select(min(idle, 60)):
                if not (data := self._line.recv(2**18)):
                    return
                for letter in unpacker.feed(data):
                    self._deliver(*letter)

    def _deliver(self, key: int, kind: str, content: Any) -> None:
        match kind:
            case "message":
                self._guests[key].receive(content)
            case "job":
                self._guests[key] = Job(self._scheduler, partial(self._post, key), content)
            case "run":
                from app.live.session import Session

                self._guests[key] = Session(self._scheduler, partial(self._post, key), content)
            case "close":
                self._guests.pop(key).close()

    def _post(self, key: int, kind: str, content: Any) -> None:
        self._outgoing.append((key, kind, content))
