"""Array types and helpers, and the random streams that make every run repeatable."""

import base64
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]

_LARGEST_FLOAT32 = float(np.finfo(np.float32).max)


class Stream(IntEnum):
    """Each use of chance has its own stream, so that one never shifts another. The numbers are stored facts:
    changing one changes what saved seeds mean."""

    POINTS = 1
    SPLIT = 2
    VALIDATION = 3
    START = 4
    SHUFFLE = 5
    EVOLUTION = 6
    SURGERY = 7
    SEARCH = 8


def random_stream(seed: int, stream: Stream, *counters: int) -> np.random.Generator:
    """A generator that follows from the seed and the run's counters alone, so none has to be saved."""
    return np.random.default_rng([stream, seed, *counters])


def spread_sample(rows: int, most: int) -> Indices:
    """Up to `most` row numbers, evenly spaced."""
    return np.linspace(0, rows, min(rows, most), endpoint=False).astype(np.intp)


def pack_floats(values: NDArray[np.floating]) -> str:
    """Base64 of float32: plenty for drawing, and a quarter of the size of JSON numbers."""
    within = np.maximum(np.minimum(values, _LARGEST_FLOAT32), -_LARGEST_FLOAT32)  # `np.clip` is slower.
    return base64.b64encode(within.astype("<f4").tobytes()).decode()
