"""Every built-in lesson, taken from its first step to its last."""

import re

import pytest
from playwright.sync_api import expect

from app.lessons.course import BUILT_IN
from tests.support.learner import Learner
from tests.support.lesson_moves import MOVES


def named_in(task):
    """What a task or its hint sets in bold is a control or a readout. Pause only appears while training."""
    return sorted(set(re.findall("<strong>(.*?)</strong>", task["html"] + task["hint_html"])) - {"Pause"})


@pytest.mark.parametrize("id", sorted(path.stem for path in BUILT_IN.glob("*.md")))
def test_each_task_yields_to_its_own_instructions_and_to_show_me(id, page, server):
    steps = server.http.get(f"/api/lessons/{id}").json()["steps"]
    learner, moves = Learner(page, f"/lessons/{id}"), list(MOVES[id])
    for step in steps:
        expect(learner.lesson.get_by_role("heading", name=step["title"], exact=True)).to_be_visible()
        if step["prediction"]:
            learner.predict(step["prediction"]["answer"])
        if step["task"]:
            learner.until_unmet()
            learner.until_offered(named_in(step["task"]))
            for method, *arguments in moves.pop(0):
                getattr(learner, method)(*arguments)
            learner.until_done()
            learner.turn_to("Start over")
            learner.until_unmet()
            learner.turn_to("Show me")
            learner.until_met()
        if step["question"]:
            learner.answer("My answer.")
        if step is not steps[-1]:
            learner.turn_to("Next step")
    assert moves == []
    expect(page.get_by_role("navigation", name="Steps").locator(".done")).to_have_count(len(steps))
    expect(page.locator(".toast.error")).to_have_count(0)
