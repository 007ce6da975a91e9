"""Steps that people take in the classroom's pages."""

import re

from playwright.sync_api import expect


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def readout(page, name):
    return page.get_by_test_id(name)


def open_room(page, title, path="/classroom"):
    """Returns the room's code and link."""
    page.goto(path)
    page.locator("#open").get_by_label("Room name").fill(title)
    button(page, "Open a room").click()
    expect(page.get_by_role("heading", name=title)).to_be_visible()
    link = page.locator("a[data-link=join]")
    expect(link).to_have_attribute("href", re.compile("#"))
    return readout(page, "room-code").inner_text(), link.get_attribute("href")


def join_room(page, path, name, code=None):
    """Returns the student's personal code."""
    page.goto(path)
    if code:
        page.locator("#join").get_by_label("Room code").fill(code)
    page.get_by_label("Nickname").fill(name)
    button(page, "Join").click()
    expect(page.get_by_role("heading", name=f"Welcome, {name}")).to_be_visible()
    personal_code = page.locator(".welcome .code").inner_text()
    button(page, "Go to the playground").click()
    expect(page.get_by_role("region", name="Room")).to_contain_text(name)
    return personal_code


def click_plot(page, x1, x2, view="np-crowd-pad"):
    page.wait_for_function("view => document.querySelector(view).plot", arg=view)
    x, y = page.locator(view).evaluate("(view, at) => view.plot.toPixel(...at)", [x1, x2])
    page.locator(f"{view} canvas").first.click(position={"x": x, "y": y})


def wake(page, link):
    """A headless page is always visible, so it is sent the event that a phone's gets on waking."""
    link.wake()
    page.evaluate("() => document.dispatchEvent(new Event('visibilitychange'))")


def start_presenting(teacher):
    """From the console."""
    button(teacher, "Present").click()
    expect(teacher.get_by_text("The class sees this run.")).to_be_visible()
    expect(readout(teacher, "learn-error")).to_have_text(re.compile(r"\d"))
