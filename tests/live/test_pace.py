import pytest

from app.live.allowance import Allowance
from app.live.pace import Pace
from app.protocol.commands import Play


def seconds_to_reach(updates, epochs_per_second, updates_per_epoch=8):
    pace, now, iteration = Pace(Play(epochs_per_second=epochs_per_second), 0), 0, 0
    while iteration < updates:
        now += 1 / 30
        pace.count(now, iteration, updates_per_epoch)
        iteration += int(pace.owed)
        pace.owed %= 1
    return now


def test_the_automatic_pace_starts_slowly_and_is_never_a_long_wait():
    assert 0.7 < seconds_to_reach(5, "auto") < 1.5
    assert 7 < seconds_to_reach(40 * 8, "auto") < 11
    assert seconds_to_reach(500 * 8, "auto") < 18


@pytest.mark.parametrize("pace", [0.125, 1, 60, 5000])
def test_a_set_pace_is_kept(pace):
    assert seconds_to_reach(1 + 20 * 8 * pace, pace) == pytest.approx(20, abs=0.1)


def test_a_run_that_was_held_up_does_not_race_to_catch_up():
    pace = Pace(Play(epochs_per_second=60), 0)
    pace.count(100, 0, 1)
    assert pace.owed < 10


def test_slowing_down_from_flat_out_takes_effect_at_once():
    pace = Pace(Play(epochs_per_second=None), 0)
    pace.count(1, 0, 8)
    pace.change(Play(epochs_per_second=0.1))
    pace.count(1, 0, 8)
    assert pace.owed == 1


def test_messages_may_burst_and_then_keep_to_the_limit():
    allowance, now = Allowance(100, 0), 0
    assert [allowance.spend(0) for _ in range(200)] == [0] * 200
    for _ in range(500):
        now += allowance.spend(now)
    assert now == pytest.approx(5)
    assert allowance.short_for(now) == pytest.approx(5)
    assert allowance.spend(now + 2) == allowance.short_for(now + 2) == 0
