"""The nearest-neighbour baseline: what can be had from the data with no network at all."""

from dataclasses import dataclass
from math import sqrt

import numpy as np
from scipy.special import logit

from app.arrays import Array, Indices, spread_sample
from app.nn.activations import class_targets
from app.nn.measures import Judge, Tally
from app.work import Work

NEIGHBOURS = 10
# Distances worked out between two yields. Up to this many, comparing with every row is the quickest way too.
_DISTANCES_PER_SLICE = 200_000
# In more dimensions a tree visits nearly every row anyway, and is slower than a matrix product.
_TREE_DIMENSIONS, _TREE_QUERIES = 6, 128
# With fewer rows, a row's neighbours say little about it.
_FEWEST_FOR_NOISE, _MOST_FOR_NOISE = 30, 500


@dataclass(frozen=True)
class NoiseFloor:
    """About the best that can be done on the learn rows without learning them by heart."""

    miss: float = 0.0
    rmse: float = 0.0  # Of a scaled regression target.

    def excused_miss(self, rows: int) -> float:
        """The floor, and two standard errors for being judged on so few rows."""
        return self.miss + 2 * sqrt(self.miss * (1 - self.miss) / rows)

    @property
    def excused_rmse(self) -> float:
        return 1.25 * self.rmse + 0.02


def nearest(known: Array, queries: Array, count: int) -> Work[Indices]:
    """[queries, count]: row numbers in `known`, the nearest first."""
    count = min(count, len(known))
    found = np.empty((len(queries), count), dtype=np.intp)
    if known.shape[1] <= _TREE_DIMENSIONS and len(known) * len(queries) > _DISTANCES_PER_SLICE:
        from scipy.spatial import cKDTree  # Slow to import, and small data does without it.

        tree = cKDTree(known, balanced_tree=False)
        for begin in range(0, len(queries), _TREE_QUERIES):
            chunk = np.s_[begin : begin + _TREE_QUERIES]
            found[chunk] = tree.query(queries[chunk], k=list(range(1, count + 1)))[1]
            yield
        return found

    centre = known.mean(axis=0)  # About the centre, squares lose fewer digits.
    known, queries = known - centre, queries - centre
    half_squares, step = np.vecdot(known, known) / 2, max(8, _DISTANCES_PER_SLICE // len(known))
    for begin in range(0, len(queries), step):
        # |q - k|²/2 less |q|²/2, which is the same for every k.
        distances = half_squares - queries[begin : begin + step] @ known.T
        close = np.argpartition(distances, count - 1, axis=1)[:, :count]
        order = np.take_along_axis(distances, close, axis=1).argsort(axis=1)
        found[begin : begin + step] = np.take_along_axis(close, order, axis=1)
        yield
    return found


def vote(labels: Array, classes: int) -> tuple[Array, Indices]:
    """From [queries, neighbours] of labels: each class's share, [classes, queries], and the winners."""
    votes = labels.astype(np.intp)
    shares = np.array([(votes == label).mean(axis=1) for label in range(classes)])
    queries = np.arange(len(votes))
    # Among tied classes argmax takes the first neighbour, which is the nearest.
    return shares, votes[queries, shares[votes, queries[:, None]].argmax(axis=1)]


def judge_neighbours(judge: Judge, neighbour_y: Array, targets: Array) -> Tally:
    """Score the neighbours' answers as if a network had given them."""
    output, given = judge.loss.output, None
    if judge.classes:
        shares, given = vote(neighbour_y, judge.classes)
        no, yes = class_targets(output)
        outputs = no + (yes - no) * (shares if judge.classes > 2 else shares[1:])
    else:
        outputs = neighbour_y.mean(axis=1)[None]
    tally = Tally(judge)
    tally.add(_sums_for(outputs, output), outputs, targets, given)
    return tally


def noise_floor(x: Array, y: Array, classes: int) -> Work[NoiseFloor]:
    """Predict learn rows from the other learn rows, with whichever number of neighbours does best."""
    if len(x) < _FEWEST_FOR_NOISE:
        return NoiseFloor()
    rows = spread_sample(len(x), _MOST_FOR_NOISE)
    found = yield from nearest(x, x[rows], 1 + 2 * NEIGHBOURS)
    # A row finds itself, though not always first if it has duplicates.
    others = np.take_along_axis(found, np.argsort(found == rows[:, None], axis=1, kind="stable"), axis=1)
    answers = [y[others[:, :count]] for count in (1, 5, 2 * NEIGHBOURS)]
    if classes:
        return NoiseFloor(miss=min(float((vote(near, classes)[1] != y[rows]).mean()) for near in answers))
    return NoiseFloor(rmse=min(float(np.mean((near.mean(axis=1) - y[rows]) ** 2)) ** 0.5 for near in answers))


def _sums_for(outputs: Array, output: str) -> Array:
    """The sums that would give these outputs. A unanimous vote counts as 99 to 1, not as certain."""
    no, yes = class_targets(output)
    shares = np.clip((outputs - no) / (yes - no), 0.01, 0.99)
    if output == "softmax":
        return np.log(shares)
    return outputs if output == "linear" else logit(shares) / (yes - no)
