"""Cutting rows into a part to learn from and a part to check with."""

import numpy as np
from numpy.typing import ArrayLike

from app.arrays import Indices, Stream, random_stream


def split_rows(
    y: ArrayLike, test_share: float, seed: int, stratify: bool, stream: Stream = Stream.SPLIT
) -> tuple[Indices, Indices]:
    """Row numbers for learning and for testing, each in random order.

    With `stratify`, every class is cut in the same proportion and keeps at least one learn row.
    """
    labels = np.asarray(y)
    order = random_stream(seed, stream).permutation(len(labels))
    groups = labels[order] if stratify else np.zeros(len(labels))
    held = np.zeros(len(labels), dtype=bool)
    seen = 0
    for group in np.unique(groups):
        members = np.flatnonzero(groups == group)
        seen += len(members)
        # Rounding the running total, not each class, keeps the overall share exact.
        count = min(int(seen * test_share + 0.5) - int(held.sum()), len(members) - 1)
        held[members[:count]] = True
    return order[~held], order[held]
