"""Sound requests with a value or two changed. Unlike wholly generated ones, they get past validation."""

import copy
import json
import os
import random
from functools import reduce
from operator import getitem

import pytest

from app.exchange.formats import MEDIA_TYPES

TRIES = int(os.environ.get("DAMAGED_REQUESTS", 60))
ODD_NUMBERS = [0, 1, 2, 3, -1, 0.5, 1e-320, 1e-9, 99, 1e15, -1e15, 1e308, -1e308, 2**53 - 1, 2**70]
ODD_VALUES = [None, True, False, "", "relu", "genetic", "regression", "\0é😀", [], {}, [0], [[0, 0]], [[]]]
STARTS = [
    {"data": {"preset": "three_classes", "count": 12}, "network": {"hidden": [2]}},
    {"data": {"preset": "sine", "count": 12}, "network": {"hidden": [2, 2]}, "training": {"revive": True}},
    {"data": {"preset": "xor", "count": 20}, "training": {"optimizer": "sgd", "early_stopping": True}},
]


def contest(**more):
    return lambda experiment: {"experiment": experiment, "epochs": 2, "goal": 0.1, **more}


BODIES = {
    "/api/train": lambda experiment: {"experiment": experiment, "epochs": 2, "until": {"learn_error": 0}},
    "/api/trace": lambda experiment: {"experiment": experiment, "example": 1},
    "/api/compare": contest(vary={"seed": [0, 1], "training.l2": [0.1], "network.hidden": [[2]]}),
    "/api/compare/stream": contest(vary={"training.learning_rate": [0.1, 1]}),
    "/api/search": contest(max_layers=1, max_neurons=2, restarts=2, validation_share=0.3),
    "/api/open": lambda experiment: experiment,
    "/api/links": lambda experiment: experiment,
    # ONNX is written in a process of its own, which is too slow to start this often.
    **{
        f"/api/export/{name}?epochs=2": lambda experiment: experiment
        for name in MEDIA_TYPES
        if name != "onnx"
    },
}


@pytest.fixture(scope="module")
def experiments(hurried_server):
    replies = [
        hurried_server.http.post("/api/train", json={"experiment": each, "epochs": 3}) for each in STARTS
    ]
    return [reply.json()["experiment"] for reply in replies]


def damage(document, chance):
    """Goes down a random path, and changes what is at its end."""
    path, value = [], document
    while isinstance(value, dict | list) and value and (not path or chance.random() < 0.93):
        keys = list(value) if isinstance(value, dict) else range(len(value))
        sizes = [len(json.dumps(value[key])) ** 0.5 for key in keys]
        path.append(chance.choices(keys, sizes)[0])
        value = value[path[-1]]
    if isinstance(value, bool):
        other = not value
    elif isinstance(value, list) and value:
        other = chance.choice([value[1:], value + value[:1], [], None])
    else:
        other = chance.choice(ODD_NUMBERS if isinstance(value, int | float) else ODD_NUMBERS + ODD_VALUES)
    reduce(getitem, path[:-1], document)[path[-1]] = copy.deepcopy(other)
    return path, other


@pytest.mark.parametrize("path", BODIES)
def test_a_damaged_request_is_done_or_refused(hurried_server, experiments, path):
    chance, statuses, logged = random.Random(path), set(), len(hurried_server.log)
    for _ in range(TRIES):
        body = copy.deepcopy(BODIES[path](chance.choice(experiments)))
        changes = [damage(body, chance) for _ in range(chance.randint(1, 2))]
        reply = hurried_server.http.post(path, json=body)
        statuses.add(reply.status_code)
        assert reply.status_code in (200, 422), (changes, hurried_server.log[-1500:])
        assert not hurried_server.log[logged:], changes
        if reply.headers["content-type"] == "application/json":
            json.dumps(reply.json(), allow_nan=False)
    assert statuses == {200, 422}
