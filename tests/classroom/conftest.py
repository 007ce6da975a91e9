import pytest

from tests.classroom.support import RedisServer, open_room


@pytest.fixture(scope="session")
def redis_server():
    with RedisServer() as running:
        yield running


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
def room(server, connect):
    """A new room on the shared server, with its teacher connected."""
    return open_room(server, connect)
