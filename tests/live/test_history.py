from hypothesis import given
from hypothesis import strategies as st

from app.live.history import ErrorHistory, Point
from app.live.track import Track
from app.protocol.commands import MOST_HISTORY_POINTS, PastErrors


def point(iteration):
    return Point(iteration, iteration / 8, 1 / (1 + iteration), None)


def test_an_endless_run_stays_bounded_and_keeps_its_start():
    history, iteration = ErrorHistory(PastErrors(), 0), 0
    while iteration < 2**53:
        history.record(point(iteration))
        last, iteration = iteration, iteration + 1 + iteration // 1000
    kept = history.past().iteration
    assert kept[:100] == list(range(100))
    assert kept[-1] == last
    assert len(kept) < MOST_HISTORY_POINTS


@given(st.lists(st.tuples(st.integers(0, 3000), st.booleans())))
def test_a_client_that_applies_the_news_has_the_same_curve(steps):
    history, client = ErrorHistory(PastErrors(), 0), []
    for iteration, is_sent in [*steps, (1500, True)]:
        history.record(point(iteration))
        if is_sent:
            news = history.take_news()
            client = [kept for kept in client if kept < news.from_iteration] + news.iteration
    assert client == sorted(set(client)) == history.past().iteration
    assert history.take_news() is None


@given(st.sets(st.integers(0, 10**9), min_size=1), st.integers(0, 50))
def test_thinning_keeps_the_first_and_the_latest(iterations, count):
    track = Track(0.02)
    for iteration in sorted(iterations):
        track.record(point(iteration))
    track.thin_to(count)
    assert len(track.entries) <= max(count, 3)
    assert (track.entries[0].iteration, track.entries[-1].iteration) == (min(iterations), max(iterations))


def test_shakes_go_with_the_future_that_held_them():
    history = ErrorHistory(PastErrors(), 0)
    history.record_shakes([2, 9])
    history.record(point(80))
    history.record(point(40))
    assert history.take_news().shakes == [2]
