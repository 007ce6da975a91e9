"""A teacher and three students, on an origin that is not a secure context."""

import csv
import re
from functools import partial
from pathlib import Path

from playwright.sync_api import expect

from tests.classroom.pages import button, click_plot, join_room, open_room, readout, start_presenting
from tests.support.browser import accessibility_faults

MARKUP = "<img src=x> Cy"


def test_a_whole_class(start_server, new_page):
    device = partial(new_page, start_server(workers=1), insecure=True)
    teacher = device()
    code, link = open_room(teacher, "Period 3")
    assert teacher.evaluate("() => isSecureContext") is False
    ada, bob, cy = (device(phone=phone) for phone in (False, True, False))

    check_with_a_phone(teacher, bob)
    personal_code = join_room(ada, "/classroom", "Ada", code)
    join_room(bob, link, "Bob")
    ada.goto("/?preset=moons&hidden=5")
    expect(readout(ada, "shape")).to_have_text("[2,5,1]")

    present(teacher, ada, bob, late=cy, link=link)
    watch_the_wall(teacher, ada)
    collect_points(teacher, ada, bob, cy)
    run_a_challenge(teacher, ada, bob, cy)
    hand_out_and_in(teacher, ada, bob)
    at_home = device()
    manage(teacher, at_home, cy, code, personal_code)
    expect(ada.get_by_text("The room has been closed.")).to_be_visible()
    button(ada, "Step").click()
    expect(readout(ada, "epoch")).to_have_text("1")


def test_a_copy_of_the_teachers_run_does_not_replace_a_lessons(start_server, new_page):
    server = start_server(workers=1)
    teacher, ada = new_page(server), new_page(server)
    join_room(ada, open_room(teacher, "Period 3")[1], "Ada")
    ada.goto("/lessons/xor")
    expect(readout(ada, "shape")).to_have_text("[2,1]")
    start_presenting(teacher)
    button(teacher, "Step").click()
    expect(readout(ada, "epoch")).to_have_text("1")
    expect(ada.locator("#lesson")).to_be_hidden()
    button(ada, "Take a copy").click()
    expect(ada).to_have_url(f"{server.url}/")
    expect(button(ada, "Follow the teacher")).to_be_visible()
    expect(readout(ada, "epoch")).to_have_text("1")
    ada.goto("/lessons/xor")
    expect(readout(ada, "shape")).to_have_text("[2,1]")


def check_with_a_phone(teacher, phone):
    button(teacher, "Test with your phone").click()
    expect(teacher.get_by_text("Waiting for your phone")).to_be_visible()
    phone.goto(teacher.get_by_role("link", name="the test link").get_attribute("href"))
    expect(phone.get_by_text("It works.")).to_be_visible()
    expect(teacher.get_by_text("A device has reached the room.")).to_be_visible()
    assert accessibility_faults(teacher) == []
    button(teacher, "Close").click()


def present(teacher, ada, bob, late, link):
    start_presenting(teacher)
    for epoch in "12":
        button(teacher, "Step").click()
        expect(readout(bob, "epoch")).to_have_text(epoch)
    join_room(late, link, MARKUP)
    for student in (ada, bob, late):
        expect(readout(student, "epoch")).to_have_text("2")
        expect(readout(student, "learn-error")).to_have_text(readout(teacher, "learn-error").inner_text())
    teacher.get_by_role("tab", name="Scores").click()
    expect(ada.get_by_role("tab", name="Scores")).to_have_attribute("aria-selected", "true")
    teacher.get_by_role("tab", name="Landscape").click()
    expect(ada.locator("np-landscape")).to_contain_text(re.compile(r"Loss 0\.\d+, slope"))
    picture = "() => document.querySelector('np-feature-space canvas').toDataURL()"
    without_pointer = ada.evaluate(picture)
    teacher.locator("np-feature-space canvas").first.hover(position={"x": 80, "y": 40})
    ada.wait_for_function(f"before => ({picture})() !== before", arg=without_pointer)
    assert accessibility_faults(ada) == []

    button(ada, "Take a copy").click()
    expect(button(ada, "Follow the teacher")).to_be_visible()
    expect(readout(ada, "shape")).to_have_text("[2,4,1]")
    button(ada, "Step").click()
    expect(readout(ada, "epoch")).to_have_text("3")
    expect(readout(teacher, "epoch")).to_have_text("2")
    button(ada, "Follow the teacher").click()
    expect(readout(ada, "epoch")).to_have_text("2")

    teacher.reload()
    expect(teacher.get_by_text("The class sees this run.")).to_be_visible()
    expect(readout(teacher, "epoch")).to_have_text("2")
    button(teacher, "Projector mode").click()
    teacher.keyboard.press("b")  # A clicker's third key steps.
    expect(readout(bob, "epoch")).to_have_text("3")
    button(teacher, "Projector mode").click()
    button(teacher, "Stop presenting").click()
    expect(ada.get_by_text("Following the teacher")).to_be_hidden()
    button(ada, "Recent").click()
    ada.get_by_role("button", name=re.compile(r"\[2,5,1\]")).first.click()
    expect(readout(ada, "shape")).to_have_text("[2,5,1]")
    teacher.get_by_role("link", name="Console").click()


