"""How a network, or a stack of networks, is to be trained."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from app.arrays import Array, Mask
from app.nn.losses import Loss


@dataclass(frozen=True)
class Recipe:
    # Shared by a whole stack:
    optimizer: str
    loss: Loss
    batch_size: int | None
    shuffle: bool
    population: int
    # Each network's own. The numbers are 0-d arrays for one network, and [networks, 1] for a stack.
    seeds: tuple[int, ...]
    rate: Array
    momentum: Array
    l1: Array
    l2: Array
    free: Mask  # False for a weight that must not move: frozen, or a bias that is switched off.


def stack_recipes(recipes: Sequence[Recipe]) -> Recipe:
    return replace(
        recipes[0],
        seeds=tuple(recipe.seeds[0] for recipe in recipes),
        rate=np.vstack([recipe.rate for recipe in recipes]),
        momentum=np.vstack([recipe.momentum for recipe in recipes]),
        l1=np.vstack([recipe.l1 for recipe in recipes]),
        l2=np.vstack([recipe.l2 for recipe in recipes]),
        free=np.vstack([recipe.free for recipe in recipes]),
    )
