"""On a slow line a page is there before its code and its socket. No press may fall into that gap."""

import pytest
from playwright.sync_api import expect

from tests.classroom.pages import button, open_room


class HeldCode:
    """Keeps a page's modules from arriving until `release()`."""

    def __init__(self, page):
        self._page, self._held = page, []
        page.route("**/static/ui/dom.js", lambda route: self._held.append(route))

    def release(self):
        with self._page.expect_event("domcontentloaded"):
            self._page.unroute_all()


@pytest.mark.parametrize(
    "path", ["/", "/lessons", "/lessons/xor", "/compare", "/classroom", "/classroom/console"]
)
def test_no_control_is_offered_before_its_code_is_there(page, path):
    open_room(page, "Period 3")
    code = HeldCode(page)
    page.goto(path, wait_until="commit")
    expect(page.get_by_role("link", name="Lessons", exact=True).first).to_be_visible()
    page.wait_for_function("() => document.readyState === 'interactive'")
    offered = page.locator("button, input, select, textarea").filter(visible=True)
    assert offered.count() == 0
    code.release()
    expect(button(page, "Switch theme")).to_be_visible()


def test_a_rooms_link_puts_the_cursor_in_the_nickname(new_page):
    link = open_room(new_page(), "Period 3")[1]
    student = new_page()
    student.goto(link)
    expect(student.get_by_label("Nickname")).to_be_focused()


def test_a_press_in_the_console_waits_for_the_room(page):
    open_room(page, "Period 3")
    sockets, held = [], []

    def hold(socket):
        sockets.append(socket.connect_to_server())
        socket.on_message(lambda message: sockets[0].send(message) if held is None else held.append(message))

    page.route_web_socket("**/ws", hold)
    page.reload()
    button(page, "Lock").click()
    messages, held = held, None
    for message in messages:
        sockets[0].send(message)
    expect(button(page, "Unlock")).to_be_visible()
