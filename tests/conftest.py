"""Fixtures for every test: real servers, sockets and browser pages."""

from contextlib import ExitStack

import pytest
from hypothesis import HealthCheck, settings

from tests.support.browser import chromium, open_page
from tests.support.server import Server
from tests.support.socket import Socket

# The same examples on every run, and no verdict that depends on the machine's speed.
settings.register_profile(
    "repeatable", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("repeatable")

_PAGES = pytest.StashKey[list]()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    """Judges pages before any fixture is torn down, since a stopping server makes its pages complain."""
    try:
        return (yield)
    finally:
        problems = [problem for page in item.stash.get(_PAGES, []) for problem in page.problems]
        if problems:
            pytest.fail("\n".join(["The page reported:", *problems]), pytrace=False)


@pytest.fixture(scope="session")
def server():
    """One server for all tests that neither stop it nor need settings of their own."""
    with Server() as shared:
        yield shared


@pytest.fixture
def start_server():
    """`start_server(max_rows=10)` gives a running server that belongs to this test."""
    with ExitStack() as stack:
        yield lambda **env: stack.enter_context(Server(**env))


@pytest.fixture
def connect(request):
    """`connect()` opens a socket to the shared server, and `connect(own_server)` to another."""
    with ExitStack() as stack:

        def open_socket(server=None, **options):
            server = server or request.getfixturevalue("server")
            return stack.enter_context(Socket(server.socket_url, **options))

        yield open_socket


@pytest.fixture(scope="module")
def browser():
    """One for each file, since Playwright's running event loop would break `asyncio.run` in later ones."""
    with chromium() as shared:
        yield shared


@pytest.fixture
def new_page(browser, request):
    """Opens blank pages; see `open_page`. A console error or an outside request in any fails the test."""
    pages = request.node.stash.setdefault(_PAGES, [])

    def open_watched_page(server=None, *, insecure=False, **options):
        server = server or request.getfixturevalue("server")
        pages.append(open_page(browser, server.insecure_url if insecure else server.url, **options))
        return pages[-1]

    yield open_watched_page
    for page in pages:
        page.context.close()


@pytest.fixture
def page(new_page):
    return new_page()
