"""A worker's side of `Pool.call` and `Pool.stream`."""

import pickle
import traceback
from collections.abc import Callable
from typing import Any

from pydantic import ValidationError

from app.errors import InputError, explain
from app.live.scheduler import UNTIL_WOKEN, Scheduler, Steps


class Job:
    """Contents travel pickled a second time, so that one that cannot be read spoils no batch."""

    def __init__(self, scheduler: Scheduler, post: Callable[[str, Any], None], call: bytes) -> None:
        self._scheduler, self._post = scheduler, post
        self._task = scheduler.start(self._steps(call))

    def receive(self, _: None) -> None:
        """The caller is ready for the next item."""
        self._scheduler.wake(self._task)

    def close(self) -> None:
        self._scheduler.cancel(self._task)

    def _steps(self, call: bytes) -> Steps:
        try:
            function, args = pickle.loads(call)
            work = function(*args)
            try:
                while True:
                    item = next(work)
                    if item is not None:
                        self._post("item", pickle.dumps(item))
                    yield None if item is None else UNTIL_WOKEN
            except StopIteration as done:
                self._post("result", pickle.dumps(done.value))
        except (InputError, ValidationError) as error:
            self._post("refused", explain(error))
        except Exception:
            self._post("failed", traceback.format_exc())
