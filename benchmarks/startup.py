"""From the command to the first page, and to the first frame."""

import statistics
from contextlib import suppress
from time import perf_counter

import httpx2

from benchmarks.table import Row
from tests.support.server import Server
from tests.support.socket import Socket


class _ServerUntilPage(Server):
    def _is_healthy(self):
        with suppress(httpx2.TransportError):
            return self.http.get("/").is_success
        return False


def _start():
    server = _ServerUntilPage()
    began = perf_counter()
    with server:
        page = perf_counter() - began
        with Socket(server.socket_url) as socket:
            socket.load({})
            return page, perf_counter() - began


def measure() -> list[Row]:
    page, frame = map(statistics.median, zip(*(_start() for _ in range(5)), strict=True))
    return [Row("Start to first page", f"{page:.2f} s (first frame: {frame:.2f} s)", "2 s", page <= 2)]
