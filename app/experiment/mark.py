"""A moment of a run, small enough to keep hundreds of."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from app.arrays import Array
from app.experiment.document import Progress
from app.experiment.network import Network
from app.nn.shape import Shape


@dataclass(frozen=True)
class Mark:
    seed: int
    network: Network  # Without the weights,
    progress: Progress  # and without the optimiser's memory: both are in `state`.
    memory_names: tuple[str, ...]
    state: Array
    shape: Shape
    epoch_position: float

    @property
    def weights(self) -> Array:
        return np.asarray(self.state[0])

    @property
    def iteration(self) -> int:
        return self.progress.iteration

    @property
    def nbytes(self) -> int:
        return self.state.nbytes

    def fields(self) -> dict[str, Any]:
        """The experiment's `seed`, `network` and `progress` at this moment."""
        memory = dict(zip(self.memory_names, self.state[1:].tolist(), strict=True))
        return {
            "seed": self.seed,
            "network": self.network.model_copy(update={"weights": self.shape.nested(self.weights)}),
            "progress": self.progress.model_copy(update={"optimizer_memory": memory}),
        }
