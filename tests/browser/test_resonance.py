import pytest
from playwright.sync_api import expect

from tests.support.browser import accessibility_faults


def open_resonance(page, preset):
    page.goto(f"/?preset={preset}")
    page.get_by_role("tab", name="Resonance").click()
    return page.locator("np-resonance")


def set_vigilance(tab, value):
    field = tab.get_by_role("textbox", name="Vigilance")
    field.fill(value)
    field.press("Enter")


def test_clicked_points_are_grouped_one_at_a_time(page):
    tab = open_resonance(page, "empty")
    story, count = tab.get_by_role("status"), page.get_by_test_id("box-count")
    expect(story).to_contain_text("Click in the square")
    canvas = tab.locator("canvas")
    box = canvas.bounding_box()
    side = min(box["width"], box["height"])
    for x, y, told in [
        (-0.2, 0.1, "Point 1 starts box 1."),
        (-0.15, 0.15, "Point 2 joins box 1."),
        (0.35, 0.7, "Point 3 starts box 2: 1 box tried first would grow too large."),
    ]:
        canvas.click(position={"x": box["width"] / 2 + x * side, "y": y * side})
        expect(story).to_have_text(told)
    expect(page.get_by_test_id("learn-count")).to_have_text("3")

    for vigilance, boxes in [("0", "1 box"), ("1", "3 boxes")]:
        set_vigilance(tab, vigilance)
        expect(count).to_have_text(boxes)
    tab.get_by_role("button", name="Next point").click()
    expect(count).to_have_text("1 box")
    tab.get_by_role("button", name="Replay").click()
    expect(count).to_have_text("3 boxes")
    expect(tab.get_by_role("listitem")).to_have_count(3)


@pytest.mark.parametrize(("preset", "look"), [("penguins", {}), ("sine", {"phone": True, "dark": True})])
def test_any_data_can_be_grouped_accessibly(new_page, preset, look):
    page = new_page(**look)
    tab = open_resonance(page, preset)
    set_vigilance(tab, "0")
    expect(page.get_by_test_id("box-count")).to_have_text("1 box")
    assert accessibility_faults(page, "np-resonance") == []
