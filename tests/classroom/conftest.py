from contextlib import ExitStack
from pathlib import Path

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


@pytest.fixture(scope="session", params=["sqlite", "redis"])
def school(request):
    """A server on each store. It is not the shared one, whose allowance of rooms other tests use up."""
    with ExitStack() as stack:
        redis = stack.enter_context(RedisServer()) if request.param == "redis" else None
        server = stack.enter_context(
            Server(redis_url=redis.url if redis else "", workers=1, rooms_per_hour=10_000)
        )
        server.store_folder = Path(redis.folder if redis else server.env["NEUROPLANE_DATA_DIR"])
        yield server


@pytest.fixture
def room(school, connect):
    """A new room, with its teacher connected."""
    return open_room(school, connect)
