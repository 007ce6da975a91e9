"""A room under load: many followers, a student on a poor link, and a full wall.

Everyone trains or follows [2,8,8,1] on 250 rows at 60 epochs a second. The simulated students and the browser
run on the same machine as the server, and take their share of it.

- Followers read and acknowledge frames as the page does. The figure is the slowest one's.
- The poor link is a proxy with a 300 ms round trip and 64 kbit/s, in front of a real page. A picture's age
  runs from when the teacher got that frame until the page has the next. In its sleep the link drops
  everything, and closes nothing.
- The wall is the real console in headless Chromium. A tile counts as redrawn when its canvas is painted.
"""

import asyncio
import threading
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from itertools import pairwise
from typing import Any

import numpy as np
import orjson
from websockets.asyncio.client import connect

from benchmarks.learners import USUAL, Learner, processor_seconds, rates
from benchmarks.table import Row
from tests.classroom.pages import join_room, open_room, wake
from tests.classroom.poor_link import PoorLink
from tests.classroom.support import RedisServer, result
from tests.support.browser import chromium, open_page
from tests.support.server import Server
from tests.support.socket import Socket

FOLLOWERS, WALL = 500, 60
_WARM_SECONDS, _SECONDS = 2, 6

_RECORD_FRAMES = """async () => {
  const { session } = await import("./static/state/session.js");
  window.shown = [];
  session.on("frame", () => session.frame && shown.push([Date.now() / 1000, session.frame.iteration]));
}"""

_WATCH_WALL = """async (seconds) => {
  const tiles = [...document.querySelectorAll(".wall np-boundary:first-child")];
  const paints = tiles.map(() => 0);
  for (const [index, tile] of tiles.entries()) {
    const paint = tile.paint.bind(tile);
    tile.paint = (...args) => [paints[index]++, paint(...args)];
  }
  const times = [await new Promise(requestAnimationFrame)];
  while (times.at(-1) - times[0] < 1000 * seconds) times.push(await new Promise(requestAnimationFrame));
  return [Math.min(...paints), times];
}"""


def measure() -> list[Row]:
    with Server() as server:
        rows = [asyncio.run(_followers(server, "SQLite"))]
    with RedisServer() as redis, Server(redis_url=redis.url) as server:
        rows.append(asyncio.run(_followers(server, "Redis")))
    with Server() as server, chromium() as browser:
        return [*rows, *_poor_link(server, browser), _wall(server, browser)]


@contextmanager
def _presenting(server: Server) -> Iterator[tuple[str, dict[int, float]]]:
    """Gives the room's code, and when the teacher got each iteration."""
    room, arrivals, done = server.http.post("/api/rooms", json={}).json(), {}, threading.Event()
    with Socket(server.socket_url) as teacher:
        result(teacher, "join", **room)
        teacher.load(USUAL)
        result(teacher, "present")
        result(teacher, "play", epochs_per_second=60, frames_per_second=60)

        def read() -> None:
            while not done.is_set():
                message = orjson.loads(teacher.connection.recv())
                if message["type"] == "frame":
                    arrivals.setdefault(message["iteration"], time.time())

        (reader := threading.Thread(target=read)).start()
        try:
            yield room["code"], arrivals
        finally:
            done.set()
            reader.join()


@asynccontextmanager
async def _students(server: Server, code: str, count: int) -> AsyncIterator[list[Learner]]:
    async with AsyncExitStack() as stack:
        group = []
        for number in range(count):
            socket = await stack.enter_async_context(connect(server.socket_url, proxy=None))
            await socket.send(
                orjson.dumps({"type": "join", "code": code, "name": f"No. {number}"}), text=True
            )
            group.append(student := Learner(socket))
            stack.callback(student.reading.cancel)
            stack.callback(student.acknowledging.cancel)
        yield group


async def _followers(server: Server, store: str) -> Row:
    with _presenting(server) as (code, _):
        async with _students(server, code, FOLLOWERS) as group:
            while not all(follower.frames for follower in group):  # noqa: ASYNC110
                await asyncio.sleep(0.1)
            await asyncio.sleep(_WARM_SECONDS)
            before = processor_seconds(server.process.pid)
            slowest = min(rate.frames for rate in await rates(group, _SECONDS))
            cores = (processor_seconds(server.process.pid) - before) / _SECONDS
    measured = f"{slowest:.1f} frames a second, on {cores:.2f} cores"
    return Row(f"{FOLLOWERS} followers, with {store}: the slowest", measured, "20", slowest >= 20)


def _poor_link(server: Server, browser: Any) -> list[Row]:
    with _presenting(server) as (code, arrivals), PoorLink(server) as link:
        page = open_page(browser, link.insecure_url, phone=True, allow=["WebSocket"])
        join_room(page, "/classroom", "Ada", code)
        page.wait_for_load_state("networkidle")
        link.poor = True
        page.wait_for_timeout(2000 * _WARM_SECONDS)
        page.evaluate(_RECORD_FRAMES)
        page.wait_for_timeout(1000 * _SECONDS)
        shown = page.evaluate("() => shown")
        link.sleep()
        page.wait_for_timeout(1000 * _WARM_SECONDS)
        missed, woken = max(arrivals), time.time()
        wake(page, link)
        page.wait_for_function("missed => shown.at(-1)[1] > missed", arg=missed)
        recovery = page.evaluate("missed => shown.find((frame) => frame[1] > missed)[0]", missed) - woken
        page.context.close()
    oldest = max(replaced - arrivals[iteration] for (_, iteration), (replaced, _) in pairwise(shown))
    rate = len({iteration for _, iteration in shown}) / _SECONDS
    return [
        Row(
            "A follower on a poor link: the picture at its oldest",
            f"{oldest:.2f} s, at {rate:.1f} frames a second",
            "1 s",
            oldest < 1,
        ),
        Row(
            "The same, from waking with a dead socket to a live picture",
            f"{recovery:.1f} s",
            "10 s",
            recovery < 10,
        ),
    ]


@contextmanager
def _training_students(server: Server, code: str) -> Iterator[None]:
    """On a thread of their own, as Playwright keeps this one's event loop."""
    ready, done = threading.Event(), threading.Event()

    async def train() -> None:
        async with _students(server, code, WALL) as group:
            for seed, student in enumerate(group):
                await student.request("load", experiment=USUAL | {"seed": seed})
            await asyncio.gather(*(student.request("play", epochs_per_second=60) for student in group))
            ready.set()
            await asyncio.to_thread(done.wait)

    (thread := threading.Thread(target=lambda: asyncio.run(train()))).start()
    try:
        ready.wait(60)
        yield
    finally:
        done.set()
        thread.join()


def _wall(server: Server, browser: Any) -> Row:
    console = open_page(browser, server.insecure_url, size=(1920, 1080))
    code, _ = open_room(console, "Benchmark")
    with _training_students(server, code):
        console.locator(".wall .tile", has_text="epoch").nth(WALL - 1).wait_for()
        console.wait_for_timeout(1000 * _WARM_SECONDS)
        paints, times = console.evaluate(_WATCH_WALL, _SECONDS)
    console.context.close()
    gaps, seconds = np.diff(times), (times[-1] - times[0]) / 1000
    frames, redraws, slow = len(gaps) / seconds, paints / seconds, float(np.percentile(gaps, 95))
    return Row(
        f"A wall of {WALL} students, all training",
        f"{frames:.0f} frames a second (95% within {slow:.0f} ms); each tile {redraws:.1f} times or more",
        "30 frames, and each tile twice, a second",
        frames >= 30 and redraws >= 2,
    )
