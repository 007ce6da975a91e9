"""The arithmetic of challenges and hand-ins. It runs on a worker."""

import secrets

import numpy as np

from app.data.presets import PRESETS
from app.errors import InputError, check_limit
from app.experiment.data import Data, Rows
from app.experiment.document import Experiment, Progress
from app.experiment.results import Score
from app.experiment.run import Run
from app.protocol.room_updates import Challenge
from app.work import Work

SECRET_ROWS = 1000
_LEAST_ROWS = 10


def prepare(given: Experiment, neurons: int, derived: bool) -> Work[tuple[Experiment, Rows]]:
    """Returns what students start from, and the test rows that they never see.

    Shapes are drawn again from a secret seed. Any other data gives up a secretly chosen third of its rows.
    """
    data, seed = Run(given).experiment.data, secrets.randbits(52)
    yield
    if data.preset in PRESETS and PRESETS[data.preset].sized and _is_untouched(data):
        drawn = Data(preset=data.preset, noise=data.noise, count=SECRET_ROWS, test_share=0, seed=seed)
        secret = Run(Experiment(data=drawn)).experiment.data.learn or Rows()
    else:
        data, secret = _hold_out(data, seed)
    yield
    hidden = given.network.hidden
    if sum(hidden) > neurons:
        hidden = [neurons] if neurons else []
    network = given.network.model_copy(
        update={
            "hidden": hidden,
            "activation": next(iter(given.network.activations), "sigmoid"),
            "derived": given.network.derived if derived else [],
            **{"muted": [], "frozen": [], "weights": None, "start_weights": None},
        }
    )
    update = {
        "data": data.model_copy(update={"preset": None, "test": None}),
        "network": network,
        "progress": Progress(),
    }
    return Run(given.model_copy(update=update)).experiment, secret


def score(challenge: Challenge, start: Experiment, secret: Rows, submitted: Experiment) -> Work[float]:
    """Of the submission only the network counts, with the scaling that its weights are over."""
    network = submitted.network
    if network.weights is None:
        raise InputError("network.weights: a submission needs its weights")
    check_limit("network.hidden", sum(network.hidden), challenge.neurons, "hidden neurons")
    if network.derived and not challenge.derived:
        raise InputError("network.derived: this challenge does not allow derived inputs")
    if submitted.data.learn != start.data.learn:
        raise InputError("data.learn: these are not the challenge's points. Open the challenge again")
    data = (
        start.data.model_dump() | {"test": secret} | submitted.data.model_dump(include={"scale", "scaling"})
    )
    run = Run(Experiment(data=Data.model_validate(data), network=network))
    if challenge.task == "classification":
        test = (yield from run.measure()).test
        assert test is not None and test.miss is not None
        return test.miss
    # In the target's own units, which no choice of scaling can shrink.
    predicted = yield from run.predict(np.array(secret.x))
    error = float(np.sqrt(np.mean((predicted[:, 0] - secret.y) ** 2)))
    if not np.isfinite(error):
        raise InputError("network.weights: the outputs are too large to score")
    return error


def measure(experiment: Experiment) -> Work[tuple[Score | None, Score | None]]:
    measurement = yield from Run(experiment).measure()
    return measurement.learn, measurement.test


def _is_untouched(data: Data) -> bool:
    """Whether the rows are still those that the preset draws."""
    recipe = data.model_dump(include={"preset", "count", "noise", "test_share", "seed"})
    return Run(Experiment(data=Data(**recipe))).experiment.data.learn == data.learn


def _hold_out(data: Data, seed: int) -> tuple[Data, Rows]:
    parts = [rows for rows in (data.learn, data.test) if rows]
    x, y = [row for rows in parts for row in rows.x], [value for rows in parts for value in rows.y]
    if len(y) < _LEAST_ROWS:
        raise InputError(f"data: a challenge needs at least {_LEAST_ROWS} points, and this has {len(y)}")
    order = np.random.default_rng(seed).permutation(len(y))
    secret, learn = (
        Rows(x=[x[i] for i in part], y=[y[i] for i in part]) for part in np.split(order, [len(y) // 3])
    )
    # Scaling and plot ranges are fitted anew, as the old ones may tell of the secret rows.
    return data.model_copy(update={"learn": learn, "test": None, "scaling": None, "bounds": None}), secret
