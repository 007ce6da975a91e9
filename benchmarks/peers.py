"""One training job, as Neuroplane, scikit-learn and ConvNetJS each take it."""

import json
import subprocess
import time
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from app.data.presets import PRESETS

RATE, MOMENTUM = 0.01, 0.9
# Each timing lasts about this long, and the best of three counts.
SECONDS = 0.8


@dataclass(frozen=True)
class Job:
    """The spiral, with tanh neurons, cross-entropy, shuffling and SGD with momentum."""

    rows: int
    hidden: tuple[int, ...]
    batch: int

    def __str__(self) -> str:
        batch = "full batch" if self.batch == self.rows else f"batch {self.batch}"
        return f"[2,{','.join(map(str, self.hidden))},1], {self.rows:,} rows, {batch}"

    def data(self) -> dict[str, Any]:
        sample = PRESETS["spiral"].sample(self.rows, 0, 0, None)
        return {"x": sample.x.tolist(), "y": sample.y.astype(int).tolist()}

    def experiment(self) -> dict[str, Any]:
        training = {"optimizer": "sgd", "learning_rate": RATE, "momentum": MOMENTUM, "loss": "cross_entropy"}
        return {
            "data": {"learn": self.data()},
            "network": {"hidden": self.hidden, "activation": "tanh"},
            "training": {**training, "batch_size": self.batch},
        }


def seconds_per_epoch(train: Callable[[int], object]) -> float:
    """`train` takes a number of epochs. All that it does counts, setting up and reporting too."""

    def timed(epochs: int) -> float:
        start = time.perf_counter()
        train(epochs)
        return time.perf_counter() - start

    epochs = 2
    while (seconds := timed(epochs)) < SECONDS / 4:
        epochs *= 3
    epochs = max(2, round(epochs * SECONDS / seconds))
    return min(timed(epochs) for _ in range(3)) / epochs


def scikit_learn(job: Job) -> float:
    x, y = (np.array(values) for values in job.data().values())

    def fit(epochs: int) -> None:
        settings = {"learning_rate_init": RATE, "momentum": MOMENTUM, "nesterovs_momentum": False, "alpha": 0}
        never_stop = {"max_iter": epochs, "n_iter_no_change": epochs}
        MLPClassifier(job.hidden, "tanh", solver="sgd", batch_size=job.batch, **settings, **never_stop).fit(
            x, y
        )

    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        return seconds_per_epoch(fit)


def convnet(job: Job) -> float:
    settings = {"hidden": job.hidden, "batch": job.batch, "rate": RATE, "momentum": MOMENTUM}
    done = subprocess.run(
        ["node", Path(__file__).with_name("convnet.js")],
        input=json.dumps({**job.data(), **settings, "seconds": SECONDS / 2}),
        capture_output=True,
        text=True,
        check=True,
    )
    return float(done.stdout)
