"""The Progress tab's error curves."""

import re

from playwright.sync_api import expect

from tests.support.diagram import XOR, Diagram
from tests.support.waiting import wait_until


def test_the_error_curves_say_what_they_show_and_read_out_by_keyboard(page):
    diagram = Diagram(page, {"data": {"preset": "blobs"}})
    start = page.get_by_test_id("learn-error").inner_text()
    for _ in range(3):
        page.get_by_role("button", name="Step", exact=True).click()
    chart = diagram.tab.get_by_role("img")
    expect(chart).to_have_accessible_name(
        re.compile(f"began at {start} .* epoch 3.* nearest-neighbour baseline")
    )
    chart.press("Home")
    expect(chart).to_have_accessible_name(re.compile(f"Epoch 0, Test .*, Training {start}"))


def test_the_key_and_the_axis_name_only_what_is_drawn(page):
    diagram = Diagram(page, XOR)
    chart, key = diagram.tab.get_by_role("img"), diagram.tab.locator("[data-key]:visible")
    expect(key).to_have_text(["Training"])
    diagram.open({"data": {"preset": "sine"}, "scoring": {"error": "mse"}})
    expect(key).to_have_text(["Training", "Test", "Nearest neighbours"])
    wait_until(lambda: "Error (MSE)" in chart.evaluate("(canvas) => canvas.texts ?? []"))
    diagram.open({"data": {"preset": "empty"}})
    expect(chart).to_have_accessible_name("Error curves: there are no training points yet.")


def test_shakes_by_revive_are_marked(page):
    # No shake can help one neuron with XOR, so they keep coming.
    stuck = {"data": {"preset": "xor"}, "network": {"hidden": [1]}, "training": {"revive": True}}
    diagram = Diagram(page, stuck | {"view": {"speed": 500}})
    page.get_by_role("button", name="Train", exact=True).click()
    expect(diagram.tab.get_by_text("Shake", exact=True)).to_be_visible()
    expect(diagram.tab.get_by_role("img")).to_have_accessible_name(re.compile(r"Shakes: \d+"))
