"""Functions for workers to run. They need a module that can be imported by name."""

import os
import time
from pathlib import Path

from app.errors import InputError


def add(first, second):
    yield
    return first + second


def process_id(_payload=None):
    yield
    return os.getpid()


def fail(error):
    yield
    raise error


def count(limit):
    for number in range(limit):
        yield
        yield number


def endless(folder):
    (Path(folder) / "started").touch()
    try:
        while True:
            time.sleep(0.001)
            yield
    finally:
        (Path(folder) / "stopped").touch()


def die_once(folder):
    yield
    if not (mark := Path(folder) / "died").exists():
        mark.touch()
        os._exit(1)
    return "done"


def hoard(megabytes):
    held = [b"x" * 2**20 + bytes([index % 256]) for index in range(megabytes)]
    time.sleep(30)
    return len(held)


def refuse():
    raise InputError("file: not a table")