def watch_the_wall(teacher, ada):
    expect(teacher.get_by_text("3 of 3 online").first).to_be_visible()
    expect(teacher.locator(".wall").get_by_text(MARKUP)).to_be_visible()
    tile = teacher.locator(".wall .tile").filter(has_text="[2,5,1]")
    button(ada, "Train").click()
    expect(tile).to_contain_text(re.compile(r"Ada.*wrong epoch [1-9]"))
    button(teacher, "Pause everyone").click()
    expect(ada.get_by_text("The teacher has paused everyone.")).to_be_visible()
    expect(button(ada, "Train")).to_be_visible()
    button(teacher, "Let everyone train").click()
    assert accessibility_faults(teacher) == []

    teacher.get_by_label("Show names").uncheck()
    expect(teacher.locator(".wall")).not_to_contain_text("Ada")
    tile.click()
    expect(teacher.get_by_role("dialog", name=re.compile("Student [123]"))).to_contain_text("[2,5,1]")
    button(teacher, "Close").click()
    teacher.get_by_label("Show names").check()


def collect_points(teacher, ada, bob, cy):
    button(teacher, "Crowd data").click()
    button(teacher, "Collect points").click()
    click_plot(ada, 0.3, 0.3)
    click_plot(ada, 0.4, 0.2)
    bob.get_by_role("dialog").get_by_role("button", name="Class 1").click()
    click_plot(bob, 0.8, 0.7)
    expect(teacher.get_by_role("heading", name="3 points")).to_be_visible()
    assert accessibility_faults(bob) == []
    button(teacher, "Clear the points of Ada").click()
    expect(ada.get_by_text("20 points left")).to_be_visible()

    button(teacher, "Train on them").click()
    expect(readout(teacher, "learn-count")).to_have_text("1")
    cy.locator("np-crowd-pad canvas").press("Enter")
    expect(readout(teacher, "learn-count")).to_have_text("2")
    teacher.get_by_role("link", name="Console").click()
    button(teacher, "Stop collecting").click()
    expect(ada.get_by_role("dialog")).to_be_hidden()


def run_a_challenge(teacher, ada, bob, cy):
    button(teacher, "Challenge").click()
    button(teacher, "New challenge").click()
    teacher.get_by_role("dialog").get_by_label(re.compile("^Data")).select_option("Blobs")
    teacher.get_by_label("Attempts each").fill("1")
    teacher.get_by_label("Deadline").select_option("In 30 minutes")
    button(teacher, "Start the challenge").click()
    expect(cy.get_by_role("dialog")).to_contain_text(re.compile(r"[23]\d:\d\d left"))
    button(cy, "Close").click()
    button(ada, "Submit my network").click()
    expect(ada.get_by_role("alert")).to_contain_text("not the challenge's points")
    for student, epochs in ((ada, 4), (bob, 0)):
        button(student, "Open the challenge").click()
        expect(student.get_by_text("Opened “Blobs”")).to_be_visible()
        for epoch in range(1, epochs + 1):
            button(student, "Step").click()
            expect(readout(student, "epoch")).to_have_text(str(epoch))
        button(student, "Challenge").click()
        button(student, "Submit my network").click()
        expect(student.get_by_text("0 attempts left")).to_be_visible()
    for page in (teacher, bob):
        expect(page.locator(".leaderboard tbody th")).to_have_text(["Ada", "Bob"])
    assert accessibility_faults(teacher) == accessibility_faults(bob) == []
    for student in (ada, bob):
        button(student, "Close").click()


