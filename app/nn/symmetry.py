"""Keeping identical neurons identical.

Neurons that start out the same get the same gradients for ever. A matrix product, though, rounds some rows
differently from others, and training can blow that last digit up until the neurons part ways.
"""

import numpy as np

from app.arrays import Array, Indices, Mask
from app.nn.shape import Shape


def twin_sources(shape: Shape, state: Array, free: Mask) -> Indices | None:
    """For each weight, the one whose gradient it shares. None unless a network's layers are all twins."""
    if shape.muted or max(shape.sizes[1:-1], default=1) == 1:
        return None
    own = np.arange(shape.weight_count)
    first = own.copy()
    layers = shape.layers(first)
    for hidden in layers[:-1]:
        hidden[:] = hidden[0]
    for above in layers[1:]:
        above[:, 1:] = above[:, 1:2]
    symmetric = (state == state[..., first]).all(axis=(0, -1)) & (free == free[..., first]).all(axis=-1)
    return np.where(symmetric[..., None], first, own) if symmetric.any() else None
