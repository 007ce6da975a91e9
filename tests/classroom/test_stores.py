"""One suite for both stores."""

import asyncio
import sqlite3
import time
from contextlib import closing

import pytest
import redis

from app.classroom.stores.base import ROOM_KEY, Full, NoSuchRoom, Unavailable
from app.classroom.stores.redis import RedisStore
from app.classroom.stores.sqlite import SqliteStore
from tests.support.waiting import PATIENCE

pytestmark = pytest.mark.anyio
CODE = "ROOM"


class Ears:
    def __init__(self):
        self.events = asyncio.Queue()
        self.changed = self.heard = self.events.put_nowait

    async def next(self):
        return await asyncio.wait_for(self.events.get(), PATIENCE)


@pytest.fixture(params=["sqlite", "redis"])
async def open_store(request, tmp_path, redis_server):
    with redis.Redis.from_url(redis_server.url) as client:
        client.flushall()
    tasks = []

    def open_another():
        store = SqliteStore(tmp_path) if request.param == "sqlite" else RedisStore(redis_server.url)
        tasks.append(asyncio.create_task(store.run()))
        return store

    yield open_another
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)


@pytest.fixture
async def store(open_store):
    store = open_store()
    assert await store.create(CODE, "record", time.time() + 3600, most=2)
    return store


async def test_a_code_is_taken_once_and_rooms_are_limited(store):
    later = time.time() + 3600
    assert not await store.create(CODE, "other", later, most=2)
    assert await store.get(CODE, "room", ROOM_KEY) == "record"
    assert await store.create("SECOND", "other", later, most=2)
    with pytest.raises(Full):
        await store.create("THIRD", "other", later, most=2)
    await store.drop("SECOND")
    assert await store.create("THIRD", "other", later, most=2)


async def test_a_swap_needs_the_old_value(store):
    assert await store.swap(CODE, "students", "ada", None, "1 ü")
    assert not await store.swap(CODE, "students", "ada", None, "2")
    assert not await store.swap(CODE, "students", "ada", "0", "2")
    assert await store.read(CODE, "students") == {"ada": "1 ü"}
    assert await store.swap(CODE, "students", "ada", "1 ü", None)
    assert await store.get(CODE, "students", "ada") is None


async def test_racing_increments_are_all_counted(store):
    async def increment():
        while True:
            old = await store.get(CODE, "students", "count")
            if await store.swap(CODE, "students", "count", old, str(int(old or 0) + 1)):
                return

    await asyncio.gather(*(increment() for _ in range(20)))
    assert await store.get(CODE, "students", "count") == "20"


async def test_a_full_table_takes_changes_but_no_more_records(store):
    swaps = (store.swap(CODE, "students", str(key), None, "x", most=3) for key in range(8))
    outcomes = await asyncio.gather(*swaps, return_exceptions=True)
    assert outcomes.count(True) == 3
    assert sum(isinstance(outcome, Full) for outcome in outcomes) == 5
    assert await store.swap(CODE, "students", str(outcomes.index(True)), "x", "y", most=3)


async def test_records_outlive_the_store_that_wrote_them(store, open_store):
    await store.swap(CODE, "documents", "work", None, "kept")
    assert await open_store().get(CODE, "documents", "work") == "kept"


async def test_a_dropped_room_leaves_nothing_for_the_next_with_its_code(store):
    await store.swap(CODE, "students", "ada", None, "x")
    await store.drop(CODE)
    with pytest.raises(NoSuchRoom):
        await store.swap(CODE, "students", "bob", None, "x")
    await store.create(CODE, "new", time.time() + 3600, most=2)
    assert await store.read(CODE, "students") == {}


async def test_a_room_expires_with_all_that_is_in_it(store):
    await store.create("BRIEF", "record", time.time() + 4, most=2)
    await store.swap("BRIEF", "documents", "work", None, "x")
    async with asyncio.timeout(PATIENCE):
        while await store.read("BRIEF", "documents") or await store.read("BRIEF", "room"):  # noqa: ASYNC110
            await asyncio.sleep(0.05)
    assert await store.create("NEXT", "record", time.time() + 3600, most=2)


async def test_a_listener_hears_its_own_room_in_order(store):
    await store.create("OTHER", "record", time.time() + 3600, most=2)
    store.listen(CODE, ears := Ears())
    assert await ears.next() is None
    await store.publish("OTHER", {"frame": "theirs"}, retain=True)
    await store.publish(CODE, {"frame": "1", "rows": "a"}, retain=True)
    await store.publish(CODE, {"frame": "2"}, retain=False)
    await store.swap(CODE, "students", "ada", None, "x")
    assert [await ears.next() for _ in range(3)] == [{"frame": "1", "rows": "a"}, {"frame": "2"}, "students"]
    await store.publish(CODE, {"rows": ""}, retain=True)
    assert await store.retained(CODE) == {"frame": "1"}
    await store.drop(CODE)
    assert [await ears.next() for _ in range(2)] == [{"rows": ""}, "room"]


async def test_a_replica_needs_one_subscription_for_all_of_its_rooms(redis_server):
    store, listeners = RedisStore(redis_server.url), [Ears() for _ in range(150)]
    task = asyncio.create_task(store.run())
    for code, ears in enumerate(listeners):
        store.listen(str(code), ears)
    assert [await ears.next() for ears in listeners] == [None] * 150
    with redis.Redis.from_url(redis_server.url) as client:
        assert len(client.client_list("pubsub")) == 1
        client.client_kill_filter(_type="pubsub")
    assert await listeners[0].next() is None, (
        "it subscribes again, and says that it may have missed something"
    )
    task.cancel()
    await asyncio.gather(task, return_exceptions=True)


async def test_a_file_from_a_newer_version_is_left_alone(tmp_path):
    with closing(sqlite3.connect(tmp_path / "rooms.sqlite3")) as database:
        database.execute("PRAGMA user_version = 2")
    before = (tmp_path / "rooms.sqlite3").read_bytes()
    with pytest.raises(Unavailable, match="newer Neuroplane"):
        await SqliteStore(tmp_path).create(CODE, "record", time.time() + 3600, most=2)
    assert (tmp_path / "rooms.sqlite3").read_bytes() == before
