"""The main path in a second browser engine."""

from tests.support.firefox import firefox
from tests.support.waiting import wait_until


def test_drawing_training_every_tab_and_a_reload(server, tmp_path):
    with firefox(tmp_path) as browser:

        def shows(readout, text):
            wait_until(lambda: browser.text(f"[data-testid={readout}]") == text, f"{readout} to be {text}")

        browser.in_tab("browsingContext.navigate", url=f"{server.url}/?preset=xor&speed=60", wait="complete")
        shows("learn-count", "250")
        browser.click("np-feature-space canvas", 0.2, 0.8)
        shows("learn-count", "251")
        browser.click("[data-action=train]")
        shows("test-miss", "0.0%")
        for tab in browser.read("[...document.querySelectorAll('[data-tab]')].map((tab) => tab.dataset.tab)"):
            browser.click(f"#tab-{tab}")
            wait_until(lambda tab=tab: browser.text(f"#panel-{tab}[aria-busy=false]") is not None, tab)
        browser.in_tab("browsingContext.reload", wait="complete")
        shows("learn-count", "251")
        shows("test-miss", "0.0%")
        assert browser.problems == []
