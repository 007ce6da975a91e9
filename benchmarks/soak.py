"""Learners come and go while one page trains on. SOAK_MINUTES and SOAK_LEARNERS change its size."""

import asyncio
import os
import random
from concurrent.futures import ThreadPoolExecutor
from time import perf_counter

import numpy as np

from benchmarks.learners import learners, megabytes
from benchmarks.table import Row
from tests.support.browser import chromium, open_page
from tests.support.server import Server

_SAMPLES = 40


async def _come_and_go(server, seats, deadline):
    async def take_seat():
        visits = 0
        while perf_counter() < deadline:
            async with learners(server, 1) as (learner,):
                for _ in range(random.randint(2, 10)):
                    await asyncio.sleep(1)
                    await learner.click()
                await learner.request("rewind", iteration=100)
            visits += 1
        return visits

    return sum(await asyncio.gather(*(take_seat() for _ in range(seats))))


def _row(work, samples, slack):
    """Compares the second quarter, by when caches have filled, with the last."""
    _, early, _, late = (float(np.median(quarter)) for quarter in np.array_split(samples, 4))
    return Row(work, f"{early:.1f} MB, then {late:.1f} MB", f"Within {slack} MB", late - early <= slack)


def measure() -> list[Row]:
    minutes, seats = float(os.environ.get("SOAK_MINUTES", 10)), int(os.environ.get("SOAK_LEARNERS", 30))
    with Server() as server, chromium() as browser, ThreadPoolExecutor(1) as thread:
        page = open_page(browser, server.url)
        page.goto("/?preset=spiral&hidden=8,8&speed=60")
        page.get_by_role("button", name="Train", exact=True).click()
        tools = page.context.new_cdp_session(page)
        visits = thread.submit(asyncio.run, _come_and_go(server, seats, perf_counter() + 60 * minutes))
        in_server, in_page = [], []
        for _ in range(_SAMPLES):
            page.wait_for_timeout(60_000 * minutes / _SAMPLES)
            tools.send("HeapProfiler.collectGarbage")
            heap = tools.send("Runtime.getHeapUsage")
            in_page.append(
                sum(heap[part] for part in ("usedSize", "embedderHeapUsedSize", "backingStorageSize"))
            )
            in_server.append(megabytes(server.process.pid))
        epoch = page.get_by_test_id("epoch").inner_text()
        if page.problems:
            raise RuntimeError(page.problems)
        return [
            _row(f"Server memory over {minutes:g} minutes and {visits.result():,} visits", in_server, 10),
            _row(f"Page memory over {minutes:g} minutes and {epoch} epochs", np.array(in_page) / 2**20, 2),
        ]
