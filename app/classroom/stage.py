"""The followers' end of a presentation. It is decoded once for each replica, however many follow."""

from dataclasses import dataclass, field

import orjson

from app.classroom.inquiry import Inquiry, Picture
from app.classroom.presenter import topic
from app.classroom.stores.base import Topics
from app.protocol.updates import History


@dataclass
class Cursor:
    """What one follower has been sent."""

    texts: dict[str, str] = field(default_factory=dict)
    history: str = ""


class Stage:
    def __init__(self, stream: str) -> None:
        self.stream = stream
        self._texts = dict.fromkeys(("rows", "setup", "frame", "pointer", "history"), "")
        self._revisions: dict[str, int | None] = {}
        self._history_since: dict[str, str] = {}
        self.inquiry = Inquiry()

    def update(self, live: Topics) -> bool:
        """Whether anything changed."""
        changed = False
        for part, old in self._texts.items():
            if (text := live.get(topic(self.stream, part), "")) == old:
                continue
            changed, self._texts[part] = True, text
            if part == "history":
                self._history_since = {}
            elif part != "pointer":
                self._revisions[part] = orjson.loads(text)["revision"] if text else None
        if changed and self._texts["rows"]:
            self.inquiry.show(Picture(self._texts["rows"], self._texts["setup"], self._frame))
        return changed

    @property
    def _frame(self) -> str:
        """Empty while the newest frame is of an earlier setup."""
        setup = "setup" if self._texts["setup"] else "rows"
        return self._texts["frame"] if self._revisions.get("frame") == self._revisions[setup] else ""

    def news(self, cursor: Cursor) -> tuple[list[str], str | None]:
        """The messages that bring a follower up to date, and the frame that goes after them."""
        texts, sent = self._texts, cursor.texts
        if not texts["rows"]:
            return [], None
        messages = []
        if sent.get("rows") != texts["rows"]:
            sent.clear()
        for part in ("rows", "setup", "pointer"):
            if texts[part] and sent.get(part) != texts[part]:
                sent[part] = texts[part]
                messages.append(texts[part])
        if texts["history"] and cursor.history != texts["history"]:
            if cursor.history not in self._history_since:
                self._history_since[cursor.history] = _history_change(cursor.history, texts["history"])
            messages.append(self._history_since[cursor.history])
            cursor.history = texts["history"]
        if not self._frame or sent.get("frame") == texts["frame"]:
            return messages, None
        sent["frame"] = texts["frame"]
        return messages, texts["frame"]


def _history_change(old_text: str, new_text: str) -> str:
    """The message that turns the curves that a follower has into the presenter's."""
    had = {tuple(point) for point in orjson.loads(old_text)[0]} if old_text else set()
    points, shakes = orjson.loads(new_text)
    shared = next((index for index, point in enumerate(points) if tuple(point) not in had), len(points))
    iteration, epoch, learn, test = ([point[column] for point in points[shared:]] for column in range(4))
    return History(
        from_iteration=points[shared - 1][0] + 1 if shared else 0,
        iteration=iteration,
        epoch=epoch,
        learn=learn,
        test=test,
        shakes=shakes,
    ).model_dump_json()
