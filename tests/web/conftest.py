import pytest

from tests.support.server import Server


@pytest.fixture(scope="module")
def hurried_server():
    """Whatever a generated request asks for, this one is soon done with it."""
    limits = {"train_seconds": 0.2, "compare_seconds": 0.2, "max_rows": 600, "max_weights": 2000}
    with Server(workers=1, **limits) as server:
        yield server
