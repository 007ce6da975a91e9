"""Large tables through HTTP while somebody else trains, and how quickly too much is refused."""

import base64
import threading
import zlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from time import perf_counter, sleep

import numpy as np
import psutil

from benchmarks.table import Row
from tests.support.server import Server
from tests.support.socket import Socket
from tests.support.workbooks import workbook

_ROWS = 50_000


def measure() -> list[Row]:
    with Server() as server:
        return [*_imports(server), *_refusals(server), _export(server)]


def _table(inputs: int, rows: int = _ROWS) -> list[list[float | str]]:
    x = np.random.default_rng(0).normal(size=(rows, inputs)).round(4).tolist()
    return [[*(f"x{at}" for at in range(inputs)), "side"], *([*row, "ab"[row[0] > 0]] for row in x)]


def _csv(table: list[list[float | str]], separator: str = ",") -> bytes:
    return "\n".join(separator.join(map(str, row)) for row in table).encode()


def _imports(server: Server) -> Iterator[Row]:
    narrow, wide = _table(4), _table(20)
    files = {
        "150 rows, 4 inputs, CSV": _csv(_table(4, 150)),
        "50,000 rows, 4 inputs, CSV": _csv(narrow),
        "50,000 rows, 20 inputs, CSV": _csv(wide),
        "50,000 rows, 20 inputs, decimal commas": _csv(wide, ";").replace(b".", b","),
        "50,000 rows, 4 inputs, xlsx": workbook(Data=narrow),
    }
    with _learner(server) as gaps:
        for name, content in files.items():
            start = perf_counter()
            server.http.post("/api/tables", content=content).raise_for_status()
            seconds = perf_counter() - start
            yield Row(f"Import {name}", f"{seconds:.2f} s", "3 s", seconds <= 3)
    longest = 1000 * max(gaps)
    yield Row(
        "Longest wait for a frame, for a learner during those imports",
        f"{longest:.0f} ms",
        "250 ms",
        longest <= 250,
    )


def _refusals(server: Server) -> Iterator[Row]:
    bomb = base64.urlsafe_b64encode(zlib.compress(b" " * 2**28, 1))
    far_cell = '<row r="1"><c r="A1"><v>1</v></c></row><row r="1048576"><c r="XFD1048576"><v>2</v></c></row>'
    too_much = {
        "a file of 40 MB": ("tables", b"1,2\n" * 10 * 2**20),
        "a table of 5 million rows": ("tables", b"1,2\n" * 5_000_000),
        "a table of 15 million columns": ("tables", b"1," * 15_000_000),
        "a workbook that unpacks to 128 MB": ("tables", workbook(Data=" " * 2**27)),
        "a workbook with a cell in the farthest corner": ("tables", workbook(Data=far_cell)),
        "a link that unpacks to 256 MB": ("open", b"#experiment=" + bomb),
    }
    for name, (path, content) in too_much.items():
        with _memory_growth(server) as growth:
            start = perf_counter()
            refused = server.http.post(f"/api/{path}", content=content).is_client_error
            seconds = perf_counter() - start
        megabytes = max(growth) / 2**20
        measured = f"{seconds:.2f} s, {megabytes:.0f} MB"
        yield Row(f"Refuse {name}", measured, "2 s, 1,024 MB", refused and seconds <= 2 and megabytes <= 1024)


def _export(server: Server) -> Row:
    start = perf_counter()
    server.http.post("/api/export/predictions", json={"data": {"count": _ROWS}}).raise_for_status()
    seconds = perf_counter() - start
    return Row("Export predictions for 50,000 rows", f"{seconds:.2f} s", "3 s", seconds <= 3)


@contextmanager
def _watching(look: Callable[[], float]) -> Iterator[list[float]]:
    """Gathers what `look` gives, over and over, while the block runs."""
    seen: list[float] = []
    done = threading.Event()

    def watch() -> None:
        while not seen or not done.is_set():
            seen.append(look())

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield seen
    finally:
        done.set()
        watcher.join()


@contextmanager
def _learner(server: Server) -> Iterator[list[float]]:
    """Gives the seconds between the frames of a run."""
    with Socket(server.socket_url) as socket:
        socket.load({})
        socket.send("play", epochs_per_second=60, frames_per_second=30)

        def next_gap() -> float:
            start = perf_counter()
            socket.until("frame")
            return perf_counter() - start

        with _watching(next_gap) as gaps:
            yield gaps


def _memory_growth(server: Server) -> AbstractContextManager[list[float]]:
    parent = psutil.Process(server.process.pid)

    def in_use() -> float:
        sleep(0.01)
        total = 0
        for process in (parent, *parent.children(recursive=True)):
            with suppress(psutil.NoSuchProcess):
                total += process.memory_info().rss
        return total

    before = in_use()
    return _watching(lambda: in_use() - before)
