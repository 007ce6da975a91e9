"""Layout, help, themes and accessibility."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, PHONE, PROJECTOR, accessibility_faults
from tests.support.playground import Playground

SCROLLS = "() => [document.body.scrollWidth > innerWidth, document.body.scrollHeight > innerHeight]"


def area(locator):
    box = locator.bounding_box()
    return box["width"] * box["height"]


@pytest.mark.parametrize("size", [DESKTOP, PROJECTOR])
def test_all_that_is_needed_fits_and_the_feature_space_is_the_largest(new_page, size):
    page = new_page(size=size)
    play = Playground(page)
    plot, diagram = page.get_by_label("Feature space", exact=True), page.locator("np-diagram")
    needed = [
        play.button("Train"),
        play.field("Learning rate"),
        page.get_by_test_id("test-miss"),
        plot,
        diagram,
    ]
    for element in needed + page.get_by_role("radio").all() + page.get_by_role("tab").all():
        expect(element).to_be_in_viewport(ratio=0.99)
    panel = page.get_by_role("tabpanel")
    assert area(plot) > max(area(diagram), area(panel))
    assert page.evaluate(SCROLLS) == [False, False]

    small = area(panel)
    play.press("Enlarge this view")
    assert area(panel) > 2 * small
    for element in (plot, diagram):
        expect(element).to_be_in_viewport(ratio=0.99)
    play.press("Enlarge this view", "Projector mode")
    assert page.evaluate(SCROLLS) == [False, False]


@pytest.mark.parametrize("width", [390, 360])
def test_on_a_phone_train_and_the_plot_are_on_screen_together(new_page, width):
    page = new_page(phone=True)
    page.set_viewport_size({"width": width, "height": 720})
    play = Playground(page)
    for element in (play.button("Train"), page.get_by_label("Feature space", exact=True)):
        expect(element).to_be_in_viewport(ratio=0.99)
    assert page.evaluate("() => document.documentElement.scrollWidth") == width
    page.get_by_role("tab", name="Scores").tap()
    play.button("Step").tap()
    play.shows("epoch", "1")
    page.get_by_text("Test % wrong", exact=True).tap()
    expect(page.get_by_role("tooltip")).to_contain_text("test points")


def test_on_a_phone_every_tab_fits_and_a_finger_rewinds(new_page):
    page = new_page(phone=True)
    play = Playground(page, "/?speed=60")
    play.button("Train").tap()
    play.until("session.frame.epoch > 20")
    page.get_by_label("Timeline").tap(position={"x": 2, "y": 10})
    play.until("!session.frame.playing && session.frame.epoch < 2")
    for tab in page.get_by_role("tab").all():
        tab.tap()
        panel = page.get_by_role("tabpanel", name=tab.inner_text())
        expect(panel).to_have_attribute("aria-busy", "false")
        assert page.evaluate("() => document.documentElement.scrollWidth") == PHONE[0]
        assert panel.evaluate("(panel) => panel.scrollWidth <= panel.clientWidth"), tab.inner_text()


def test_every_control_explains_itself_on_hover_and_on_focus(page):
    play = Playground(page)
    tip = page.get_by_role("tooltip")
    play.button("Reset").hover()
    expect(tip).to_contain_text("starting weights")
    page.keyboard.press("Escape")
    expect(tip).to_be_hidden()
    play.field("Batch size").focus()
    expect(tip).to_contain_text("before each update")
    expect(play.field("Batch size")).to_have_accessible_description(tip.inner_text())
    unexplained = page.locator(
        ":is(np-run-bar, np-settings, np-figures) :is(button, input, select, dd)"
    ).evaluate_all("(all) => all.filter((one) => !one.closest('[data-help]')).map((one) => one.outerHTML)")
    assert unexplained == []


def test_the_theme_follows_the_system_until_one_is_chosen(new_page):
    page = new_page(dark=True)
    play = Playground(page)
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    play.press("Switch theme")
    page.reload()
    expect(page.locator("html")).to_have_attribute("data-theme", "light")


@pytest.mark.parametrize("dark", [False, True])
def test_axe_finds_nothing_in_any_tab_or_dialog(new_page, dark):
    page = new_page(dark=dark)
    play = Playground(page, "/?preset=xor&hidden=3,2")
    play.press("Step")
    page.evaluate(
        "() => document.querySelectorAll('np-settings details').forEach((fold) => { fold.open = true; })"
    )
    faults = accessibility_faults(page)
    page.evaluate(
        "() => document.querySelectorAll('np-settings details').forEach((fold) => { fold.open = false; })"
    )
    for tab in page.get_by_role("tab").all():
        tab.click()
        expect(page.get_by_role("tabpanel")).to_have_attribute("aria-busy", "false")
        faults += accessibility_faults(page, "np-tabs")
    for opener in page.locator("header [data-opens]").all():
        opener.click()
        expect(page.get_by_role("dialog")).to_be_visible()
        expect(page.locator("dialog[open] :is([inert], [aria-busy=true])")).to_have_count(0)
        faults += accessibility_faults(page, "dialog[open]")
        page.keyboard.press("Escape")
    assert not faults, "\n".join(sorted(set(faults)))


@pytest.mark.parametrize("dark", [False, True])
def test_axe_finds_nothing_on_the_other_pages(new_page, dark):
    page = new_page(dark=dark)
    page.goto("/")
    links = page.get_by_role("navigation", name="Pages").get_by_role("link")
    for index in range(1, links.count()):
        links.nth(index).click()
        expect(links.nth(index)).to_have_attribute("aria-current", "page")
        page.wait_for_load_state("networkidle")
        assert accessibility_faults(page) == []
