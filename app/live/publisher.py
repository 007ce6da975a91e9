"""Puts a run into messages: setups, history, frames and snapshots."""

from collections.abc import Callable
from time import perf_counter
from typing import Any

import orjson

from app.arrays import pack_floats
from app.experiment.data import Rows
from app.experiment.results import Score
from app.experiment.run import Run
from app.live.recording import Recording
from app.protocol.updates import Frame, Setup, Snapshot
from app.work import Work

_HISTORY_SECONDS = 0.15
_SKETCH_SECONDS = 0.25
_CELLS_PER_TURN = 20_000
_ROWS = {"data": {"learn", "test"}}
_PROGRESS: dict[str, Any] = {"progress": True, "network": {"weights"}}


class Publisher:
    def __init__(self, post: Callable[[str, Any], None]) -> None:
        self.revision = 0
        self.seen: int | None = None
        self.client_has_rows = False
        self._post = post
        self._announced: Run | None = None
        self._history_due = 0.0
        self._frame: dict[str, Any] = {}
        self._sketch_until = 0.0

    def assume_announced(self, run: Run) -> None:
        self._announced, self.client_has_rows = run, True

    def start_over(self) -> None:
        self._announced, self.client_has_rows, self._sketch_until = None, False, 0

    def setup(self, run: Run) -> Work[bool]:
        """Sends one, and says so, if more than the weights and the progress has changed."""
        old, self._announced = self._announced, run
        if old and self.client_has_rows and (old is run or _is_same_setup(old, run)):
            return False
        self.revision += 1
        experiment = run.snapshot()
        setup = Setup(
            revision=self.revision, seen=self.seen, experiment=experiment, keeps_rows=True, layout=run.layout
        )
        data = setup.model_dump(exclude={"experiment": _ROWS})
        without_rows = orjson.dumps(data).decode() if self.client_has_rows else None
        data["keeps_rows"] = False
        data["experiment"]["data"]["learn"] = yield from _rows_json(experiment.data.learn)
        data["experiment"]["data"]["test"] = yield from _rows_json(experiment.data.test)
        self._post("setup", (orjson.dumps(data).decode(), without_rows))
        self.client_has_rows = True
        return True

    def frame(self, recording: Recording, knear: Score | None, playing: bool, for_order: bool) -> Work[None]:
        run = recording.run
        measurement = yield from recording.measure()
        advice = yield from recording.doctor.examine(run, measurement, recording.stopped)
        if (now := perf_counter()) >= self._history_due or for_order or not playing:
            self.history(recording)
            self._history_due = now + _HISTORY_SECONDS
        frame = Frame(
            number=0,
            revision=self.revision,
            seen=self.seen,
            playing=playing,
            stopped=recording.stopped,
            learn=measurement.learn,
            test=measurement.test,
            validation=measurement.validation,
            knear=knear,
            neurons=pack_floats(measurement.neurons),
            advice=advice,
            **_position(run),
        )
        self._frame = frame.model_dump(exclude={"number"})  # Each connection numbers its own.
        self._sketch_until = now + _SKETCH_SECONDS if playing else 0
        self._post("frame", orjson.dumps(self._frame).decode())

    def sketch(self, run: Run) -> bool:
        """Sends a frame with new weights and the last scores, if those are recent. It costs far less."""
        if run is not self._announced or perf_counter() >= self._sketch_until:
            return False
        self._post("frame", orjson.dumps(self._frame | _position(run)).decode())
        return True

    def history(self, recording: Recording) -> None:
        if news := recording.history.take_news():
            self._post("history", news.model_dump_json())

    def snapshot(self, run: Run, kind: str) -> None:
        experiment = run.snapshot()
        weights = experiment.network.weights or []
        snapshot = Snapshot.model_construct(
            revision=self.revision, weights=weights, progress=experiment.progress
        )
        self._post(kind, snapshot.model_dump_json())


def _position(run: Run) -> dict[str, Any]:
    swarm = run.swarm()
    return {
        "epoch": run.epoch,
        "iteration": run.iteration,
        "weights": pack_floats(run.weights),
        "swarm": None if swarm is None else pack_floats(swarm),
    }


def _is_same_setup(old: Run, new: Run) -> bool:
    if old.dataset is not new.dataset:
        return False
    before, after = (run.experiment.model_dump(exclude=_ROWS | _PROGRESS) for run in (old, new))
    return before == after


def _rows_json(rows: Rows | None) -> Work[dict[str, Any] | None]:
    if rows is None:
        return None
    count = max(1, _CELLS_PER_TURN // len(rows.x[0])) if rows.x else 1
    parts = []
    for start in range(0, len(rows.x), count):
        parts.append(orjson.dumps(rows.x[start : start + count])[1:-1])
        yield
    return {"x": orjson.Fragment(b"[" + b",".join(parts) + b"]"), "y": rows.y}
