"""Which hidden layers a search tries next."""

from collections.abc import Iterator
from itertools import product

import numpy as np

from app.comparison.requests import SearchRequest

Hidden = tuple[int, ...]

# Evolution begins with this many shapes, and then changes one of the best few.
_FOUNDERS, _PARENTS = 5, 4
_MUTATION_TRIES = 30


def shapes_to_try(
    request: SearchRequest, ranking: list[Hidden], random: np.random.Generator
) -> Iterator[Hidden]:
    """`ranking` holds the shapes tried so far, the best first. The caller keeps it up to date."""
    if request.strategy == "grid":
        widths = range(1, request.max_neurons + 1)
        every = [shape for depth in range(request.max_layers + 1) for shape in product(widths, repeat=depth)]
        yield from sorted(every, key=lambda shape: (sum(shape), len(shape)))
        return
    while len(ranking) < min(request.budget, request.shape_count):
        evolving = request.strategy == "evolution" and len(ranking) >= _FOUNDERS
        tries = 0
        while (
            shape := _propose(request, ranking if evolving and tries < _MUTATION_TRIES else [], random)
        ) in ranking:
            tries += 1
        yield shape


def _propose(request: SearchRequest, ranking: list[Hidden], random: np.random.Generator) -> Hidden:
    """A small change to one of the best shapes, or without any, a random shape."""
    if not ranking:
        # Each depth is equally likely. Among all shapes, nearly every one would be of the greatest depth.
        depth = random.integers(request.max_layers + 1)
        return tuple(random.integers(1, request.max_neurons + 1, depth).tolist())
    shape = list(ranking[random.integers(_PARENTS, size=2).min()])
    at, change = int(random.integers(len(shape) + 1)), random.random()
    if at == len(shape):
        shape.insert(int(random.integers(len(shape) + 1)), int(random.integers(1, request.max_neurons + 1)))
    elif change < 0.25:
        del shape[at]
    else:
        step = int(random.integers(1, max(1, shape[at] // 2) + 1))
        shape[at] += step if change < 0.55 else -step
    return tuple(min(neurons, request.max_neurons) for neurons in shape if neurons > 0)[: request.max_layers]
