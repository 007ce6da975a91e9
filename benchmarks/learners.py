"""Simulated learners on real sockets, for the benchmarks of load."""

import asyncio
import itertools
import random
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from time import perf_counter
from typing import NamedTuple

import orjson
import psutil
from websockets.asyncio.client import connect

USUAL = {"data": {"preset": "spiral", "count": 500}, "network": {"hidden": [8, 8]}}
_ACK_SECONDS = 0.1


class Rates(NamedTuple):
    frames: float
    epochs: float
    bytes: float


class Learner:
    """Reads and acknowledges frames as the page does."""

    def __init__(self, socket):
        self.frames = self.epoch = self.bytes = 0
        self._socket = socket
        self._ids = itertools.count(1)
        self._awaited = {}
        self._unacknowledged = asyncio.Event()
        self.reading = asyncio.create_task(self._read())
        self.acknowledging = asyncio.create_task(self._acknowledge())

    async def request(self, type, **fields):
        """The seconds until a frame shows its effect."""
        id, began = next(self._ids), perf_counter()
        self._awaited[id] = asyncio.get_running_loop().create_future()
        await self._send(type=type, id=id, **fields)
        return await asyncio.wait_for(self._awaited[id], 60) - began

    async def click(self):
        return await self.request(
            "points", learn={"add": {"x": [[random.random(), random.random()]], "y": [0]}}
        )

    async def _send(self, **message):
        await self._socket.send(orjson.dumps(message), text=True)

    async def _read(self):
        async for text in self._socket:
            self.bytes += len(text)
            if text.startswith('{"type":"error"'):
                raise RuntimeError(text)
            if text.startswith('{"type":"frame"'):
                frame, now = orjson.loads(text), perf_counter()
                self.frames, self.epoch = frame["number"], frame["epoch"]
                for id in [id for id in self._awaited if id <= (frame["seen"] or 0)]:
                    self._awaited.pop(id).set_result(now)
                self._unacknowledged.set()

    async def _acknowledge(self):
        while True:
            await self._send(type="ack", frame=self.frames)
            await asyncio.sleep(_ACK_SECONDS)
            await self._unacknowledged.wait()
            self._unacknowledged.clear()


@asynccontextmanager
async def learners(server, count, experiment=USUAL, epochs_per_second=60):
    """Each has a run of its own, playing at 30 frames a second."""
    async with AsyncExitStack() as stack:
        group = []
        for seed in range(count):
            socket = await stack.enter_async_context(connect(server.socket_url, max_size=None, proxy=None))
            group.append(learner := Learner(socket))
            stack.callback(learner.reading.cancel)
            stack.callback(learner.acknowledging.cancel)
            await learner.request("load", experiment=experiment | {"seed": seed})
        await asyncio.gather(*(each.request("play", epochs_per_second=epochs_per_second) for each in group))
        yield group


async def rates(group, seconds):
    """Each learner's, for each second."""
    before, began = [(each.frames, each.epoch, each.bytes) for each in group], perf_counter()
    await asyncio.sleep(seconds)
    took = perf_counter() - began
    return [
        Rates((each.frames - frames) / took, (each.epoch - epoch) / took, (each.bytes - size) / took)
        for each, (frames, epoch, size) in zip(group, before, strict=True)
    ]


def family(process_id):
    parent = psutil.Process(process_id)
    return [parent, *parent.children(recursive=True)]


def megabytes(process_id):
    """Resident memory with all children. Libraries that they share count once for each."""
    total = 0
    for process in family(process_id):
        with suppress(psutil.NoSuchProcess):
            total += process.memory_info().rss
    return total / 2**20


def processor_seconds(process_id):
    return sum(sum(process.cpu_times()[:2]) for process in family(process_id))
