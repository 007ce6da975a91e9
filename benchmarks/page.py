"""The playground's size, and how long a learner waits for it, in headless Chromium.

The size is the sum of the compressed bodies of all that a first visit fetches. Waits are timed inside the
page, from the click on Train to the readout of the test miss. The spiral's is the median over the seeds.
"""

import statistics
from typing import Any

from benchmarks.frames import Case, opened
from benchmarks.table import Row
from tests.support.browser import chromium, open_page
from tests.support.server import Server

SEEDS = range(5)
GIVE_UP_SECONDS = 30

_BYTES = """() => ["navigation", "resource"]
  .flatMap((type) => performance.getEntriesByType(type))
  .reduce((sum, entry) => sum + entry.encodedBodySize, 0)"""

_SECONDS_TO_SOLVE = """async ([percent, giveUp]) => {
  const readout = document.querySelector("[data-testid=test-miss]");
  const start = performance.now();
  const seconds = () => (performance.now() - start) / 1000;
  document.querySelector("[data-action=train]").click();
  do await new Promise(requestAnimationFrame);
  while (!(Number.parseFloat(readout.textContent) <= percent) && seconds() < giveUp);
  return seconds();
}"""


def _kilobytes(browser: Any, url: str) -> float:
    page = open_page(browser, url)
    page.goto("/")
    page.locator("np-thumbnail.blank").first.wait_for()  # The last thing to arrive.
    page.wait_for_load_state("networkidle")
    size: int = page.evaluate(_BYTES)
    page.context.close()
    return size / 1000


def _seconds(browser: Any, url: str, experiment: dict[str, Any], percent: float) -> float:
    with opened(browser, url, Case("solving", 0, experiment)) as page:
        return float(page.evaluate(_SECONDS_TO_SOLVE, [percent, GIVE_UP_SECONDS]))


def measure() -> list[Row]:
    spiral = {"data": {"preset": "spiral"}, "network": {"hidden": [8, 8]}, "view": {"speed": "max"}}
    with Server() as server, chromium() as browser:
        size = _kilobytes(browser, server.url)
        first = _seconds(browser, server.url, {}, 0)
        waits = [_seconds(browser, server.url, spiral | {"seed": seed}, 3) for seed in SEEDS]
    wait = statistics.median(waits)
    return [
        Row("The page's compressed size", f"{size:.0f} KB", "150 KB", size <= 150),
        Row("The opening run, to no test point wrong", f"{first:.1f} s", "5 to 15 s", 5 <= first <= 15),
        Row(
            "The page shows the [8,8] spiral solved (3% test miss), flat out",
            f"{wait:.2f} s ({min(waits):.2f} to {max(waits):.2f} s over {len(waits)} seeds)",
            "about 1 s",
            wait <= 1.25,
        ),
    ]
