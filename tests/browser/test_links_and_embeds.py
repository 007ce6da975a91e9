"""Share links, TensorFlow Playground links and embedding, as a user meets them."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from tests.support.dialogs import (
    REFUSED,
    TABLE,
    current,
    paste,
    press,
    readout,
    saved,
    shared_text,
    start,
    step_to,
)


def test_a_link_carries_everything_on_an_insecure_origin(new_page):
    page, other = new_page(insecure=True), new_page(insecure=True)
    start(page)
    step_to(page, 1)
    press(page, "Share")
    link = shared_text(page)
    expect(page.get_by_text("This link works only on this network.")).to_be_visible()
    press(page, "Copy")
    expect(page.get_by_text("Copied.")).to_be_visible()
    other.goto(link)
    readout(other, "epoch").to_have_text("1")
    assert current(other) == current(page)


def test_too_much_for_a_link_is_offered_as_a_file(new_page, start_server):
    page = new_page(start_server(max_link_length=2000))
    start(page)
    press(page, "Share")
    expect(page.get_by_text("too large for a link")).to_be_visible()
    expect(page.locator("#share-text")).to_be_hidden()
    assert json.loads(saved(page, "Save as a file")) == current(page)


def test_a_playground_link_opens_with_its_controls_hidden(page):
    page.goto("/#dataset=xor&networkShape=3,2&xTimesY=true&percTrainData=20&learningRate_hide=true")
    readout(page, "shape").to_have_text("[3,3,2,1]")
    readout(page, "learn-count").to_have_text("100")
    expect(page.get_by_label("Learning rate", exact=True)).to_be_hidden()
    expect(page.get_by_label("Activation", exact=True)).to_be_visible()
    readout(page, "test-error").to_be_visible()
    step_to(page, 1)
    page.reload()
    readout(page, "epoch").to_have_text("1")
    page.evaluate("() => location.assign('#networkShape=7')")
    readout(page, "shape").to_have_text("[2,7,1]")
    paste(page, "https://playground.tensorflow.org/#networkShape=&problem=regression")
    readout(page, "shape").to_have_text("[2,1]")


def test_a_link_leaves_earlier_work_in_the_recent_list(page):
    start(page)
    paste(page, TABLE)
    press(page, "Use this table")
    readout(page, "learn-count").to_have_text("30")
    page.goto("/?again#dataset=spiral")
    readout(page, "shape").to_have_text("[2,4,2,1]")
    press(page, "Recent")
    page.get_by_role("button", name="40 points").click()
    readout(page, "learn-count").to_have_text("30")


def test_two_tabs_keep_their_own_work(page):
    start(page, "/#networkShape=3")
    other = page.context.new_page()
    start(other, "/#networkShape=5")
    step_to(page, 1)
    step_to(other, 1)
    step_to(other, 2)
    for tab, shape, epoch in ((page, "[2,3,1]", "1"), (other, "[2,5,1]", "2")):
        tab.reload()
        readout(tab, "shape").to_have_text(shape)
        readout(tab, "epoch").to_have_text(epoch)


def test_a_damaged_link_says_so_and_the_page_still_works(new_page):
    page = new_page(allow=[REFUSED])
    start(page, "/#experiment=eNqrVg")
    expect(page.get_by_role("alert")).to_contain_text("cut short or damaged")


@pytest.fixture
def course_site():
    """Another site, whose one page is whatever its `body` is set to."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(f"<!doctype html><title>Course</title>{site.body}".encode())

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as site:
        threading.Thread(target=site.serve_forever, daemon=True).start()
        yield site
        site.shutdown()


def test_an_embed_works_from_another_origin_and_shows_what_was_chosen(page, new_page, course_site):
    start(page)
    press(page, "Share")
    press(page, "Embed")
    page.get_by_role("checkbox", name="All settings").uncheck()
    page.get_by_role("button", name="parts of Run bar").click()
    page.get_by_role("checkbox", name="Reset").uncheck()
    course_site.body = shared_text(page)
    reader = new_page()
    reader.goto(f"http://localhost:{course_site.server_port}/")
    frame = reader.frame_locator("iframe")
    readout(frame, "learn-count").to_have_text("250")
    step_to(frame, 1)
    for name in ("Reset", "Share"):
        expect(frame.get_by_role("button", name=name, exact=True)).to_be_hidden()
    expect(frame.get_by_label("Learning rate", exact=True)).to_be_hidden()
    assert current(page)["view"]["hidden"] == []
