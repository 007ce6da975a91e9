"""Epochs a second through `POST /api/train`, beside scikit-learn and ConvNetJS on the same rows.

Our time is the whole HTTP call: sending the rows, training, the report and reading it. The peers run in
their own process with no transport. Each side is timed three times, and its best counts.
"""

from benchmarks.peers import Job, convnet, scikit_learn, seconds_per_epoch
from benchmarks.table import Row
from tests.support.server import Server

_SMALL, _DEEP, _WIDE = (8, 8), (8,) * 6, (32, 32)
# The speed to reach, as a multiple of scikit-learn's and of ConvNetJS's.
_TARGETS = {
    Job(250, _SMALL, 1): (9, None),
    Job(250, _SMALL, 10): (9, None),
    Job(250, _SMALL, 32): (9, 3),
    Job(250, _SMALL, 250): (5, 3),
    Job(250, _DEEP, 1): (7, None),
    Job(250, _DEEP, 10): (7, None),
    Job(250, _DEEP, 32): (7, None),
    Job(250, _DEEP, 250): (4, None),
    Job(2500, _WIDE, 32): (5, None),
    Job(2500, _WIDE, 2500): (1.3, None),
}


def _neuroplane(server: Server, job: Job) -> float:
    experiment = job.experiment()

    def train(epochs: int) -> None:
        report = server.http.post("/api/train", json={"experiment": experiment, "epochs": epochs}).json()
        assert report["epoch"] == epochs, report["stopped"]

    return seconds_per_epoch(train)


def measure() -> list[Row]:
    rows = []
    with Server() as server:
        for job, (over_scikit, over_convnet) in _TARGETS.items():
            ours = _neuroplane(server, job)
            scikit, javascript = scikit_learn(job) / ours, convnet(job) / ours
            rows.append(
                Row(
                    f"Training {job}",
                    f"{1 / ours:,.0f} epochs/s: {scikit:.1f}x scikit-learn, {javascript:.1f}x ConvNetJS",
                    f"{over_scikit}x" + (f", {over_convnet}x" if over_convnet else ""),
                    scikit >= over_scikit and javascript >= (over_convnet or 0),
                )
            )
    return rows
