"""A teacher makes a lesson in the page, and a learner opens a lesson file."""

from playwright.sync_api import expect

from tests.support.learner import Learner, download, upload
from tests.support.playground import Playground

REFUSED = "status of 422"
MARKUP = "<img src=x onerror=alert(1)><script>alert(2)</script>"
HOSTILE = f"""\
---
version: 1
title: "{MARKUP}"
---

## {MARKUP}

{MARKUP} [link](javascript:alert(3)) ![picture](picture.png)

```experiment
data:
  learn: {{x: [[0.2, 0.2], [0.8, 0.8]], y: [0, 1]}}
  feature_names: ["{MARKUP}", b]
  class_names: ["{MARKUP}", b]
```

```predict
question: "{MARKUP}"
choices: ["{MARKUP}", b]
answer: "{MARKUP}"
because: "{MARKUP}"
```

```task
do: "{MARKUP}"
goal: epoch >= 1
hint: "{MARKUP}"
show_me: [train_to: 1]
then: "{MARKUP}"
```

```write
question: "{MARKUP}"
```
"""


def fill_in(page, heading, fields):
    form = page.locator("details", has_text=heading)
    if form.get_attribute("open") is None:
        form.get_by_text(heading).click()
    for label, text in fields.items():
        form.get_by_role("textbox", name=label).fill(text)
    return form


def test_a_lesson_made_in_the_page_is_one_file_that_a_learner_can_take(new_page):
    page = new_page(allow=[REFUSED])
    teacher = Playground(page, "/lessons/new?preset=blobs&speed=max")
    form = fill_in(
        page, "Add a step", {"Lesson title": "Clouds", "Step title": "First", "What it says": "**Look**"}
    )
    form.get_by_label("Show every control").uncheck()
    form.get_by_role("checkbox", name="Step", exact=True).check()
    teacher.press("Save this as a step")

    form = fill_in(page, "a task", {"What to do": "Step twice.", "Value": "2", "Hint": "At the top."})
    form.get_by_label("Done when").select_option(label="Epoch")
    form.get_by_label("Comparison").select_option(label="is at least")
    teacher.press("Save the task")
    expect(form.get_by_role("alert")).to_contain_text("Solve the task in the playground first")
    teacher.press("Step", "Step")
    teacher.shows("epoch", "2")
    teacher.press("Save the task")
    expect(page.get_by_role("list", name="Steps so far")).to_contain_text("task")
    fill_in(page, "a question", {"Question": "Will it?", "Right choice": "Yes", "Other choices": "No"})
    teacher.press("Save the question")
    expect(page.get_by_role("list", name="Steps so far")).to_contain_text("prediction")
    file = download(page, "Download")

    elsewhere = new_page()
    elsewhere.goto("/lessons")
    upload(elsewhere, "Open a lesson file", "clouds.md", file)
    elsewhere.wait_for_url("**/lessons/file?*")
    learner = Learner(elsewhere, elsewhere.url)
    expect(learner.button("Train")).to_be_hidden()
    learner.predict("Yes")
    learner.until_unmet()
    learner.turn_to("Show me")
    learner.until_met()
    assert learner.weights() == teacher.weights()


def test_a_faulty_file_is_reported_by_line(new_page):
    page, faulty = new_page(allow=[REFUSED]), HOSTILE.replace("epoch >= 1", "epok >= 1")
    line = faulty[: faulty.index("epok")].count("\n") + 1
    page.goto("/lessons")
    upload(page, "Open a lesson file", "mine.md", faulty)
    expect(page.get_by_role("alert")).to_contain_text(f"mine.md: line {line}:")

    Playground(page, "/lessons/new").press("More")
    upload(page, "Edit a lesson file", "mine.md", faulty)
    editor = page.get_by_role("dialog", name="The lesson file")
    editor.get_by_role("button", name=f"Line {line}").click()
    page.keyboard.insert_text("goal: epoch >= 1")
    editor.get_by_role("button", name="Check").click()
    expect(editor.get_by_role("status")).to_have_text("Every task can be done, and every claim holds.")


def test_markup_in_a_lesson_file_stays_text(page):
    alerts = []
    page.on("dialog", lambda dialog: (alerts.append(dialog.message), dialog.dismiss()))
    page.goto("/lessons")
    upload(page, "Open a lesson file", "hostile.md", HOSTILE)
    page.wait_for_url("**/lessons/file?*")
    learner = Learner(page, page.url)
    learner.predict(MARKUP)
    learner.press("Hint")
    learner.turn_to("Show me")
    learner.answer(MARKUP)
    active = page.locator("main img, [onerror], [href^=javascript], #lesson script")
    expect(learner.lesson.get_by_role("heading", name=MARKUP)).to_have_count(2)
    expect(active).to_have_count(0)
    page.goto("/lessons")
    expect(page.get_by_role("link", name=MARKUP, exact=True)).to_be_visible()
    expect(active).to_have_count(0)
    assert alerts == []
