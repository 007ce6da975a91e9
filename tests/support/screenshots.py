"""Pictures of a page on a desktop and a phone, in both themes.

python -m tests.support.screenshots FOLDER/NAME "/?preset=spiral" [button or tab to click ...]
"""

import sys
from pathlib import Path

from tests.support.browser import PROJECTOR, chromium, open_page
from tests.support.server import Server

LOOKS = {
    "desktop-light": {},
    "desktop-dark": {"dark": True},
    "projector-light": {"size": PROJECTOR},
    "phone-light": {"phone": True},
    "phone-dark": {"phone": True, "dark": True},
}


def screenshots(stem, path="/", prepare=lambda page: None, looks=tuple(LOOKS)):
    """Starts a server, and for each look opens `path`, calls `prepare(page)` and saves STEM-LOOK.png."""
    Path(stem).parent.mkdir(parents=True, exist_ok=True)
    with Server() as server, chromium() as browser:
        for look in looks:
            page = open_page(browser, server.url, **LOOKS[look])
            try:
                page.goto(path, wait_until="networkidle")
                prepare(page)
                page.wait_for_timeout(500)  # Lets transitions end.
            finally:
                page.screenshot(path=f"{stem}-{look}.png", full_page=True, scale="css")
                print(f"{stem}-{look}.png", *page.problems, sep="\n  ")
                page.context.close()


def _click_each(page, names):
    for name in names:
        named = {"name": name, "exact": True}
        page.get_by_role("button", **named).or_(page.get_by_role("tab", **named)).first.click()


if __name__ == "__main__":
    stem, path, *names = sys.argv[1:]
    screenshots(stem, path, lambda page: _click_each(page, names))
