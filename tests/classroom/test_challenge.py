"""Scores against hand calculation, and attempts that cannot be cheated."""

import json
import time

import pytest

from tests.classroom.support import refusal, result, state
from tests.support.waiting import wait_until


def line(*weights):
    return {"hidden": [], "weights": [[list(weights)]]}


# Blobs lie either side of x1 + x2 = 1.
RIGHT, WRONG, BLIND = line(-10, 10, 10), line(10, -10, -10), line(5, 0, 0)


def test_the_server_scores_weights_on_rows_that_it_keeps(room):
    submission, start = room.start_challenge()
    ada = room.student("Ada")
    assert not (start["data"]["test"] or {}).get("y") and result(ada, "fetch", what="challenge") == start
    scores = [
        result(ada, "submit", **submission(f"a{n}", **net))["score"]
        for n, net in enumerate([RIGHT, WRONG, BLIND])
    ]
    assert (
        scores[0] < 0.01
        and scores[0] + scores[1] == pytest.approx(1)
        and scores[2] == pytest.approx(0.5, abs=0.07)
    )
    assert len(json.dumps([message for message in ada.received if message.get("result") != start])) < 6000


def test_nothing_but_the_network_can_sway_a_score(room):
    submission, _ = room.start_challenge()
    ada, rigged = room.student("Ada"), submission("rigged", **line(0.1, 0, 0))
    rigged["experiment"]["scoring"] = {"refusal": True}
    rigged["experiment"]["data"] = rigged["experiment"]["data"] | {"test": {"x": [[0.5, 0.5]], "y": [1]}}
    assert (
        result(ada, "submit", **rigged)["score"]
        == result(ada, "submit", **submission("plain", **BLIND))["score"]
    )


def test_each_challenge_draws_its_own_secret_rows(room):
    ada, scores = room.student("Ada"), set()
    for title in "ABC":
        submission, _ = room.start_challenge({"data": {"preset": "hills"}}, title=title)
        scores.add(result(ada, "submit", **submission("a", **line(0.1, 0.2, 0.3)))["score"])
    assert len(scores) == 3


def test_a_table_gives_up_a_third_and_is_scored_in_its_own_units(room):
    rows = {"x": [[x] for x in range(30)], "y": [100 + x * x for x in range(30)]}
    submission, start = room.start_challenge({"data": {"task": "regression", "learn": rows}})
    held = set(rows["y"]) - set(start["data"]["learn"]["y"])
    assert len(held) == 10
    shrunk = submission("a", **line(0, 0))
    scaling = start["data"]["scaling"] | {"target_low": 0, "target_high": 1e9}
    shrunk["experiment"]["data"] = start["data"] | {"scaling": scaling}
    by_hand = (sum(y * y for y in held) / 10) ** 0.5
    assert result(room.student("Ada"), "submit", **shrunk)["score"] == pytest.approx(by_hand)


def test_a_refused_submission_costs_no_attempt(room):
    submission, start = room.start_challenge(neurons=1, attempts=1)
    ada = room.student("Ada")
    wide = {"hidden": [2], "weights": [[[0, 0, 0]] * 2, [[0, 0, 0]]]}
    assert "limit of 1" in refusal(ada, "submit", **submission("a", **wide))
    assert "derived" in refusal(ada, "submit", **submission("a", **line(0, 0, 0, 0), derived=["x1_squared"]))
    assert "needs its weights" in refusal(ada, "submit", **submission("a", hidden=[]))
    assert "weights" in refusal(ada, "submit", **submission("a", **line(1, 2)))
    assert "not the challenge's points" in refusal(
        ada, "submit", **submission("a") | {"experiment": {"network": RIGHT}}
    )
    assert start["network"]["hidden"] == [1] and result(ada, "submit", **submission("a"))["neurons"] == 1


def test_racing_devices_cannot_pass_the_budget_and_a_repeat_is_free(room):
    submission, _ = room.start_challenge(attempts=3)
    token = room.student("Ada").joined["token"]
    devices = [room.join(token=token) for _ in range(8)]
    for number, device in enumerate(devices):
        device.send("submit", id=99, **submission(f"a{number}", **RIGHT))
    replies = [next(m for m in iter(device.receive, None) if m.get("id") == 99) for device in devices]
    accepted = [reply["result"] for reply in replies if reply["type"] == "answer"]
    assert len(accepted) == 3
    assert result(devices[0], "submit", **submission(accepted[0]["id"], **WRONG)) == accepted[0]
    assert len(state(room.join(token=token), "you")["attempts"]) == 3


def test_the_leaderboard_ranks_by_score_then_neurons(room):
    submission, _ = room.start_challenge()
    same_with_a_neuron = {"hidden": [1], "weights": [[[-10, 10, 10]], [[-5, 10]]]}
    entries = {"Ada": [WRONG], "Bob": [same_with_a_neuron], "Cy": [RIGHT, WRONG], "Di": [RIGHT]}
    for name, networks in entries.items():
        student = room.student(name)
        for number, network in enumerate(networks):
            result(student, "submit", **submission(f"a{number}", **network))
    board = state(student, "leaderboard", lambda board: len(board["standings"]) == 4)["standings"]
    assert [(line["rank"], line["name"]) for line in board] == [(1, "Cy"), (1, "Di"), (3, "Bob"), (4, "Ada")]


def test_a_challenge_ends_by_hand_or_at_its_deadline(room):
    ada = room.student("Ada")
    submission, _ = room.start_challenge()
    result(room.teacher, "end_challenge")
    assert "ended" in refusal(ada, "submit", **submission("a"))
    assert "passed" in refusal(room.teacher, "start_challenge", title="Late", experiment={}, deadline=1)
    submission, _ = room.start_challenge(title="Quick", deadline=(deadline := time.time() + 4))
    wait_until(lambda: time.time() > deadline)
    assert "ended" in refusal(ada, "submit", **submission("a"))
