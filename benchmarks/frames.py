"""Frames a second that the playground draws in headless Chromium while it trains.

A frame counts only if the feature space painted it with weights that it had not painted before. The window is
1366x768, every other view of the page draws too, and the server runs on the same machine. The figure is
the median of three spans.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from statistics import median
from typing import Any, NamedTuple

from benchmarks.table import Row
from tests.support.browser import chromium, open_page
from tests.support.server import Server

WARM_UP_MS, SPAN_MS = 700, 2000

_OPEN = """async (experiment) => {
  const { session } = await import("./static/state/session.js");
  await session.ready;
  await session.open(experiment);
}"""

_COUNT = """async ([warmUp, span]) => {
  const { session } = await import("./static/state/session.js");
  const painted = new Set();
  const wait = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  await wait(warmUp);
  document.querySelector("np-feature-space").addOverlay({ paint: () => painted.add(session.weights) });
  const start = performance.now();
  await wait(span);
  return (1000 * (painted.size - 1)) / (performance.now() - start);
}"""


class Case(NamedTuple):
    work: str
    target: int
    experiment: dict[str, Any]
    slowdown: int = 1


def spiral(hidden: list[int], count: int = 500, tab: str | None = None) -> dict[str, Any]:
    """At TensorFlow Playground's top speed, and noisy, so that the weights never settle."""
    return {
        "data": {"preset": "spiral", "count": count, "noise": 0.3},
        "network": {"hidden": hidden, "activation": "tanh"},
        "training": {"learning_rate": 0.01},
        "view": {"speed": 60, "tab": tab},
    }


CASES = [
    Case("six layers of 8", 50, spiral([8] * 6)),
    Case("[2,64,64,1]", 30, spiral([64, 64])),
    Case("[2,8,8,1] with 20,000 points", 30, spiral([8, 8], count=20_000)),
    Case("the opening page, CPU slowed fourfold", 30, {"view": {"speed": 60}}, slowdown=4),
]


@contextmanager
def opened(browser: Any, url: str, case: Case) -> Iterator[Any]:
    page = open_page(browser, url)
    page.goto("/")
    page.evaluate(_OPEN, case.experiment)
    page.locator("[role=tabpanel][aria-busy=false]:visible").wait_for()
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": case.slowdown})
    yield page
    page.context.close()
    if page.problems:
        raise RuntimeError(f"{case.work}: {page.problems[0]}")


def measure() -> list[Row]:
    rows = []
    with Server() as server, chromium() as browser:
        for case in CASES + _tab_cases(browser, server.url):
            with opened(browser, server.url, case) as page:
                page.get_by_role("button", name="Train", exact=True).click()
                rate = median(page.evaluate(_COUNT, [wait, SPAN_MS]) for wait in (WARM_UP_MS, 0, 0))
            work = f"Frames drawn a second: {case.work}"
            rows.append(Row(work, f"{rate:.0f}", str(case.target), rate >= case.target))
    return rows


def _tab_cases(browser: Any, url: str) -> list[Case]:
    page = open_page(browser, url)
    page.goto("/")
    tabs = [(tab.get_attribute("data-tab"), tab.text_content()) for tab in page.locator("[data-tab]").all()]
    page.context.close()
    return [Case(f"[2,8,8,1] with {label} open", 50, spiral([8, 8], tab=name)) for name, label in tabs]