def hand_out_and_in(teacher, ada, bob):
    button(teacher, "Hand out").click()
    first_lesson = teacher.locator("#room-hand-out optgroup[label=Lessons] option").first
    teacher.get_by_label("What").select_option(first_lesson.text_content())
    button(teacher, "Hand out to everyone").click()
    expect(bob).to_have_url(re.compile("/lessons/"))
    expect(ada).to_have_url(re.compile("/lessons/"))
    button(teacher, "Wall").click()
    expect(teacher.locator(".wall .tile", has_text="Bob")).to_contain_text(re.compile(r"\d/\d"))
    button(teacher, "Students").click()
    expect(teacher.get_by_role("row", name="Bob")).to_contain_text(re.compile(r": \d+ of \d+"))

    button(teacher, "Hand out").click()
    expect(teacher.get_by_label("What")).to_contain_text("2 points")
    teacher.get_by_role("dialog").get_by_label("Title").fill("Homework")
    teacher.get_by_label("Questions").fill("Why does it fail?")
    button(teacher, "Hand out to everyone").click()
    expect(ada.get_by_text("Opened “Homework”")).to_be_visible()
    expect(readout(ada, "learn-count")).to_have_text("2")


def manage(teacher, at_home, cy, code, personal_code):
    button(teacher, "Lock").click()
    expect(teacher.get_by_text("Locked: nobody new can join.")).to_be_visible()
    at_home.goto("/classroom")
    assert accessibility_faults(at_home) == []
    at_home.get_by_text("I have joined before").click()
    at_home.locator("#move").get_by_label("Room code").fill(code)
    at_home.get_by_label("Personal code").fill(personal_code)
    button(at_home, "Continue here").click()
    button(at_home, "Open “Homework”").click()
    expect(readout(at_home, "learn-count")).to_have_text("2")
    click_plot(at_home, 0.2, 0.8, "np-feature-space")
    expect(readout(at_home, "learn-count")).to_have_text("3")
    button(at_home, "Hand in").click()
    at_home.get_by_label("Why does it fail?").fill("Too <b>few</b> points")
    button(at_home, "Send to the teacher").click()
    expect(at_home.get_by_text("Handed in “Homework”")).to_be_visible()

    button(teacher, "Bob").click()
    teacher.get_by_label("New nickname").fill("Robert")
    button(teacher, "Rename").click()
    button(teacher, MARKUP).click()
    button(teacher, "Remove from the room").click()
    button(teacher, "Remove").click()
    expect(cy.get_by_text("The teacher has removed you")).to_be_visible()
    with teacher.expect_download() as download:
        button(teacher, "Export CSV").click()
    rows = list(csv.DictReader(Path(download.value.path()).read_text("utf-8-sig").splitlines()))
    assert [(row["Student"], row["Challenge 1, Blobs: rank"]) for row in rows] == [
        ("Ada", "1"),
        ("Robert", "2"),
    ]
    assert rows[0]["Hand-in Homework: answer to Why does it fail?"] == "Too <b>few</b> points"

    button(teacher, "Ada").click()
    expect(teacher.get_by_text("Too <b>few</b> points")).to_be_visible()
    assert accessibility_faults(teacher) == []
    button(teacher, "Open in the playground").click()
    expect(readout(teacher, "learn-count")).to_have_text("3")
    teacher.get_by_role("link", name="Console").click()
    key = teacher.evaluate("() => JSON.parse(localStorage['neuroplane:room'])")
    assert len(key) > 40 and key not in teacher.content() + teacher.url
    button(teacher, "More for this room").click()
    button(teacher, "Close the room").click()
    teacher.get_by_role("dialog").get_by_role("button", name="Close the room").click()
