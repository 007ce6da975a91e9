"""When a playing run trains, and when it shows itself."""

import math

from app.protocol.commands import Play

_MOST_FRAMES_PER_SECOND = 60
# The automatic pace grows by a factor of e every 2.5 s, so the first 320 updates take about 9 s.
_AUTO_FIRST_UPDATES_PER_SECOND = 4
_AUTO_GROWTH_SECONDS = 2.5
_AUTO_TOP_EPOCHS_PER_SECOND = 120
_AUTO_TOP_UPDATES_PER_SECOND = 960
# A run that falls further behind than this slows down, and does not race to catch up.
_CATCH_UP_SECONDS = 0.1


class Pace:
    def __init__(self, play: Play, now: float) -> None:
        self.play = play
        self.owed = 1.0  # Updates. The first is due at once.
        self._rate = math.inf
        self._counted_at = now

    @property
    def frame_seconds(self) -> float:
        return 1 / min(self.play.frames_per_second, _MOST_FRAMES_PER_SECOND)

    def change(self, play: Play) -> None:
        self.play, self.owed = play, min(self.owed, 1)

    def rest(self, now: float) -> None:
        """Nothing is owed for a moment."""
        self.owed, self._counted_at = 0, now + _CATCH_UP_SECONDS

    def count(self, now: float, iteration: int, updates_per_epoch: int) -> None:
        """Brings `owed` up to date."""
        self._rate = self._updates_per_second(iteration, max(1, updates_per_epoch))
        if now < self._counted_at:
            return
        most = 1 + self._rate * (self.frame_seconds + _CATCH_UP_SECONDS)
        earned = self._rate * (now - self._counted_at) if most < math.inf else most
        self.owed = min(self.owed + earned, most)
        self._counted_at = now

    @property
    def updates_per_frame(self) -> float:
        return self._rate * self.frame_seconds

    def owes_at(self, updates: int) -> float:
        return self._counted_at + max(0, updates - self.owed) / self._rate

    def frame_after(self, now: float) -> float:
        """On a grid that all runs share, so that their frames leave the worker together."""
        return (now // self.frame_seconds + 1) * self.frame_seconds

    def _updates_per_second(self, iteration: int, updates_per_epoch: int) -> float:
        match self.play.epochs_per_second:
            case None:
                return math.inf
            case "auto":
                top = max(_AUTO_TOP_EPOCHS_PER_SECOND * updates_per_epoch, _AUTO_TOP_UPDATES_PER_SECOND)
                return min(top, _AUTO_FIRST_UPDATES_PER_SECOND + iteration / _AUTO_GROWTH_SECONDS)
            case epochs:
                return epochs * updates_per_epoch
