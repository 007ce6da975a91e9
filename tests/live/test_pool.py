import asyncio
import os
import time

import pytest

from app.errors import InputError
from app.live.faults import BusyError, WorkerError
from app.live.isolation import isolated
from app.live.pool import LARGE_BYTES, Pool
from app.settings import settings
from tests.live import jobs
from tests.support.waiting import wait_until


def with_pool(scenario):
    async def run():
        async with Pool(1) as pool:
            await scenario(pool)

    asyncio.run(run())


def test_results_items_and_errors_come_back():
    async def scenario(pool):
        assert await pool.call(jobs.add, 2, 3) == 5
        assert [item async for item in pool.stream(jobs.count, 4)] == [0, 1, 2, 3]
        with pytest.raises(InputError, match=r"^rate: too high$"):
            await pool.call(jobs.fail, InputError("rate: too high"))
        with pytest.raises(WorkerError, match="ZeroDivisionError"):
            await pool.call(jobs.fail, ZeroDivisionError())
        small, large = await pool.call(jobs.process_id), await pool.call(jobs.process_id, bytes(LARGE_BYTES))
        assert len({os.getpid(), small, large}) == 3

    with_pool(scenario)


def test_an_endless_job_blocks_nobody_counts_to_the_limit_and_ends_with_its_caller(tmp_path, monkeypatch):
    async def scenario(pool):
        endless = asyncio.create_task(pool.call(jobs.endless, tmp_path))
        await asyncio.to_thread(wait_until, (tmp_path / "started").exists)
        assert await pool.call(jobs.add, 1, 1) == 2
        monkeypatch.setattr(settings(), "max_jobs", 1)
        with pytest.raises(BusyError, match="limit of 1 jobs"):
            await pool.call(jobs.add, 1, 1)
        endless.cancel()
        await asyncio.to_thread(wait_until, (tmp_path / "stopped").exists)
        assert await pool.call(jobs.add, 1, 1) == 2

    with_pool(scenario)


def test_a_call_outlives_its_worker(tmp_path):
    async def scenario(pool):
        assert await pool.call(jobs.die_once, tmp_path) == "done"
        assert pool.healthy

    with_pool(scenario)


def test_an_isolated_function_returns_its_result():
    assert asyncio.run(isolated(divmod, 7, 2)) == (3, 1)


@pytest.mark.parametrize(
    ("call", "limits", "cause"),
    [
        ((jobs.refuse,), {}, "file: not a table"),
        ((jobs.hoard, 250), {"isolated_bytes": 150 * 2**20}, "limit of 150 MB"),
        ((time.sleep, 30), {"isolated_seconds": 0.5}, "limit of 0.5 s"),
        ((os._exit, 1), {}, "could not be read"),
    ],
)
def test_an_isolated_function_is_stopped_with_the_cause(monkeypatch, call, limits, cause):
    for name, value in limits.items():
        monkeypatch.setattr(settings(), name, value)
    with pytest.raises(InputError, match=cause):
        asyncio.run(isolated(*call))
