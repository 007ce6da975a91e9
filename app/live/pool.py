"""The worker processes, and how work is spread over them."""

import asyncio
import pickle
from collections.abc import AsyncGenerator, Callable, Iterator
from contextlib import aclosing, contextmanager
from typing import Any

from app.live.cores import usable_cores, use_one_blas_thread
from app.live.faults import BusyError, WorkerLostError, log
from app.live.metrics import JOBS, WORKERS_LOST
from app.live.process import WorkerProcess
from app.settings import settings
from app.work import Work

# Reading or writing a document cannot be cut into turns, and takes about 10 ms at this size. So larger ones
# go to workers of their own, which start when they are needed.
LARGE_BYTES = 2**20

_TIDY_SECONDS = 60
_RETRY_SECONDS = 1


class Pool:
    """Use as an async context manager."""

    def __init__(self, size: int | None = None) -> None:
        self.size = size or settings().workers or usable_cores()
        self.large_runs = 0
        self._ordinary: list[WorkerProcess] = []
        self._large: list[WorkerProcess] = []
        self._jobs = 0
        self._closed = False

    async def __aenter__(self) -> Pool:
        use_one_blas_thread()
        self._refill()
        self._tidying = asyncio.create_task(self._end_idle_large_workers())
        return self

    async def __aexit__(self, *_: object) -> None:
        self._closed = True
        self._tidying.cancel()
        workers = self._ordinary + self._large
        for worker in workers:
            worker.kill()  # Nothing there is kept: browsers hold their own experiments.
        await asyncio.gather(*(worker.ended for worker in workers))

    @property
    def healthy(self) -> bool:
        return any(worker.ready and worker.alive for worker in self._ordinary)

    def choose(self, *, large: bool) -> WorkerProcess:
        """The worker with the least to do."""
        if self._closed:
            raise BusyError("the server is stopping")
        group = self._large if large else self._ordinary
        alive = [worker for worker in group if worker.alive]
        if not alive or (large and len(alive) < self.size and all(worker.load for worker in alive)):
            return self._start(group)
        return min(alive, key=lambda worker: (not (worker.ready or large), worker.load))

    async def call[T](self, function: Callable[..., Work[T]], *args: Any) -> T:
        """Runs a module-level function with its fair share. It is cancelled when the caller is."""
        call = pickle.dumps((function, args))
        large = len(call) > LARGE_BYTES
        with self._job_counted():
            try:
                result: T = await self.choose(large=large).result(call)
            except WorkerLostError:
                result = await self.choose(large=large).result(call)
        return result

    async def stream[T](self, function: Callable[..., Iterator[T | None]], *args: Any) -> AsyncGenerator[T]:
        """Like `call`, for a generator that also yields items. It waits while an item is in use."""
        call = pickle.dumps((function, args))
        with self._job_counted():
            async with aclosing(self.choose(large=len(call) > LARGE_BYTES).job(call)) as items:
                async for item in items:
                    if item is not None:
                        yield item

    @contextmanager
    def _job_counted(self) -> Iterator[None]:
        if self._jobs >= (limit := settings().max_jobs):
            raise BusyError(f"the server is at its limit of {limit:,} jobs at once; try again shortly")
        self._jobs += 1
        try:
            with JOBS.track_inprogress():
                yield
        finally:
            self._jobs -= 1

    def _refill(self) -> None:
        while not self._closed and len(self._ordinary) < self.size:
            self._start(self._ordinary)

    def _start(self, group: list[WorkerProcess]) -> WorkerProcess:
        worker = WorkerProcess()
        group.append(worker)
        worker.ended.add_done_callback(lambda _: self._on_end(group, worker))
        return worker

    def _on_end(self, group: list[WorkerProcess], worker: WorkerProcess) -> None:
        if self._closed or worker not in group:
            return
        group.remove(worker)
        WORKERS_LOST.inc()
        log.warning("Worker %s ended with code %s", worker.process.pid, worker.process.exitcode)
        asyncio.get_running_loop().call_later(0 if worker.ready else _RETRY_SECONDS, self._refill)

    async def _end_idle_large_workers(self) -> None:
        """This gives the memory that large documents took back to the system."""
        while True:
            await asyncio.sleep(_TIDY_SECONDS)
            for worker in [worker for worker in self._large if not worker.load]:
                self._large.remove(worker)
                worker.kill()
