"""A class on one server. The simulated learners run on the same machine, and take their share of it."""

import asyncio
import random

import numpy as np
import uvloop

from benchmarks.learners import learners, megabytes, rates
from benchmarks.table import Row
from tests.support.server import Server

_WARM_SECONDS, _SECONDS = 3, 8


def measure() -> list[Row]:
    rows = []
    for scenario in (_alone_and_in_a_class, _three_hundred, _beside_the_largest):
        with Server() as server:
            rows += uvloop.run(scenario(server))
    return rows


async def _clicks(learner, where, limit):
    waits = []
    for _ in range(60):
        await asyncio.sleep(random.uniform(0.03, 0.07))
        waits.append(await learner.click() * 1000)
    slow = np.percentile(waits, 95)
    return Row(
        f"Click to frame, {where} (95th percentile)", f"{slow:.0f} ms", f"{limit} ms", bool(slow <= limit)
    )


async def _alone_and_in_a_class(server):
    async with learners(server, 1) as (learner,):
        alone = await _clicks(learner, "alone", 50)
    async with learners(server, 100) as group:
        await asyncio.sleep(_WARM_SECONDS)
        frames, epochs, size = np.array(await rates(group, _SECONDS)).T
        memory = megabytes(server.process.pid)
        in_class = await _clicks(group[0], "among 100 learners", 150)
    return [
        alone,
        in_class,
        Row(
            "100 learners at 60 epochs and 30 frames a second: the slowest",
            f"{frames.min():.1f} frames and {epochs.min():.1f} epochs a second",
            "25 and 50",
            bool(frames.min() >= 25 and epochs.min() >= 50),
        ),
        Row(
            "100 learners: traffic for each",
            f"{size.max() / 1000:.1f} KB/s",
            "50 KB/s",
            bool(size.max() < 50_000),
        ),
        Row("100 learners: the server's memory", f"{memory:.0f} MB", "600 MB", memory < 600),
    ]


async def _three_hundred(server):
    async with learners(server, 300) as group:
        await asyncio.sleep(_WARM_SECONDS)
        frames, epochs, _ = np.array(await rates(group, _SECONDS)).T
        dropped = sum(learner.reading.done() for learner in group)
    measured = (
        f"{epochs.min():.0f} to {epochs.max():.0f} epochs and {frames.min():.0f} to {frames.max():.0f} "
        f"frames a second, {dropped} dropped"
    )
    met = not dropped and epochs.min() >= 0.7 * epochs.max()
    return [Row("300 learners", measured, "The slowest at 70% of the fastest, none dropped", bool(met))]


async def _beside_the_largest(server):
    x = np.random.default_rng(0).random((50_000, 20)).round(4)
    largest = {
        "data": {"learn": {"x": x.tolist(), "y": (x[:, 0] > x[:, 1]).astype(int).tolist()}},
        "network": {"hidden": [256, 172]},
        "training": {"batch_size": None},
    }
    async with learners(server, 4, largest, None) as giants, learners(server, 30) as group:
        await asyncio.sleep(_WARM_SECONDS)
        measured = np.array(await rates(group + giants, _SECONDS))
    slowest, giant_epochs = measured[:30, 0].min(), measured[30:, 1].sum()
    return [
        Row(
            "30 learners beside 4 of the largest runs, flat out: the slowest",
            f"{slowest:.1f} frames a second ({giant_epochs:.1f} epochs a second for the 4)",
            "20",
            bool(slowest >= 20),
        )
    ]
