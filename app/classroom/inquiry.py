"""Followers' questions about the presented run, such as its confusion matrix or its landscape.

The run may be on another replica, so it is rebuilt on a worker from what followers have been sent.
"""

import asyncio
import base64
from typing import Any, NamedTuple

import numpy as np
import orjson

from app.errors import InputError
from app.experiment.document import Experiment
from app.experiment.run import Run
from app.live import questions
from app.live.moment import Moment
from app.live.pool import Pool
from app.work import Work

_MOST_KEPT = 16


class Picture(NamedTuple):
    """Messages, as text. `setup` and `frame` are empty when `rows` is all that there is."""

    rows: str
    setup: str
    frame: str


class Inquiry:
    """One question is worked on at a time, and its answer serves everyone who had asked it by then."""

    def __init__(self) -> None:
        self._picture = Picture("", "", "")
        self._version = 0
        self._answers: dict[str, tuple[int, Any]] = {}
        self._turn = asyncio.Lock()

    def show(self, picture: Picture) -> None:
        self._version += picture != self._picture
        self._picture = picture

    async def ask(self, pool: Pool, question: str, params: dict[str, Any]) -> Any:
        if not self._picture.rows:
            raise InputError("The teacher has no run yet")
        key, asked_at = repr((question, params)), self._version
        async with self._turn:
            if key not in self._answers or self._answers[key][0] < asked_at:
                answered = self._version, await pool.call(_answer, self._picture, question, params)
                if len(self._answers) >= _MOST_KEPT:
                    self._answers.clear()
                self._answers[key] = answered
            return self._answers[key][1]


def _answer(picture: Picture, question: str, params: dict[str, Any]) -> Work[Any]:
    experiment = orjson.loads(picture.rows)["experiment"]
    if picture.setup:
        rows = {part: experiment["data"][part] for part in ("learn", "test")}
        experiment = orjson.loads(picture.setup)["experiment"]
        experiment["data"] |= rows
    if picture.frame:
        weights = iter(
            np.frombuffer(base64.b64decode(orjson.loads(picture.frame)["weights"]), "<f4").tolist()
        )
        layers = experiment["network"]["weights"]
        experiment["network"]["weights"] = [
            [[next(weights) for _ in neuron] for neuron in layer] for layer in layers
        ]
    yield
    run = Run(Experiment.model_validate(experiment))
    moment = Moment(run, [], (yield from run.measure()))
    return (yield from questions.answer(question, moment, params)).model_dump(mode="json")
