"""A real Redis, and rooms for tests to act in."""

import shutil
import subprocess
import tempfile
from dataclasses import dataclass
from typing import Any

import redis

from tests.support.server import free_port, program
from tests.support.waiting import wait_until


class RedisServer:
    """It keeps its port and its append-only file over `kill()` and `start()`."""

    def __init__(self):
        self.port, self.folder = free_port(), tempfile.mkdtemp(prefix="neuroplane-redis-")
        self.url = f"redis://127.0.0.1:{self.port}"

    def start(self):
        options = f"--port {self.port} --bind 127.0.0.1 --appendonly yes --appendfsync always".split()
        command = [program("redis-server", "valkey-server"), *options]
        self.process = subprocess.Popen(command, cwd=self.folder, stdout=subprocess.DEVNULL)
        wait_until(self._answers, "Redis to start")
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()
        shutil.rmtree(self.folder)

    def _answers(self):
        try:
            with redis.Redis.from_url(self.url) as client:
                return client.ping()
        except redis.RedisError:
            return False


def result(socket, type, **fields):
    reply = socket.request(type, **fields)
    assert reply["type"] == "answer", reply
    return reply["result"]


def refusal(socket, type, **fields):
    reply = socket.request(type, **fields)
    assert reply["type"] == "error", reply
    return reply["detail"]


def state(socket, type, where=lambda message: True):
    """The latest message of this type if `where` holds for it, or else the next for which it does."""
    latest = next((message for message in reversed(socket.received) if message["type"] == type), None)
    return latest if latest and where(latest) else socket.until(type, where)


@dataclass
class OpenRoom:
    server: Any
    connect: Any
    code: str
    key: str
    teacher: Any = None

    def guest(self, server=None):
        """With a queue of any length, it goes on answering pings while a test attends to others."""
        return self.connect(server or self.server, max_queue=None)

    def join(self, server=None, **credentials):
        socket = self.guest(server)
        socket.joined = result(socket, "join", code=self.code, **credentials)
        return socket

    def student(self, name, server=None, **options):
        socket = self.join(server, name=name, **options)
        socket.id = socket.joined["token"].partition(".")[0]
        return socket

    def roster(self, where=lambda students: True):
        result(self.teacher, "watch_class")
        return state(self.teacher, "roster", lambda roster: where(roster["students"]))["students"]

    def start_challenge(self, experiment=None, **rules):
        """Returns a function that makes a submission with this network, and the starting experiment."""
        title = rules.setdefault("title", "Race")
        result(
            self.teacher, "start_challenge", experiment=experiment or {"data": {"preset": "blobs"}}, **rules
        )
        room = state(self.teacher, "room", lambda room: (room["challenge"] or {}).get("title") == title)
        start = result(self.teacher, "fetch", what="challenge")

        def submission(attempt, **network):
            experiment = {"data": start["data"], "network": network or start["network"]}
            return {"challenge": room["challenge"]["id"], "attempt": attempt, "experiment": experiment}

        return submission, start


def open_room(server, connect, **body):
    opened = server.http.post("/api/rooms", json=body).raise_for_status().json()
    room = OpenRoom(server, connect, opened["code"], opened["teacher_key"])
    room.teacher = room.join(teacher_key=room.key)
    return room
