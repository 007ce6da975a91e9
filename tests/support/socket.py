"""A small blocking client for `/ws`."""

import base64
import itertools
import json
import time

import numpy as np
from websockets.sync.client import connect

from tests.support.waiting import PATIENCE


def unpack(packed):
    """A frame's base64 float32 array."""
    return np.frombuffer(base64.b64decode(packed), "<f4")


def _refuse_constant(name):
    raise AssertionError(f"the server sent {name}, which is not JSON")


class Socket:
    """`received` lists every message read so far. Further options, such as `origin`, go to `connect`."""

    def __init__(self, url, **options):
        opening = connect(url, max_size=None, open_timeout=PATIENCE, proxy=None, **options)
        self.connection = opening.__enter__()
        self.received = []
        self._ids = itertools.count(1)

    def send(self, type, **fields):
        self.connection.send(json.dumps({"type": type, **fields}))

    def receive(self, timeout=PATIENCE):
        message = json.loads(self.connection.recv(timeout), parse_constant=_refuse_constant)
        self.received.append(message)
        return message

    def until(self, type, where=lambda message: True, timeout=PATIENCE):
        """The next message of this type for which `where` holds. An error on the way fails the test."""
        deadline = time.monotonic() + timeout
        while (left := deadline - time.monotonic()) > 0:
            message = self.receive(left)
            if message["type"] == type and where(message):
                return message
            assert message["type"] != "error", message
        raise TimeoutError(f"waited {timeout} s for a {type}")

    def request(self, type, **fields):
        """Sends a message with an `id`, and returns its `answer` or `error`."""
        id = next(self._ids)
        self.send(type, id=id, **fields)
        deadline = time.monotonic() + PATIENCE
        while (left := deadline - time.monotonic()) > 0:
            message = self.receive(left)
            if message["type"] in ("answer", "error") and message.get("id") == id:
                return message
        raise TimeoutError(f"waited {PATIENCE} s for the reply to {type}")

    def load(self, experiment):
        """Returns the first frame."""
        self.send("load", experiment=experiment)
        revision = self.until("setup")["revision"]
        return self.until("frame", lambda frame: frame["revision"] == revision)

    def close(self):
        self.connection.close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()
