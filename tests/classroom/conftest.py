import pytest

from tests.classroom.support import RedisServer, open_room
from tests.support.server import Server


@pytest.fixture(scope="session")
def redis_server():
    with RedisServer() as running:
        yield running


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture(scope="session")
def replica():
    """A shared server that keeps its rooms in a Redis of its own."""
    with RedisServer() as redis, Server(redis_url=redis.url, workers=1) as running:
        running.redis = redis
        yield running


@pytest.fixture(params=["server", "replica"], ids=["sqlite", "redis"])
def room(request, connect):
    """A new room in each store, with its teacher connected."""
    return open_room(request.getfixturevalue(request.param), connect)
