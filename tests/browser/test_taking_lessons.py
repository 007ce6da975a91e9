"""The lesson page and the course page: progress, its file, and the looks."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import accessibility_faults
from tests.support.learner import Learner, download, upload

REFUSED = "status of 422"


def card(page, title):
    return page.get_by_role("listitem").filter(has=page.get_by_role("link", name=title, exact=True))


def test_a_prediction_comes_before_the_task_and_its_answer_after(page):
    learner = Learner(page, "/lessons/hyperplane")
    learner.go_to(2)
    expect(learner.task).to_be_hidden()
    learner.predict("All three")
    expect(learner.lesson.get_by_role("button", name="Only w₀")).to_be_hidden()
    outcome, hint = page.get_by_text("Not what you predicted"), page.get_by_text("−5 is more than −6")
    expect(outcome).to_be_hidden()
    expect(hint).to_be_hidden()
    learner.press("Hint")
    expect(hint).to_be_visible()
    learner.drag_line(1, 0.25, 0.25)
    expect(outcome).to_contain_text("Only w₀")


def test_show_me_is_acted_out_and_ends_on_the_exact_weights(page):
    learner = Learner(page, "/lessons/hyperplane")
    page.emulate_media(reduced_motion="no-preference")
    learner.turn_to("Show me")
    expect(learner.task.get_by_role("status")).to_have_text("Task done, with Show me")
    assert learner.weights() == [[[-10, 10, 10]]]


def test_a_step_that_is_jumped_to_starts_as_if_the_earlier_tasks_were_done(page):
    learner = Learner(page, "/lessons/backprop")
    learner.go_to(4)
    learner.shows("iteration", "1")
    assert learner.weights()[0][0][1] == pytest.approx(0.486972, abs=1e-6)


def test_a_reload_keeps_the_step_and_the_work_and_the_playground_keeps_its_own(page):
    page.goto("/?preset=spiral&hidden=3,3")
    expect(page.get_by_test_id("shape")).to_have_text("[2,3,3,1]")
    learner = Learner(page, "/lessons/hyperplane")
    learner.go_to(3)
    learner.drag_line(1, 0.2, 0.5)
    dragged = learner.weights()
    assert dragged != [[[-6, 12, 0]]]
    page.reload()
    learner.until_ready()
    expect(page.get_by_role("heading", name="Turn it")).to_be_visible()
    assert learner.weights() == dragged
    page.goto("/")
    learner.shows("shape", "[2,3,3,1]")
    expect(learner.button("Step")).to_be_visible()


def test_progress_goes_to_another_device_as_a_file(new_page):
    home, school = new_page(), new_page(allow=[REFUSED])
    learner = Learner(home, "/lessons/bias")
    learner.tap("Turn left", 7)
    learner.until_done()
    learner.go_to(3)
    learner.turn_to("Show me")
    learner.answer("Its sum at (0, 0) is zero.")
    home.goto("/lessons")
    file = download(home, "Save progress")
    steps = json.loads(file)["lessons"]["bias"]["steps"].values()
    assert [(step["done"], step["shown"]) for step in steps] == [(True, False), (True, True)]

    school.goto("/lessons")
    upload(school, "Open a progress file", "notes.json", "not progress")
    expect(school.get_by_role("alert")).to_contain_text("not a progress file")
    upload(school, "Open a progress file", "progress.json", file)
    expect(card(school, "Why neurons need a bias")).to_contain_text("2 of 3 steps · Show me 1×")
    school.get_by_role("link", name="Continue: Why neurons need a bias").click()
    school.get_by_role("button", name="3. Set it free (done)").click()
    expect(school.get_by_role("textbox", name="In your own words")).to_have_value(
        "Its sum at (0, 0) is zero."
    )


def test_a_lesson_s_link_to_compare_brings_its_set_up_along(page):
    learner = Learner(page, "/lessons/architecture")
    learner.go_to(4)
    learner.read("session.saver.save()")
    with page.context.expect_page() as opened:
        learner.lesson.get_by_role("link", name="Compare").click()
    expect(opened.value.locator("#setup-words")).to_contain_text("100 training points")


def test_a_lesson_can_be_taken_on_a_phone(new_page):
    page = new_page(phone=True)
    learner = Learner(page, "/lessons/features")
    learner.button("Train").tap()
    learner.until_done()
    learner.button("Read on").tap()
    expect(page.get_by_text(re.compile("That is all that learning means"))).to_be_in_viewport()
    learner.go_to(2)
    learner.predict("Perfectly")
    learner.turn_to("Show me")
    expect(learner.button("Read on")).to_be_visible()
    learner.turn_to("Next step")
    assert learner.button("Read on").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]


@pytest.mark.parametrize("look", [{}, {"phone": True, "dark": True}])
def test_the_pages_are_accessible(new_page, look):
    page = new_page(**look)
    learner = Learner(page, "/lessons/bias")
    learner.go_to(2)
    faults = accessibility_faults(page)
    learner.predict("No mistakes")
    learner.press("Hint")
    faults += accessibility_faults(page, "#lesson")
    learner.turn_to("Show me")
    learner.until_done()
    faults += accessibility_faults(page, "#lesson")
    page.goto("/lessons")
    expect(card(page, "Why neurons need a bias")).to_contain_text("1 of 3 steps")
    faults += accessibility_faults(page)
    page.goto("/lessons/new")
    page.get_by_label("Show every control").uncheck()
    assert faults + accessibility_faults(page, ".author") == []
