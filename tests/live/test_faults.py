"""What goes wrong in a classroom, done to real servers."""

import json
import signal
import socket as sockets
from contextlib import suppress

import psutil
import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.waiting import PATIENCE, wait_until

# Its frames are some 25 KB each, which soon fills every buffer on the way.
WIDE = {"data": {"count": 20}, "network": {"hidden": [64, 64]}}


def workers(server):
    children = psutil.Process(server.process.pid).children()
    with suppress(psutil.Error):
        return [child for child in children if "--multiprocessing-fork" in child.cmdline()]
    return []


def metric(server, name):
    lines = server.http.get("/metrics").text.splitlines()
    return sum(float(line.split()[-1]) for line in lines if line.startswith(f"neuroplane_{name}"))


def close_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        while True:
            socket.receive()
    return closed.value.rcvd.code


def stop_reading(server, connect):
    line = sockets.socket()
    line.setsockopt(sockets.SOL_SOCKET, sockets.SO_RCVBUF, 4096)
    line.connect(("127.0.0.1", server.port))
    stalled = connect(server, sock=line, max_queue=1, close_timeout=0.1, ping_interval=None)
    stalled.load(WIDE)
    stalled.send("play", epochs_per_second=60, frames_per_second=60)
    wait_until(lambda: metric(server, "frames_replaced_total") > 20, "the socket to fill")


def test_learners_carry_on_when_their_worker_is_killed(start_server, connect):
    server = start_server(workers=1)
    playing, paused = connect(server), connect(server)
    paused.load({})
    paused.request("points", learn={"add": {"x": [[0.1, 0.1]], "y": [2]}})
    paused.request("step")
    before = paused.request("ask", question="experiment")["result"]
    playing.load({})
    playing.send("play", epochs_per_second=20)
    saved = playing.until("snapshot")["progress"]["epoch"]

    (worker,) = workers(server)
    worker.kill()

    assert playing.until("setup")["experiment"]["progress"]["epoch"] >= saved
    assert playing.until("history")["iteration"][0] == 0
    epoch = playing.until("frame", lambda frame: frame["epoch"] > saved + 5)["epoch"]
    playing.request("configure", changes={"training.stop_epoch": epoch + 500})
    playing.send("play", epochs_per_second=None)
    playing.until("frame", lambda frame: frame["stopped"])
    unbroken = server.http.post("/api/train", json={"epochs": epoch + 500}).json()["experiment"]
    assert playing.until("snapshot")["weights"] == unbroken["network"]["weights"]
    assert paused.request("ask", question="experiment")["result"] == before
    assert len(workers(server)) == metric(server, "workers_lost_total") == 1


def test_sigterm_is_a_clean_stop_and_a_run_resumes_after_the_restart(start_server, connect):
    server = start_server(workers=1)
    learner = connect(server)
    learner.load({})
    learner.request("step")
    held = learner.request("ask", question="experiment")["result"]
    stop_reading(server, connect)
    children = workers(server)

    server.process.send_signal(signal.SIGTERM)

    assert close_code(learner) == 1012
    assert server.process.wait(PATIENCE) == 0
    assert not any(child.is_running() for child in children)
    assert "Traceback" not in server.log
    assert connect(server.start()).load(held)["epoch"] == 1


def test_workers_end_when_the_server_is_killed(start_server):
    server = start_server(workers=1)
    (worker,) = workers(server)
    server.kill()

    def has_ended():
        with suppress(psutil.NoSuchProcess):
            return worker.status() == psutil.STATUS_ZOMBIE
        return True

    assert wait_until(has_ended)


def test_a_client_that_stops_reading_is_let_go_and_nobody_else_notices(start_server, connect):
    server = start_server(workers=1, stall_seconds=3)
    stop_reading(server, connect)
    other = connect(server)
    other.load({})
    assert other.request("step")["type"] == "answer"
    wait_until(lambda: metric(server, "connections ") == metric(server, "runs") == 1, "it to be let go")


def test_a_run_that_nobody_watches_pauses(start_server, connect):
    socket = connect(start_server(workers=1, stall_seconds=1))
    socket.send("ack", frame=0)
    socket.load({})
    socket.send("play", epochs_per_second=10)
    socket.until("snapshot")
    socket.send("ack", frame=2)
    assert not socket.until("frame")["playing"]


def test_a_flood_is_slowed_without_loss_and_then_cut_off(start_server, connect):
    server = start_server(workers=1, max_messages_per_second=20)
    flooder, other = connect(server), connect(server)
    flooder.load({})
    for id in range(1000):
        flooder.send("step", unit="update", id=id)
    assert "limit of 20 messages a second" in flooder.until("error")["detail"]
    other.load({})
    assert other.request("step")["type"] == "answer"
    assert close_code(flooder) == 1008
    answered = [message["id"] for message in flooder.received if message["type"] == "answer"]
    assert answered == list(range(len(answered)))
    assert 40 < len(answered) < 1000


def test_each_limit_is_named(start_server, connect):
    server = start_server(workers=1, max_connections=2, max_large_runs=1, max_bytes=2_000_000)
    first, second, third = (connect(server) for _ in range(3))
    assert "limit of 2 connections" in third.until("error")["detail"]
    assert close_code(third) == 1013

    second.load({})
    second.connection.send(json.dumps({"type": "pause", "padding": "x" * 2_000_000}))
    assert "limit of 2,000,000" in second.until("error")["detail"]

    large = {"data": {"learn": {"x": [[0.123456789012345] * 4] * 15_000, "y": [0, 1] * 7500}}}
    assert first.request("load", experiment=large)["type"] == "answer"
    assert len(workers(server)) == 2
    assert "limit of 1 large runs" in second.request("load", experiment=large)["detail"]
    assert second.request("step")["type"] == "answer"
    second.request("configure", changes={"network.hidden": [200, 200]})
    assert "limit of 1 large runs" in second.request("step")["detail"]
    assert second.request("load", experiment={})["type"] == "answer"

    first.load({})
    first.request("step")  # Small again, it moves back.
    assert first.request("ask", question="timeline")["result"]["epoch"] == [0, 1]
    before = second.request("ask", question="experiment")["result"]
    assert "seed" in second.request("load", experiment=large | {"seed": -1})["detail"]
    assert second.request("ask", question="experiment")["result"] == before


def test_what_a_departed_client_held_is_freed_on_a_quiet_server(start_server, connect):
    server = start_server(workers=1)

    def freed():
        name = 'python_gc_objects_collected_total{generation="2"}'
        return float(server.http.get("/metrics").text.split(name)[1].split()[0])

    visitor = connect(server)
    visitor.load({})
    before = freed()
    visitor.close()
    assert wait_until(lambda: freed() > before, "a full collection")
