"""How a run stands at one moment."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from app.arrays import Array
from app.experiment.results import Score
from app.nn.measures import Tally
from app.nn.neighbours import NoiseFloor
from app.nn.usefulness import Usefulness


def score(tally: Tally) -> Score | None:
    return Score(error=tally.error, miss=tally.miss, refused=tally.refused) if tally.rows else None


@dataclass(frozen=True)
class Measurement:
    learn_tally: Tally
    test_tally: Tally
    validation_tally: Tally
    usefulness: Usefulness

    @cached_property
    def learn(self) -> Score | None:
        return score(self.learn_tally)

    @cached_property
    def test(self) -> Score | None:
        return score(self.test_tally)

    @cached_property
    def validation(self) -> Score | None:
        return score(self.validation_tally)

    @property
    def confusion(self) -> dict[Literal["learn", "test"], list[list[int]]]:
        return {"learn": self.learn_tally.confusion.tolist(), "test": self.test_tally.confusion.tolist()}

    @property
    def neurons(self) -> Array:
        """[neurons, 5], as a frame carries them."""
        each = self.usefulness
        return np.array([each.mean, each.volatility, each.colour, each.useless, each.crosses]).T


def falls_short(learn: Tally, floor: NoiseFloor) -> bool:
    """Whether the network does clearly worse on the learn rows than their noise can excuse."""
    return (
        learn.rmse > floor.excused_rmse if learn.miss is None else learn.miss > floor.excused_miss(learn.rows)
    )
