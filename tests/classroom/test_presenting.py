"""Following the teacher, and the wall."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.classroom.presenter import Curves, topic
from app.classroom.stage import Cursor, Stage
from tests.classroom.poor_link import BYTES_PER_SECOND, PoorLink
from tests.classroom.support import refusal, result, state
from tests.support.socket import unpack

XOR = {"data": {"preset": "xor"}, "network": {"hidden": [3]}}


def step(socket):
    epoch = state(socket, "frame")["epoch"] + 1
    socket.send("step")
    return socket.until("frame", lambda frame: frame["epoch"] == epoch)


@pytest.fixture
def presenting(room):
    room.teacher.load(XOR)
    result(room.teacher, "present")
    return room


def test_followers_early_and_late_get_the_teachers_run(room):
    early = room.student("Ada")
    early.load({"network": {"hidden": [7]}})
    room.teacher.load(XOR)
    room.teacher.send("present")
    frame = [step(room.teacher) for _ in range(3)][-1]
    assert state(early, "frame", lambda seen: seen["epoch"] == 3)["weights"] == frame["weights"]
    late = room.student("Bob")
    assert state(late, "frame", lambda seen: seen["epoch"] == 3)["weights"] == frame["weights"]
    assert state(late, "setup")["experiment"]["data"] == state(room.teacher, "setup")["experiment"]["data"]
    curve = state(late, "history", lambda history: history["epoch"][-1:] == [3])
    assert curve["learn"][-1] == pytest.approx(frame["learn"]["error"], rel=1e-3)


def test_rows_travel_only_when_they_change(presenting):
    ada = presenting.student("Ada")
    assert not state(ada, "setup")["keeps_rows"]
    result(presenting.teacher, "configure", changes={"view.hard_edges": True})
    changed = state(ada, "setup", lambda setup: setup["experiment"]["view"]["hard_edges"])
    assert changed["keeps_rows"] and changed["experiment"]["data"]["learn"] is None
    result(presenting.teacher, "points", learn={"add": {"x": [[0.5, 0.25]], "y": [1]}})
    moved = state(ada, "setup", lambda setup: not setup["keeps_rows"])
    assert moved["experiment"]["data"]["learn"]["x"][-1] == [0.5, 0.25]


def test_a_follower_gets_the_answers_that_the_teacher_gets(presenting):
    ada, teacher = presenting.student("Ada"), presenting.teacher
    for changes in ({"network.hidden": [2, 2]}, {"data.preset": "moons"}, {"training.loss": "cross_entropy"}):
        result(teacher, "configure", changes=changes)
        result(teacher, "snapshot")
        weights = step(teacher)["weights"]
        state(ada, "frame", lambda frame, weights=weights: frame["weights"] == weights)
        own = result(teacher, "ask", question="confusion")
        assert result(ada, "ask_presented", question="confusion") == own
        sizes = result(teacher, "ask", question="gradient_sizes")["sizes"]
        assert result(ada, "ask_presented", question="gradient_sizes")["sizes"] == pytest.approx(
            sizes, rel=1e-3
        )
    assert "question: expected" in refusal(ada, "ask_presented", question="nope")
    result(ada, "follow", on=False)
    assert "not following" in refusal(ada, "ask_presented", question="confusion")


def test_the_pointer_is_passed_on(presenting):
    ada = presenting.student("Ada")
    result(presenting.teacher, "point", pointer={"at": [0.2, 0.7], "neuron": [0, 1]})
    assert state(ada, "pointer")["pointer"]["at"] == [0.2, 0.7]


def test_a_student_can_play_alone_and_return(presenting):
    ada = presenting.student("Ada")
    state(ada, "frame")
    assert "following the teacher" in refusal(ada, "step")
    own = ada.load({"network": {"hidden": [7]}})
    assert not state(ada, "following")["showing"] and len(unpack(own["weights"])) == 29
    taught = step(presenting.teacher)
    assert len(unpack(step(ada)["weights"])) == 29
    result(ada, "follow")
    state(ada, "frame", lambda frame: frame["weights"] == taught["weights"])
    result(presenting.teacher, "present", on=False)
    state(ada, "following", lambda following: not following["showing"])


def test_a_second_presenter_silences_the_first(presenting):
    ada, first = presenting.student("Ada"), presenting.teacher
    old_stream = state(ada, "room", lambda room: room["stream"])["stream"]
    first.send("play", epochs_per_second=60)
    second = presenting.join(teacher_key=presenting.key)
    second.load({"network": {"hidden": [7]}})
    result(second, "present")
    ada.until("setup", lambda setup: setup["layout"]["sizes"] == [2, 7, 1])
    for epoch in range(1, 4):
        step(second)
        while (frame := ada.until("frame"))["epoch"] != epoch:
            assert len(unpack(frame["weights"])) == 29
    assert "over" in refusal(first, "present", resume=old_stream)


def test_the_wall_shows_each_students_run_to_the_teacher_alone(room):
    ada, bob = room.student("Ada"), room.student("Bob")
    ada.load(XOR)
    room.roster()
    look = state(room.teacher, "wall", lambda wall: ada.id in wall["looks"])["looks"][ada.id]
    assert look["layout"]["sizes"] == [2, 3, 1] and len(look["experiment"]["data"]["learn"]["y"]) == 150
    frame = step(ada)
    glance = room.teacher.until("wall", lambda wall: wall["glances"][ada.id]["epoch"] == 1)["glances"][ada.id]
    assert (glance["weights"], glance["test"]) == (frame["weights"], frame["test"])
    result(bob, "follow", on=False)
    assert {message["type"] for message in bob.received} <= {"joined", "answer", "room", "leaderboard", "you"}
    bob.close()
    state(room.teacher, "presence", lambda presence: presence["online"] == [ada.id])


def test_a_removed_students_picture_leaves_the_wall(room):
    ada, bob = room.student("Ada"), room.student("Bob")
    ada.load(XOR)
    room.roster()
    state(room.teacher, "wall", lambda wall: ada.id in wall["looks"])
    result(room.teacher, "remove", student=ada.id)
    ada.until("left")
    bob.load(XOR)
    state(room.teacher, "wall", lambda wall: bob.id in wall["looks"])
    second = room.join(teacher_key=room.key)
    result(second, "watch_class")
    assert list(state(second, "wall")["looks"]) == [bob.id]


def test_a_script_can_present_with_the_plainest_messages(room):
    teacher, student = room.guest(), room.guest()
    teacher.send("join", code=room.code, teacher_key=room.key)
    teacher.until("joined")
    student.send("join", code=room.code, name="Ada")
    student.until("joined")
    teacher.send("present")
    teacher.send("load", experiment={})
    teacher.send("play", epochs_per_second=60, frames_per_second=30)
    assert [student.until("frame") for _ in range(70)][-1]["epoch"] > 0, "it never acknowledged one"


def test_on_a_poor_link_frames_are_skipped_and_never_pile_up(room):
    room.teacher.load({"network": {"hidden": [8, 8]}})
    result(room.teacher, "present")
    result(room.teacher, "play", epochs_per_second=60)
    with PoorLink(room.server) as link:
        ada = room.guest(link)
        ada.send("ack", frame=0)
        result(ada, "join", code=room.code, name="Ada")
        link.poor = True
        for _ in range(25):
            ada.send("ack", frame=ada.until("frame")["number"])
        result(room.teacher, "pause")
        waiting = 0
        while (frame := ada.until("frame"))["playing"]:
            ada.send("ack", frame=frame["number"])
            waiting += len(json.dumps(frame))
        ada.close()
    assert frame["epoch"] == state(room.teacher, "frame", lambda last: not last["playing"])["epoch"]
    assert waiting < 4 * BYTES_PER_SECOND, "unchecked, some fifteen seconds' worth would be on its way"


@given(st.lists(st.tuples(st.integers(0, 30), st.integers(1, 400), st.booleans()), min_size=1, max_size=12))
def test_a_followers_curve_ends_as_the_teachers_whatever_it_skipped(moves):
    curves, stage, cursor, truth, seen = Curves(), Stage("s"), Cursor(), {}, {}
    for turn, (back, onward, is_sent) in enumerate([*moves, (0, 1, True)]):
        start = max(0, len(truth) - back)
        added = dict.fromkeys(range(start, start + onward), float(turn))
        truth = {iteration: error for iteration, error in truth.items() if iteration < start} | added
        times, errors = list(added), list(added.values())
        columns = {"iteration": times, "epoch": times, "learn": errors, "test": errors, "shakes": [0, start]}
        curves.extend({"from_iteration": start, **columns})
        stage.update({topic("s", "rows"): '{"revision": 1}', topic("s", "history"): curves.text()})
        for message in map(json.loads, stage.news(cursor)[0] if is_sent else []):
            if "from_iteration" in message:
                assert message["shakes"] == [0, start]
                seen = {
                    iteration: error
                    for iteration, error in seen.items()
                    if iteration < message["from_iteration"]
                }
                seen |= dict(zip(message["iteration"], message["learn"], strict=True))
    assert seen.items() <= truth.items()
    assert max(seen) == max(truth) and len(curves.text()) < 6000
