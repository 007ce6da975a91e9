"""Restarts, replicas that die, and stores that fail."""

import psutil
import pytest

from tests.classroom.support import RedisServer, open_room, refusal, result, state
from tests.support.waiting import wait_until


def attempts_of(room, student, server=None):
    return state(room.join(server, token=student.joined["token"], follow=False), "you")["attempts"]


@pytest.fixture
def replicas(start_server, connect):
    """A room whose teacher presents on the first of two replicas."""
    with RedisServer() as redis:
        first, second = (start_server(redis_url=redis.url, workers=1) for _ in range(2))
        room = open_room(first, connect)
        room.teacher.load({"network": {"hidden": [3]}})
        room.stream = result(room.teacher, "present")
        yield redis, first, second, room


def test_a_killed_server_comes_back_with_its_rooms_people_and_scores(start_server, connect):
    server = start_server(workers=1)
    room = open_room(server, connect, title="Period 3")
    submission, _ = room.start_challenge()
    ada = room.student("Ada")
    accepted = result(ada, "submit", **submission("a"))
    server.kill()
    server.start()
    assert attempts_of(room, ada) == [accepted]
    assert state(room.join(teacher_key=room.key), "room")["title"] == "Period 3"
    assert (
        result(room.join(token=ada.joined["token"]), "submit", **submission("b"))["score"]
        == accepted["score"]
    )


def test_a_presenter_who_moves_to_another_replica_silences_the_old_stream(replicas):
    _, _, second, room = replicas
    result(room.teacher, "play", epochs_per_second=60)
    ada, moved = room.student("Ada"), room.join(second, teacher_key=room.key)
    ada.until("frame", lambda frame: frame["playing"])
    moved.load({"network": {"hidden": [5]}})
    result(moved, "present", resume=room.stream)
    ada.until("setup", lambda setup: setup["layout"]["sizes"] == [2, 5, 1])
    for epoch in range(1, 4):
        result(moved, "step")
        while (frame := ada.until("frame"))["epoch"] != epoch:
            assert not frame["playing"], "the old connection still plays"


def test_either_replica_can_die(replicas):
    _, first, second, room = replicas
    submission, _ = room.start_challenge()
    result(room.teacher, "step")
    ada = room.student("Ada", second)
    state(ada, "frame", lambda frame: frame["epoch"] == 1)
    accepted = [result(ada, "submit", **submission("a"))]
    second.kill()
    moved = room.join(first, token=ada.joined["token"])
    state(moved, "frame", lambda frame: frame["epoch"] == 1)
    second.start()
    accepted.append(result(moved, "submit", **submission("b")))
    first.kill()

    assert attempts_of(room, ada, second) == accepted
    ada, teacher = room.join(second, token=ada.joined["token"]), room.join(second, teacher_key=room.key)
    teacher.load({"network": {"hidden": [5]}})
    result(teacher, "present", resume=room.stream)
    state(ada, "setup", lambda setup: setup["layout"]["sizes"] == [2, 5, 1])


def test_redis_can_be_gone_for_a_while(replicas, connect):
    redis, first, second, room = replicas
    submission, _ = room.start_challenge()
    ada = room.student("Ada", second)
    accepted = [result(ada, "submit", **submission("a"))]
    redis.kill()

    detail = refusal(ada, "submit", **submission("b"))
    assert "store of rooms" in detail and str(redis.port) not in detail
    assert first.http.post("/api/rooms", json={}).status_code == 503
    assert first.http.get("/healthz").is_success and connect(second).load({})["epoch"] == 0
    result(room.teacher, "configure", changes={"network.hidden": [6]})
    redis.start()

    state(ada, "setup", lambda setup: setup["layout"]["sizes"] == [2, 6, 1])
    accepted.append(wait_until(lambda: ada.request("submit", **submission("b")).get("result")))
    assert attempts_of(room, ada, first) == accepted
    assert "Traceback" not in first.log + second.log


def test_an_unwritable_data_folder_spares_the_playground_and_is_named(start_server, connect, tmp_path):
    # Permissions do not bind root, but nobody can make a folder inside a file.
    (tmp_path / "blocked").touch()
    server = start_server(data_dir=tmp_path / "blocked" / "data", workers=1)
    reply = server.http.post("/api/rooms", json={})
    assert reply.status_code == 503 and "NEUROPLANE_DATA_DIR" in reply.json()["detail"]
    assert server.http.get("/").is_success and connect(server).load({})["epoch"] == 0
    (tmp_path / "blocked").unlink()
    assert open_room(server, connect).student("Ada").joined["name"] == "Ada"


def test_a_full_disk_confirms_nothing_that_it_did_not_store(start_server, connect):
    server = start_server(workers=1)
    room = open_room(server, connect)
    submission, start = room.start_challenge()
    ada, process = room.student("Ada"), psutil.Process(server.process.pid)
    accepted = result(ada, "submit", **submission("a"))
    unlimited = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (1, unlimited[1]))

    assert "data folder" in refusal(ada, "submit", **submission("b"))
    assert "data folder" in refusal(ada, "hand_in", title="Lab", experiment=start)
    assert attempts_of(room, ada) == [accepted], "what is stored can still be read"
    assert ada.load({})["epoch"] == 0
    process.rlimit(psutil.RLIMIT_FSIZE, unlimited)
    result(ada, "hand_in", title="Lab", experiment=start)
