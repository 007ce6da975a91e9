import asyncio
import json
from collections import deque

import pytest

from app.live.outbox import FRAME, Outbox
from app.live.window import Window


def sent_by(*rounds):
    """Each round acts on the outbox, which may then send all that it can."""
    sent = []

    async def transmit(text):
        sent.append(json.loads(text))

    async def scenario():
        outbox = Outbox(transmit)
        pump = asyncio.create_task(outbox.pump())
        for act in rounds:
            act(outbox)
            await asyncio.sleep(0)
        pump.cancel()

    asyncio.run(scenario())
    return sent


def frame(epoch):
    return lambda outbox: outbox.offer(FRAME, json.dumps({"epoch": epoch}))


def test_the_newest_frame_wins_and_nothing_else_is_dropped():
    def pile_up(outbox):
        for epoch in range(3):
            frame(epoch)(outbox)
            outbox.send(json.dumps(f"reply {epoch}"))

    assert sent_by(pile_up) == ["reply 0", "reply 1", {"epoch": 2, "number": 1}, "reply 2"]


def test_without_acknowledgements_frames_keep_coming():
    assert len(sent_by(*map(frame, range(200)))) == 200


def test_a_shut_window_holds_frames_but_not_replies():
    sent = sent_by(
        lambda outbox: outbox.acknowledge(0),
        *map(frame, range(10)),
        lambda outbox: outbox.send('"reply"'),
        lambda outbox: outbox.acknowledge(2),
    )
    assert sent == [{"epoch": 0, "number": 1}, {"epoch": 1, "number": 2}, "reply", {"epoch": 9, "number": 3}]


def watch(bytes_per_second, round_trip, size=1300):
    """Frames a second, and the oldest that the picture got, on a simulated link offered 30 a second."""
    window, number, link_free, oldest, shown = Window(), 0, 0, 0, None
    arriving, acknowledging, unsent = deque(), deque(), None
    window.acknowledge(0, 0)
    for tick in range(20_000):
        now = tick / 1000
        unsent = now if tick % 33 == 0 else unsent
        while arriving and arriving[0][0] <= now:
            _, arrived, shown = arriving.popleft()
            acknowledging.append((now + round_trip / 2, arrived))
        while acknowledging and acknowledging[0][0] <= now:
            window.acknowledge(acknowledging.popleft()[1], now)
        if unsent is not None and window.is_open(now):
            number += 1
            window.sent(number, size, now)
            link_free = max(link_free, now) + size / bytes_per_second
            arriving.append((link_free + round_trip / 2, number, unsent))
            unsent = None
        oldest = oldest if shown is None else max(oldest, now - shown)
    return number / 20, oldest


def test_on_a_poor_link_the_picture_stays_under_a_second_old():
    rate, oldest = watch(8000, 0.3)
    assert rate > 4
    assert oldest < 0.8


@pytest.mark.parametrize("round_trip", [0.001, 0.1, 0.2])
def test_a_wide_link_gets_every_frame_however_far_away(round_trip):
    assert watch(1e6, round_trip)[0] > 29
