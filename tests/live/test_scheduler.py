import math
import os
from collections import Counter

import pytest

from app.live import scheduler as scheduling
from app.live.cores import usable_cores
from app.live.errands import Errands
from app.live.scheduler import UNTIL_WOKEN, Scheduler


class Clock:
    now = 0.0

    def __call__(self):
        return self.now


@pytest.fixture
def clock(monkeypatch):
    monkeypatch.setattr(scheduling, "perf_counter", clock := Clock())
    monkeypatch.setattr(scheduling, "busy_time", clock)
    return clock


def busy(clock, used, name, step):
    while True:
        clock.now += step
        used[name] += step
        yield


def test_time_is_shared_evenly_whatever_the_size_of_a_step(clock):
    scheduler, used = Scheduler(), Counter()
    for name, step in [("fine", 0.0001), ("usual", 0.001), ("coarse", 0.03)]:
        scheduler.start(busy(clock, used, name, step))
    scheduler.run(9)
    assert list(used.values()) == pytest.approx([3, 3, 3], abs=0.05)


def test_a_latecomer_gets_no_credit_for_the_past(clock):
    scheduler, used = Scheduler(), Counter()
    scheduler.start(busy(clock, used, "first", 0.001))
    scheduler.run(10)
    scheduler.start(busy(clock, used, "second", 0.001))
    scheduler.run(2)
    assert used["second"] == pytest.approx(1, abs=0.01)


def test_a_woken_task_goes_before_a_crowd_of_busy_ones(clock):
    scheduler, used, turns = Scheduler(), Counter(), []

    def waiting():
        while True:
            turns.append(clock.now)
            yield UNTIL_WOKEN

    task = scheduler.start(waiting())
    for name in range(100):
        scheduler.start(busy(clock, used, name, 0.001))
    scheduler.run(1.05)
    scheduler.wake(task)
    woken_at = clock.now
    scheduler.run(0.01)
    assert turns == [0, woken_at]


def test_an_urgent_task_finishes_several_turns_before_the_crowd(clock):
    scheduler, used = Scheduler(), Counter()
    for name in range(100):
        scheduler.start(busy(clock, used, name, 0.001))
    scheduler.run(1.05)
    scheduler.start(busy(clock, used, "click", 0.001)).urgent = True
    scheduler.run(0.01)
    assert used["click"] >= 0.01 - 1e-9


def test_an_urgent_task_gets_a_larger_share_but_starves_nobody(clock):
    scheduler, used = Scheduler(), Counter()
    scheduler.start(busy(clock, used, "drag", 0.001)).urgent = True
    for name in range(10):
        scheduler.start(busy(clock, used, name, 0.001))
    scheduler.run(40)
    assert list(used.values()) == pytest.approx([20] + [2] * 10, rel=0.02)


def test_many_tasks_are_a_crowd_and_one_that_is_woken_often_is_not(clock):
    scheduler, used = Scheduler(), Counter()
    alone = scheduler.start(busy(clock, used, "alone", 0.001))
    for _ in range(100):
        scheduler.wake(alone)
    scheduler.run(0.1)
    assert not scheduler.crowded
    others = [scheduler.start(busy(clock, used, name, 0.001)) for name in range(30)]
    scheduler.run(0.1)
    assert scheduler.crowded
    for task in others:
        scheduler.cancel(task)
    scheduler.run(1.1)
    assert not scheduler.crowded


def test_being_woken_all_the_time_wins_no_larger_share(clock):
    scheduler, used = Scheduler(), Counter()
    pushy = scheduler.start(busy(clock, used, "pushy", 0.001))
    scheduler.start(busy(clock, used, "quiet", 0.001))
    while clock.now < 4:
        scheduler.wake(pushy)
        scheduler.run(0.001)
    assert used["quiet"] == pytest.approx(2, abs=0.05)


def test_a_sleeper_waits_for_its_time_and_a_cancelled_task_is_closed(clock):
    scheduler, events = Scheduler(), []

    def sleeper():
        try:
            yield 5.0
            events.append("woke")
            yield 10.0
        finally:
            events.append("closed")

    task = scheduler.start(sleeper())
    assert scheduler.run(1) == 5
    clock.now = 5
    scheduler.run(1)
    scheduler.cancel(task)
    clock.now = 11
    assert scheduler.run(1) == math.inf
    assert events == ["woke", "closed"]


def test_a_short_errand_does_not_wait_for_a_long_one(clock):
    scheduler, done = Scheduler(), []

    def errand(steps):
        yield from [None] * steps
        done.append(steps)

    errands = Errands(scheduler)
    errands.add(errand(1000))
    errands.add(errand(2))
    errands.add(errand(500))
    scheduler.run(1)
    assert done == [2, 500, 1000]


@pytest.mark.parametrize(("quota", "most"), [("max 100000", 999), ("50000 100000", 1), ("150000 100000", 2)])
def test_a_container_quota_limits_the_cores(tmp_path, monkeypatch, quota, most):
    monkeypatch.setattr(os, "process_cpu_count", lambda: 8)
    (tmp_path / "cpu.max").write_text(quota)
    assert usable_cores(tmp_path / "cpu.max") == min(8, most)
