"""Runs code that takes no turns, on input that cannot be trusted, in a process with bounded means."""

import asyncio
import pickle
from collections.abc import Callable
from contextlib import suppress
from time import perf_counter
from typing import Any

import psutil

from app.errors import InputError
from app.live.faults import BusyError, WorkerLostError
from app.live.process import WorkerProcess
from app.settings import settings
from app.work import Work

_LOOK_SECONDS = 0.01
_places = asyncio.Semaphore(2)
_waiting: set[object] = set()


async def isolated[T](function: Callable[..., T], *args: Any) -> T:
    """Calls a module-level function. If it needs too much memory or time, that is an InputError."""
    if len(_waiting) >= (limit := settings().max_jobs):
        raise BusyError(f"the server is at its limit of {limit:,} files at once; try again shortly")
    _waiting.add(me := object())
    try:
        async with _places:
            result: T = await _supervise(pickle.dumps((_in_one_turn, (function, args))))
            return result
    finally:
        _waiting.remove(me)


def _in_one_turn[T](function: Callable[..., T], args: tuple[Any, ...]) -> Work[T]:
    yield
    return function(*args)


async def _supervise(call: bytes) -> Any:
    limits = settings()
    worker = WorkerProcess(hosts_runs=False)
    result = asyncio.create_task(worker.result(call))
    deadline = perf_counter() + limits.isolated_seconds
    try:
        while not (await asyncio.wait([result], timeout=_LOOK_SECONDS))[0]:
            if perf_counter() > deadline:
                raise InputError(f"reading this takes longer than the limit of {limits.isolated_seconds:g} s")
            with suppress(psutil.NoSuchProcess):
                if psutil.Process(worker.process.pid).memory_info().rss > limits.isolated_bytes:
                    megabytes = limits.isolated_bytes // 2**20
                    raise InputError(f"reading this takes more memory than the limit of {megabytes:,} MB")
        return result.result()
    except WorkerLostError:
        raise InputError("this could not be read: it is damaged, or takes too much memory") from None
    finally:
        result.cancel()
        worker.kill()
        await worker.ended
