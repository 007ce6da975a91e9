"""Rooms in Redis or Valkey, for any number of replicas. Each table is a hash that expires with its room."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import orjson
from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.client import PubSub
from redis.exceptions import RedisError

from app.classroom.stores.base import ROOM_KEY, TABLES, Full, Listener, NoSuchRoom, Table, Topics, Unavailable

# The number is the version of this layout.
_PREFIX = "neuroplane:1:"
_ROOMS = f"{_PREFIX}rooms"
_TIMEOUT_SECONDS = 4
_RETRY_SECONDS = 0.5
_LIVE_SECONDS = 24 * 3600

_CREATE = """
local rooms, room = unpack(KEYS)
local code, key, record, now, expires, most = unpack(ARGV)
redis.call('ZREMRANGEBYSCORE', rooms, '-inf', now)
if redis.call('ZCARD', rooms) >= tonumber(most) then return 'full' end
if redis.call('HSETNX', room, key, record) == 0 then return 'no' end
redis.call('PEXPIREAT', room, expires)
redis.call('ZADD', rooms, expires, code)
return 'yes'
"""
_SWAP = """
local room, records = unpack(KEYS)
local key, old, new, most, channel, notice = unpack(ARGV)
local life = redis.call('PTTL', room)
if life < 0 then return 'gone' end
if (redis.call('HGET', records, key) or '') ~= old then return 'no' end
if new == '' then
    redis.call('HDEL', records, key)
else
    if old == '' and most ~= '' and redis.call('HLEN', records) >= tonumber(most) then return 'full' end
    redis.call('HSET', records, key, new)
    if records ~= room then redis.call('PEXPIRE', records, life) end
end
redis.call('PUBLISH', channel, notice)
return 'yes'
"""
_RETAIN = """
local room, live = unpack(KEYS)
local life = redis.call('PTTL', room)
if life < 0 then return 'no' end
for i = 4, #ARGV, 2 do
    local topic, text = ARGV[i], ARGV[i + 1]
    if text == '' then redis.call('HDEL', live, topic) else redis.call('HSET', live, topic, text) end
end
redis.call('PEXPIRE', live, math.min(life, tonumber(ARGV[3])))
redis.call('PUBLISH', ARGV[1], ARGV[2])
return 'yes'
"""


class RedisStore:
    def __init__(self, url: str) -> None:
        pool = BlockingConnectionPool.from_url(
            url,
            decode_responses=True,
            max_connections=16,
            socket_timeout=None,  # `_reaching_redis` sets one deadline for a whole call.
            socket_connect_timeout=_TIMEOUT_SECONDS,
        )
        self._redis: Any = Redis.from_pool(pool)  # Its stubs cannot tell the awaitable client from the other.
        self._listeners: dict[str, Listener] = {}
        self._to_subscribe: set[str] = set()
        self._listeners_changed = asyncio.Event()

    async def run(self) -> None:
        try:
            while True:
                try:
                    async with self._redis.pubsub() as subscription, asyncio.TaskGroup() as tasks:
                        async with asyncio.timeout(_TIMEOUT_SECONDS):
                            await subscription.connect()
                        tasks.create_task(self._follow_listeners(subscription))
                        await self._relay(subscription)
                except* RedisError, OSError:
                    pass  # Connecting again subscribes again, and then each listener catches up.
                await asyncio.sleep(_RETRY_SECONDS)
        finally:
            await self._redis.aclose()

    async def create(self, code: str, record: str, expires: float, most: int) -> bool:
        times = int(time.time() * 1000), int(expires * 1000)
        return await self._script(_CREATE, [_ROOMS, _key(code, "room")], code, ROOM_KEY, record, *times, most)

    async def drop(self, code: str) -> None:
        async with _reaching_redis():
            steps = self._redis.pipeline().delete(*(_key(code, part) for part in (*TABLES, "live")))
            await steps.zrem(_ROOMS, code).publish(_PREFIX + code, orjson.dumps("room")).execute()

    async def get(self, code: str, table: Table, key: str) -> str | None:
        async with _reaching_redis():
            record: str | None = await self._redis.hget(_key(code, table), key)
            return record

    async def read(self, code: str, table: Table) -> dict[str, str]:
        async with _reaching_redis():
            return dict(await self._redis.hgetall(_key(code, table)))

    async def swap(
        self, code: str, table: Table, key: str, old: str | None, new: str | None, most: int | None = None
    ) -> bool:
        keys = [_key(code, "room"), _key(code, table)]
        notice = _PREFIX + code, orjson.dumps(table)
        return await self._script(_SWAP, keys, key, old or "", new or "", most or "", *notice)

    async def publish(self, code: str, topics: Topics, retain: bool) -> None:
        notice = _PREFIX + code, orjson.dumps(topics)
        if retain:
            pairs = (part for pair in topics.items() for part in pair)
            await self._script(
                _RETAIN, [_key(code, "room"), _key(code, "live")], *notice, _LIVE_SECONDS * 1000, *pairs
            )
        else:
            async with _reaching_redis():
                await self._redis.publish(*notice)

    async def retained(self, code: str) -> Topics:
        async with _reaching_redis():
            return dict(await self._redis.hgetall(_key(code, "live")))

    def listen(self, code: str, listener: Listener | None) -> None:
        if listener:
            self._listeners[code] = listener
        else:
            self._listeners.pop(code, None)
        self._to_subscribe.add(code)
        self._listeners_changed.set()

    async def _follow_listeners(self, subscription: PubSub) -> None:
        self._to_subscribe = set(self._listeners)
        while True:
            self._listeners_changed.clear()
            while self._to_subscribe:
                code = self._to_subscribe.pop()
                change = subscription.subscribe if code in self._listeners else subscription.unsubscribe
                await change(_PREFIX + code)
            await self._listeners_changed.wait()

    async def _relay(self, subscription: PubSub) -> None:
        """Pass on what the one subscription hears, until it fails or does not answer a ping."""
        silences = 0
        while silences < 2:
            if message := await subscription.get_message(timeout=_TIMEOUT_SECONDS):
                silences = 0
                self._deliver(message)
            else:
                silences += 1
                await subscription.ping()
        raise TimeoutError

    def _deliver(self, message: dict[str, Any]) -> None:
        listener = self._listeners.get((message["channel"] or "").removeprefix(_PREFIX))
        if listener and message["type"] == "subscribe":
            listener.changed(None)
        elif listener and message["type"] == "message":
            notice = orjson.loads(message["data"])
            if isinstance(notice, dict):
                listener.heard(notice)
            else:
                listener.changed(notice)

    async def _script(self, script: str, keys: list[str], *arguments: str | bytes | int) -> bool:
        async with _reaching_redis():
            outcome: str = await self._redis.eval(script, len(keys), *keys, *arguments)
        if outcome == "gone":
            raise NoSuchRoom
        if outcome == "full":
            raise Full
        return outcome == "yes"


def _key(code: str, part: str) -> str:
    return f"{_PREFIX}{code}:{part}"


@asynccontextmanager
async def _reaching_redis() -> AsyncIterator[None]:
    try:
        async with asyncio.timeout(_TIMEOUT_SECONDS):
            yield
    except (RedisError, OSError) as error:
        # The error's own text holds the address of Redis, which is not for students.
        raise Unavailable(
            f"The server cannot use its store of rooms ({type(error).__name__}). Try again in a moment"
        ) from error
