"""Every built-in lesson, played through a real socket as the page plays it."""

import pytest

from app.lessons.course import BUILT_IN, read_lesson
from app.lessons.rehearsal import rehearse
from app.web.routes.lessons import page_controls

IDS = [
    "features",
    "hyperplane",
    "confidence",
    "bias",
    "outputs",
    "gates",
    "xor",
    "fuzzy",
    "approximation",
    "usefulness",
    "descent",
    "backprop",
    "activations",
    "losses",
    "optimizers",
    "overfitting",
    "architecture",
    "perceptron",
    "resonance",
]


def play(socket, script):
    for message in script:
        reply = socket.request(**message)
        assert reply["type"] == "answer", reply
        if message["type"] == "play":

            def has_stopped(seen):
                return seen["type"] == "frame" and seen["seen"] == reply["id"] and seen["stopped"]  # noqa: B023

            if not any(map(has_stopped, socket.received)):
                socket.until("frame", has_stopped)


def verdict(socket, goal):
    return socket.request("ask", question="goal", params={"goal": goal})["result"]


def test_the_course_has_its_lessons_in_order_and_six_are_core(server):
    listed = server.http.get("/api/lessons").json()
    assert [lesson["id"] for lesson in listed] == IDS
    core = [lesson for lesson in listed if lesson["core"]]
    assert len(core) == 6
    assert sum(lesson["minutes"] for lesson in core) <= 90


@pytest.mark.parametrize("id", IDS)
def test_each_task_is_unmet_at_its_start_and_met_after_show_me(id, server, connect):
    assert server.http.get(f"/lessons/{id}").status_code == 200
    steps, socket = server.http.get(f"/api/lessons/{id}").json()["steps"], connect()
    assert any(step["task"] for step in steps)
    for step in steps:
        if step["opening"]:
            play(socket, [step["opening"]])
        if task := step["task"]:
            assert not verdict(socket, task["goal"])["met"], step["title"]
            play(socket, task["script"])
            assert (after := verdict(socket, task["goal"]))["met"], (step["title"], after)


@pytest.mark.parametrize("id", IDS)
def test_every_claim_holds(id):
    assert [str(fault) for fault in rehearse(read_lesson(BUILT_IN / f"{id}.md", page_controls()))] == []


@pytest.mark.parametrize("id", IDS)
def test_show_me_uses_only_controls_that_the_learner_has(id):
    for step in read_lesson(BUILT_IN / f"{id}.md", page_controls()).steps:
        for message in step.task.script if step.task else []:
            used = {
                "play": ["train"],
                "step": ["step"],
                "weights": ["tool_move"],
                "neuron": ["neuron_actions"],
            }
            changed = message.get("changes", {}).keys() - {"training.stop_epoch", "view.speed"}
            assert not {*used.get(message["type"], []), *changed} & set(step.hidden), step.title
