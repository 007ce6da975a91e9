"""Crowd data, hand-outs, hand-ins and the spreadsheet."""

import csv
import io

from tests.classroom.support import refusal, result, state


def test_the_crowd_builds_one_data_set_within_its_limits(room):
    ada, bob = room.student("Ada"), room.student("Bob")
    assert "not collecting" in refusal(ada, "add_point", x=[0.1, 0.2], y=0)
    result(room.teacher, "set_room", crowd_open=True, crowd_points=2)
    for student, x1 in ((ada, 0.1), (ada, 0.3), (bob, 0.2), (bob, 0.9)):
        result(student, "add_point", x=[x1, 0.5], y=1)
    assert "limit is 2" in refusal(ada, "add_point", x=[0.1, 0.2], y=0)
    assert "below 2" in refusal(bob, "add_point", x=[0.1, 0.2], y=2)
    result(bob, "take_back_point")
    watcher = room.join(teacher_key=room.key)
    result(watcher, "watch_crowd")
    assert state(watcher, "crowd")["add"] == [[0.1, 0.5, 1], [0.2, 0.5, 1], [0.3, 0.5, 1]]
    result(room.teacher, "clear_points", student=ada.id)
    assert watcher.until("crowd")["remove"] == [[0.1, 0.5, 1], [0.3, 0.5, 1]]
    result(room.teacher, "clear_points")
    assert watcher.until("crowd")["remove"] == [[0.2, 0.5, 1]]


def test_a_hand_out_reaches_everyone_and_a_faulty_one_nobody(room):
    ada = room.student("Ada")
    result(
        room.teacher,
        "hand_out",
        title="Spiral",
        experiment={"data": {"preset": "spiral"}},
        questions=["Why?"],
    )
    assert state(ada, "room", lambda room: room["hand_out"])["hand_out"]["questions"] == ["Why?"]
    for faulty in (
        {"experiment": {"data": {"preset": "nope"}}},
        {"lesson": {"id": "nope"}},
        {"lesson": {"text": "?"}},
        {},
    ):
        refusal(room.teacher, "hand_out", title="Faulty", **faulty)
    assert result(room.student("Late"), "fetch", what="hand_out")["experiment"]["data"]["preset"] == "spiral"
    result(room.teacher, "hand_out", title="XOR", lesson={"id": "xor"})
    assert result(ada, "fetch", what="hand_out")["lesson"]["id"] == "xor"


def test_a_hand_in_is_measured_and_replaces_only_its_namesake(room):
    ada = room.student("Ada")
    data = {"learn": {"x": [[0, 0], [1, 1], [1, 0], [0, 1]], "y": [0, 1, 1, 1]}}
    always_one = {"data": data, "network": {"hidden": [], "weights": [[[9, 0, 0]]]}}
    first = result(ada, "hand_in", title="One", experiment={})
    result(ada, "hand_in", title="Two", experiment={})
    again = result(
        ada, "hand_in", title="One", experiment=always_one, answers=[{"question": "Q", "answer": "A"}]
    )
    assert again["learn"]["miss"] == 0.25
    you = state(ada, "you", lambda you: again in you["hand_ins"])
    assert [work["title"] for work in you["hand_ins"]] == ["Two", "One"]
    opened = result(room.teacher, "open_work", student=ada.id, hand_in=again["id"])
    assert (
        opened["experiment"]["network"]["weights"] == [[[9, 0, 0]]] and opened["answers"][0]["answer"] == "A"
    )
    refusal(room.teacher, "open_work", student=ada.id, hand_in=first["id"])


def test_one_spreadsheet_holds_scores_progress_and_answers_as_text(room):
    ada, _ = room.student("=SUM(A1)"), room.student("Bob")
    submission, _ = room.start_challenge(title="Race")
    score = result(ada, "submit", **submission("a"))["score"]
    lesson = {"id": "xor", "title": "XOR", "total": 5}
    answers = [{"question": "Why?", "answer": '@no, "line"\nsplits it'}]
    result(ada, "report_progress", lessons=[lesson | {"done": 3, "shown": 1, "answers": answers}])
    result(room.join(token=ada.joined["token"]), "report_progress", lessons=[lesson | {"done": 0}])
    result(ada, "hand_in", title="Lab", experiment={}, answers=[{"question": "How?", "answer": "Slowly"}])
    first, second = csv.DictReader(io.StringIO(result(room.teacher, "export_grades").removeprefix("\ufeff")))
    assert first["Student"] == "'=SUM(A1)"
    assert float(first["Challenge 1, Race: % wrong"]) == round(score * 100, 6)
    assert [first[f"Lesson XOR: {column}"] for column in ("done", "out of", "show me")] == ["3", "5", "1"]
    assert first["Lesson XOR: answer to Why?"] == "'" + answers[0]["answer"]
    assert first["Hand-in Lab: answer to How?"] == "Slowly"
    assert {cell for cell in second.values() if cell} == {"Bob", "0"}
