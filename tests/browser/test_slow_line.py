"""On a slow line a hand is quicker than the page's code and the server's answers. No press may be lost."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.classroom.pages import button, open_room
from tests.support.playground import Playground


class HeldCode:
    """Keeps a page's modules from arriving until `release()`."""

    def __init__(self, page):
        self._page, self._held = page, []
        page.route("**/static/ui/dom.js", lambda route: self._held.append(route))

    def release(self):
        with self._page.expect_event("domcontentloaded"):
            self._page.unroute_all()


class Line:
    """What the page says inside `held()` reaches the server only afterwards, if its socket still lives."""

    def __init__(self, page):
        self._held = None
        page.route_web_socket("**/ws", self._relay)

    def _relay(self, socket):
        self._server = socket.connect_to_server()
        socket.on_message(self._pass)

    def _pass(self, message):
        if self._held is None:
            self._server.send(message)
        else:
            self._held.append((self._server, message))

    @contextmanager
    def held(self):
        self._held = []
        yield
        while self._held:
            server, message = self._held.pop(0)
            if server is self._server:
                server.send(message)
        self._held = None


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
    line = Line(page)
    open_room(page, "Period 3")
    with line.held():
        page.reload()
        button(page, "Lock").click()
    expect(button(page, "Unlock")).to_be_visible()


@pytest.mark.parametrize(
    ("presses", "sizes"),
    [
        (["x₁²", "x₂²"], [4, 4, 3, 1]),
        (["x₁²", "x₁²"], [2, 4, 3, 1]),
        (["Remove a neuron from layer 1"] * 2, [2, 2, 3, 1]),
        (["Remove a neuron from layer 2"] * 4, [2, 4, 1]),
        (["Remove the last hidden layer"] * 3, [2, 1]),
        (["Add a hidden layer", "Remove the last hidden layer"], [2, 4, 3, 1]),
    ],
)
def test_each_press_builds_on_the_one_before(page, presses, sizes):
    line = Line(page)
    play = Playground(page, "/?hidden=4,3")
    with line.held():
        play.press(*presses)
    assert play.read("session.current().then(() => session.layout.sizes)") == sizes
    expect(page.locator(".toast.error")).to_have_count(0)


def test_a_reload_while_earlier_work_is_on_its_way_back_leaves_it_under_recent(page):
    line = Line(page)
    play = Playground(page, "/?preset=empty")
    play.click_point(0.5, 0.5)
    page.get_by_role("radio", name="Spiral").click()
    play.shows("learn-count", "250")
    before = play.read("session.current().then(() => session.saver.id)")
    with line.held():
        play.press("Bring them back")
        play.until(f"session.saver.id !== '{before}'")
        page.reload()
    play.press("Recent")
    page.get_by_role("button", name="Your own points").click()
    play.shows("learn-count", "1")


@pytest.mark.parametrize(
    ("label", "first", "second"), [("Learning rate", "3", "0.5"), ("Shape", "[2,3,1]", "[2,5,1]")]
)
def test_a_late_answer_does_not_write_over_what_is_being_typed(page, label, first, second):
    line = Line(page)
    play = Playground(page)
    field = page.get_by_role("textbox", name=label, exact=True)
    with line.held():
        field.fill(first)
        field.press("Enter")
        field.fill(second)
    play.on_server()
    assert field.input_value() == second
    field.press("Enter")
    after = play.on_server()
    assert after["training"]["learning_rate"] == 0.5 or after["network"]["hidden"] == [5]


def test_saving_a_step_clears_only_what_was_saved(page):
    line = Line(page)
    play = Playground(page, "/lessons/new")
    title, text = page.get_by_label("Step title"), page.get_by_label("What it says (Markdown)")
    title.fill("First")
    text.fill("Look at the line.\nThen train.")
    with line.held():
        play.press("Save this as a step")
        title.fill("Second")
    expect(page.locator("#draft-steps")).to_have_text("First")
    assert (title.input_value(), text.input_value()) == ("Second", "")
