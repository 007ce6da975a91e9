"""32 seeds in one `POST /api/compare`, against 32 calls of `POST /api/train` and 32 fits of scikit-learn."""

from collections.abc import Callable
from time import perf_counter

from benchmarks.peers import Job, scikit_learn
from benchmarks.table import Row
from tests.support.server import Server

_JOB, _SEEDS, _EPOCHS = Job(250, (8, 8), 10), list(range(32)), 300


def _best_of_three(work: Callable[[], object]) -> float:
    def timed() -> float:
        start = perf_counter()
        work()
        return perf_counter() - start

    return min(timed() for _ in range(3))


def measure() -> list[Row]:
    experiment = _JOB.experiment()
    with Server() as server:

        def post(path: str, **body: object) -> None:
            server.http.post(path, json={"epochs": _EPOCHS, **body}).raise_for_status()

        stacked = _best_of_three(lambda: post("/api/compare", experiment=experiment, vary={"seed": _SEEDS}))
        apart = _best_of_three(
            lambda: [post("/api/train", experiment=experiment | {"seed": seed}) for seed in _SEEDS]
        )
    scikit = scikit_learn(_JOB) * _EPOCHS * len(_SEEDS)
    return [
        Row(
            f"Comparing {len(_SEEDS)} seeds of {_JOB}, {_EPOCHS} epochs",
            f"{stacked:.2f} s: 1/{apart / stacked:.1f} of separate runs, "
            f"1/{scikit / stacked:.0f} of scikit-learn",
            "1/4, 1/40",
            stacked <= min(apart / 4, scikit / 40),
        )
    ]
