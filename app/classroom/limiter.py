"""How often one address may do something."""

import time
from collections import OrderedDict
from collections.abc import Callable, Hashable

_MOST_REMEMBERED = 20_000


class Limiter:
    """Allows `burst` at once for each key, and wins all of them back over `seconds`."""

    def __init__(self, burst: int, seconds: float, clock: Callable[[], float] = time.monotonic) -> None:
        self._cost, self._slack, self._clock = seconds / burst, seconds * (1 - 0.5 / burst), clock
        self._rested_at: OrderedDict[Hashable, float] = OrderedDict()

    def allows(self, key: Hashable) -> bool:
        return self._rested_at.get(key, 0) - self._clock() < self._slack

    def spend(self, key: Hashable) -> None:
        self._rested_at[key] = max(self._rested_at.pop(key, 0), self._clock()) + self._cost
        if len(self._rested_at) > _MOST_REMEMBERED:
            self._rested_at.popitem(last=False)
