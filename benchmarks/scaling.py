"""Ten times the rows, neurons or learners: how the server's processor time and memory grow."""

import asyncio

from benchmarks.learners import USUAL, learners, megabytes, processor_seconds, rates
from benchmarks.table import Row
from tests.support.server import Server

# Each with how many times larger the job is. [2,80,80,1] has 6,801 weights to the 105 of [2,8,8,1].
_LARGER = [
    ("rows", 10, 10, USUAL | {"data": {"preset": "spiral", "count": 5000}}),
    ("neurons", 6801 / 105, 10, USUAL | {"network": {"hidden": [80, 80]}}),
    ("learners", 10, 100, USUAL),
]


async def _cost(count, experiment):
    """Processor seconds for an epoch of every learner, and megabytes above those of an idle server."""
    with Server() as server:
        process = server.process.pid
        # These stay, paused. What they freed by leaving would hide part of a small group's memory.
        async with learners(server, 4) as warming_up:
            await asyncio.sleep(1)
            await asyncio.gather(*(each.request("pause") for each in warming_up))
            idle = megabytes(process)
            async with learners(server, count, experiment, 30) as group:
                await asyncio.sleep(2)
                began = processor_seconds(process)
                epochs = 5 * sum(rate.epochs for rate in await rates(group, 5)) / count
                return (processor_seconds(process) - began) / epochs, megabytes(process) - idle


def measure() -> list[Row]:
    time, memory = asyncio.run(_cost(10, USUAL))
    rows = []
    for what, job, count, experiment in _LARGER:
        more_time, more_memory = asyncio.run(_cost(count, experiment))
        measured = f"{more_time / time:.1f}x the time; {more_memory:.0f} MB from {memory:.0f} MB"
        met = more_time / time <= job and more_memory / memory <= job
        rows.append(
            Row(f"Ten times the {what}, from 10 usual learners", measured, f"{job:.0f}x at most", met)
        )
    return rows
