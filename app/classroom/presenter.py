"""The teacher's end of a presentation: one run's messages become live topics."""

import time
from typing import Any

import orjson

from app.classroom.publisher import Publisher
from app.classroom.records import Room
from app.protocol.room import Pointer
from app.protocol.room_updates import PointerMoved

PARTS = ("rows", "setup", "history", "frame", "pointer", "beat")
BEAT_SECONDS = 4
_FRAMES_PER_SECOND = 24
_MOST_POINTS, _MOST_SHAKES = 160, 30


def topic(stream: str, part: str) -> str:
    """Each presentation has topics of its own, so a presenter who has been replaced reaches nobody."""
    return f"stage/{stream}/{part}"


class Presenter:
    def __init__(self, room: Room, stream: str) -> None:
        self.stream = stream
        self._publisher = Publisher(room, 1 / _FRAMES_PER_SECOND)
        self._rows: object = None
        self._curves = Curves()
        self._history_changed = False
        self._beat_due = 0.0
        self.tick()

    def tap(self, kind: str, text: str) -> None:
        if kind == "frame":
            self._set("frame", text)
        elif kind == "setup":
            self._take_setup(text)
        elif kind == "history":
            self._curves.extend(orjson.loads(text))
            self._history_changed = True

    def point(self, pointer: Pointer) -> None:
        self._set("pointer", PointerMoved(pointer=pointer).model_dump_json())

    def tick(self) -> None:
        """Call a few times a second."""
        now = time.time()
        if now >= self._beat_due:
            self._beat_due = now + BEAT_SECONDS
            self._set("beat", str(now))
        if self._history_changed:
            self._history_changed = False
            self._set("history", self._curves.text())

    def stop(self) -> None:
        self._publisher.stop()

    def _set(self, part: str, text: str) -> None:
        self._publisher.set(topic(self.stream, part), text)

    def _take_setup(self, text: str) -> None:
        """Rows are most of a setup and seldom change, so they travel only when they do."""
        setup = orjson.loads(text)
        data = setup["experiment"]["data"]
        rows = data["learn"], data["test"]
        if rows == self._rows:
            data["learn"] = data["test"] = None
            self._set("setup", orjson.dumps(setup | {"keeps_rows": True}).decode())
        else:
            self._rows = rows
            self._set("rows", text)
            self._set("setup", "")


class Curves:
    """The error curves, thinned to what a slow link can carry."""

    def __init__(self) -> None:
        self._points: list[tuple[int, float, float | None, float | None]] = []
        self._shakes: list[float] = []

    def extend(self, history: dict[str, Any]) -> None:
        points = [point for point in self._points if point[0] < history["from_iteration"]]
        self._shakes = [round(epoch, 3) for epoch in history["shakes"][-_MOST_SHAKES:]]
        for point in zip(
            history["iteration"], history["epoch"], history["learn"], history["test"], strict=True
        ):
            # Points a fixed ratio apart suit a logarithmic time axis. The newest is always kept.
            if len(points) > 1 and point[0] < points[-2][0] * 1.03:
                points.pop()
            points.append((point[0], round(point[1], 3), _rounded(point[2]), _rounded(point[3])))
        while len(points) > _MOST_POINTS:
            del points[1 : _MOST_POINTS // 2 : 2]
        self._points = points

    def text(self) -> str:
        return orjson.dumps([self._points, self._shakes]).decode()


def _rounded(error: float | None) -> float | None:
    return None if error is None else float(f"{error:.4g}")
