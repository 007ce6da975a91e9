"""The machine's own Chromium, driven by Playwright, and pages that report what goes wrong in them."""

import re
from contextlib import contextmanager
from urllib.parse import urlsplit

from playwright.sync_api import expect, sync_playwright

from tests.support.server import INSECURE_HOST, ROOT, program
from tests.support.waiting import PATIENCE

DESKTOP, PROJECTOR, PHONE = (1366, 768), (1024, 768), (390, 844)
_CHROMIUM_NAMES = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)
_OWN_HOSTS = ("127.0.0.1", "localhost", INSECURE_HOST)

expect.set_options(timeout=PATIENCE * 500)


@contextmanager
def chromium(*flags):
    """No name resolves in it but our own, so no test can reach beyond this machine."""
    rules = f"MAP {INSECURE_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=program(*_CHROMIUM_NAMES),
            args=[f"--host-resolver-rules={rules}", "--no-proxy-server", "--disable-quic", *flags],
        )
        yield browser
        browser.close()


def open_page(browser, url, *, size=DESKTOP, phone=False, dark=False, allow=(), **options):
    """A blank page with storage of its own, in which `goto("/")` leads to `url`.

    Console errors, uncaught exceptions and outside requests gather in `page.problems`, unless they match one
    of the patterns in `page.allowed`, which starts as `allow`. Further options go to Playwright's context.
    """
    width, height = PHONE if phone else size
    touch = {"has_touch": True, "is_mobile": True, "device_scale_factor": 2} if phone else {}
    context = browser.new_context(
        base_url=url,
        viewport={"width": width, "height": height},
        color_scheme="dark" if dark else "light",
        **touch | options,
    )
    context.set_default_timeout(PATIENCE * 500)
    page = context.new_page()
    page.problems, page.allowed = [], list(allow)

    def report(problem):
        if not any(re.search(pattern, problem) for pattern in page.allowed):
            page.problems.append(problem)

    def check_message(message):
        if message.type == "error":
            report(f"{message.text} ({message.location['url']})")

    def check_address(request):
        address = urlsplit(request.url)
        if address.scheme not in ("data", "blob", "file") and address.hostname not in _OWN_HOSTS:
            report(f"outside request: {request.url}")

    context.on("console", check_message)
    context.on("weberror", lambda event: report(event.error.stack or event.error.message))
    context.on("request", check_address)
    page.on("websocket", check_address)
    return page


def accessibility_faults(page, within="html"):
    """What axe-core finds within a selector as it is now, one line for each element at fault."""
    page.evaluate((ROOT / "node_modules/axe-core/axe.min.js").read_text("utf-8"))
    # Fading colours would be judged halfway. Waiting is no use: inside a closed fold a transition never ends.
    page.evaluate(
        "() => document.getAnimations().forEach((each) => each instanceof CSSTransition && each.finish())"
    )
    # Preloading copies imported style sheets inline, which the page's security policy refuses.
    violations = page.evaluate(
        "async (within) => (await axe.run(within, { preload: false })).violations", within
    )
    return [
        f"{violation['id']}: {node['target']}: {node['failureSummary']}"
        for violation in violations
        for node in violation["nodes"]
        # Help that a resting pointer has opened floats above all landmarks, and belongs to its control.
        if (violation["id"], node["target"]) != ("region", ["#tooltip"])
    ]
