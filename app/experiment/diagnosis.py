"""Telling what ails a run. A wrong rate is never guessed: a copy of the run tries the better one first."""

from typing import Any, NamedTuple

import numpy as np

from app.experiment import advice
from app.experiment.configuring import with_changes
from app.experiment.measurement import Measurement, falls_short
from app.experiment.results import Advice, Stopped
from app.experiment.reviving import is_still_trying
from app.experiment.run import Run
from app.experiment.training import DEFAULT_RATES
from app.nn.measures import Tally
from app.nn.neighbours import NoiseFloor
from app.nn.shape import SLICE_COST
from app.work import Work

# Healthy runs pass through plateaus. These are the (epochs, updates) before one is worth a word,
_EARLIEST = (20, 160)
_PLATEAU = (60, 400)
# and before the run is taken to be stuck on it.
_STUCK = (500, 2000)
# Flat: in the later half of its time, the error has not fallen below this share of the earlier half's best.
_FLAT = 0.95
_CLEARLY_BETTER = 0.8
_TRIAL_UPDATES, _TRIAL_COST = 400, 30 * SLICE_COST
# A delicate network gets a fresh start at this rate, and so many times as long to show what it can do.
_GENTLE_RATE, _LONG_TRIAL = 0.01, 6
# Samples, and fresh diagnoses, come when the run has grown older by these factors.
_SAMPLE_GROWTH, _DIAGNOSIS_GROWTH = 1.05, 1.4
_FEWEST_TEST_ROWS = 20


class _Sample(NamedTuple):
    age: int  # Updates since the last change of settings.
    learn: float
    test: float | None


class Doctor:
    """Follows one run through its edits. Call `examine` as often as you like: it seldom does any work."""

    def __init__(self) -> None:
        self._run: Run | None = None
        self._samples: list[_Sample] = []
        self._born = (0, 0)
        self._advice: Advice | None = None
        self._diagnosed_at = 0

    def observe(self, run: Run, measurement: Measurement) -> None:
        if run is not self._run and not (self._run and _continues(self._run, run)):
            self._samples, self._advice, self._diagnosed_at = [], None, 0
            self._born = (run.epoch, run.iteration)
        self._run, age = run, run.iteration - self._born[1]
        learn, test = measurement.learn_tally, measurement.test_tally
        if learn.rows and (not self._samples or age > _SAMPLE_GROWTH * self._samples[-1].age):
            self._samples.append(
                _Sample(age, learn.rmse, test.rmse if test.rows >= _FEWEST_TEST_ROWS else None)
            )

    def examine(self, run: Run, measurement: Measurement, stopped: Stopped | None) -> Work[Advice | None]:
        self.observe(run, measurement)
        if stopped == "diverged":  # A run that pauses itself always says why.
            return advice.diverged(run)
        if not run.experiment.view.diagnosis or stopped in ("until", "early"):
            return None
        age = run.iteration - self._born[1]
        due = age >= _DIAGNOSIS_GROWTH * self._diagnosed_at or stopped is not None
        if self._has_lasted(run, _EARLIEST) and due and age != self._diagnosed_at:
            self._advice = yield from self._diagnose(run, measurement)
            self._diagnosed_at = age
        return self._advice

    def _has_lasted(self, run: Run, span: tuple[int, int]) -> bool:
        return run.epoch - self._born[0] >= span[0] and run.iteration - self._born[1] >= span[1]

    def _diagnose(self, run: Run, measurement: Measurement) -> Work[Advice | None]:
        learn, training = measurement.learn_tally, run.experiment.training
        half = (run.iteration - self._born[1]) / 2
        earlier = min(
            sample.learn for sample in self._samples if sample.age <= max(half, self._samples[0].age)
        )
        later = min([learn.rmse, *(sample.learn for sample in self._samples if sample.age > half)])
        floor = yield from run.dataset.noise_floor()
        if not falls_short(learn, floor):
            if self._is_overfitting(measurement, floor) and not training.early_stopping:
                return advice.overfitting()
            if _favours_learn_rows(measurement):
                # A few points either way must not turn "overfitting" into "converged" and back.
                return self._advice if self._advice and self._advice.kind == "overfitting" else None
            settled = self._has_lasted(run, _PLATEAU) and earlier - later < 0.005
            # A run that has been thrown off its best does not improve either, but is not at rest.
            thrown_off = learn.rmse > 1.1 * min(earlier, later) + 0.01
            return advice.converged() if settled and not thrown_off else None
        if _is_symmetric(run):
            return advice.symmetric()
        outputs_constant = measurement.usefulness.useless[-run.shape.sizes[-1] :].all()
        if (training.l1 or training.l2) and outputs_constant and _penalty_wins(run):
            return advice.collapsed(run)
        if later < _FLAT * earlier or not self._has_lasted(run, _PLATEAU):
            return None
        return (yield from self._diagnose_plateau(run, measurement))

    def _diagnose_plateau(self, run: Run, measurement: Measurement) -> Work[Advice | None]:
        network, training = run.experiment.network, run.experiment.training
        if set(network.activations) <= {"linear"}:
            straight = yield from _trial(run, _BEST_STRAIGHT_FIT)
            if straight and falls_short(straight, (yield from run.dataset.noise_floor())):
                return advice.needs_hidden_layer(run)
        rate, default = training.learning_rate, DEFAULT_RATES[training.optimizer]
        if training.optimizer != "rprop" and (unchanged := (yield from _trial(run, {}))):
            to_beat = _CLEARLY_BETTER * min(unchanged.rmse, measurement.learn_tally.rmse)
            if unchanged.rmse < _CLEARLY_BETTER * measurement.learn_tally.rmse:
                return None  # It is about to leave the plateau by itself.
            lower = min(rate / 10, default)
            restart: dict[str, Any] = {"network.weights": network.start_weights, "progress": {}}
            candidates = [
                (rate < default / 2, default, {}, advice.rate_too_low(default)),
                (True, lower, {}, advice.rate_too_high(lower, restart=False)),
                (rate > 2 * default, lower, restart, advice.rate_too_high(lower, restart=True)),
            ]
            for plausible, other_rate, more, verdict in candidates:
                tried = plausible and (yield from _trial(run, {"training.learning_rate": other_rate, **more}))
                if tried and tried.rmse < to_beat:
                    return verdict
            if _is_delicate(run) and rate > 2 * _GENTLE_RATE:
                gentle = {"training.learning_rate": _GENTLE_RATE, **restart}
                tried = yield from _trial(run, gentle, _LONG_TRIAL)
                if tried and tried.rmse < to_beat:
                    return advice.rate_too_high(_GENTLE_RATE, restart=True)
        hidden_useless = measurement.usefulness.useless[: -run.shape.sizes[-1]]
        dead = int(hidden_useless.sum()) - len(run.shape.muted)
        if dead and 2 * dead >= len(hidden_useless) and not training.revive:
            return advice.dead_neurons(dead)
        reviving = run.review.revive_state is not None and is_still_trying(run.review.revive_state)
        return (
            advice.stuck(run) if self._has_lasted(run, _STUCK) and not (reviving and network.hidden) else None
        )

    def _is_overfitting(self, measurement: Measurement, floor: NoiseFloor) -> bool:
        learn, test = measurement.learn_tally, measurement.test_tally
        tested = [(sample.test, sample.learn) for sample in self._samples if sample.test is not None]
        if not tested or not test.rows:
            return False
        best_test, learn_then = min(tested)
        has_risen = test.rmse > 1.1 * best_test + 0.01 and learn.rmse < 0.9 * learn_then
        # Flat out, the test error's low may pass between two looks. Beating the noise gives it away too.
        if learn.miss is None or test.miss is None:
            fits_noise = learn.rmse < 0.6 * floor.rmse and test.rmse > floor.excused_rmse
            return test.rmse > 1.3 * learn.rmse and (has_risen or fits_noise)
        # A few points on the wrong side of a sharpening boundary raise a sound network's test error too.
        return test.miss > learn.miss + 0.08 and (has_risen or learn.miss < floor.miss - 0.05)


_BEST_STRAIGHT_FIT: dict[str, Any] = {
    "network.hidden": [],
    "network.activation": "linear",
    "network.bias": True,
    "network.init": "zeros",
    "network.weights": None,
    "network.muted": [],
    "network.frozen": [],
    "training": {"optimizer": "rprop"},
}


def _trial(run: Run, changes: dict[str, Any], length: int = 1) -> Work[Tally | None]:
    """The learn rows' tally after a copy has trained on. None if it diverges, or would take too long."""
    quiet: dict[str, Any] = {"training.revive": False, "training.stop_epoch": None, "training.until": {}}
    if run.shape.cost(run.trainer.batch_size) * _TRIAL_UPDATES > 4 * _TRIAL_COST:
        return None
    copy = Run(with_changes(run.snapshot(), quiet | changes), run.dataset)
    networks = copy.experiment.training.population if copy.experiment.training.optimizer == "genetic" else 1
    updates = min(_TRIAL_UPDATES, _TRIAL_COST // copy.shape.cost(copy.trainer.batch_size, networks))
    if updates < _TRIAL_UPDATES / 8 or (yield from copy.train(length * updates)) == "diverged":
        return None
    return (yield from copy.tally(copy.problem.learn))


def _continues(before: Run, after: Run) -> bool:
    """Whether an edit has changed nothing but how the run is shown."""
    same_task = (before.dataset, before.shape) == (after.dataset, after.shape)
    same_training = before.experiment.training == after.experiment.training
    weights = after.experiment.network.weights
    return same_task and same_training and before.shape.nested(before.weights) == weights


def _favours_learn_rows(measurement: Measurement) -> bool:
    """Too wide a gap to call the run done, though it may not prove overfitting."""
    learn, test = measurement.learn_tally, measurement.test_tally
    if test.rows < _FEWEST_TEST_ROWS or test.rmse <= 1.3 * learn.rmse + 0.01:
        return False
    return learn.miss is None or test.miss is None or test.miss > learn.miss + 0.04


def _is_delicate(run: Run) -> bool:
    """Adam's usual rate suits sigmoids. Steeper neurons in several layers it can drive flat for good."""
    hidden = run.experiment.network.activations
    return run.experiment.training.optimizer == "adam" and len(hidden) > 1 and set(hidden) != {"sigmoid"}


def _is_symmetric(run: Run) -> bool:
    hidden = run.shape.layers(run.weights)[:-1]
    twins = any(len(layer) > 1 and np.allclose(layer, layer[0], atol=1e-6) for layer in hidden)
    starts = (run.experiment.network.start_weights or [])[:-1]
    return twins and any(len(layer) > 1 and layer.count(layer[0]) == len(layer) for layer in starts)


def _penalty_wins(run: Run) -> bool:
    """The weights, biases aside, have shrunk to a small share of what they were at the start."""
    start = [np.array(layer)[:, 1:] for layer in run.experiment.network.start_weights or []]
    now = [layer[:, 1:] for layer in run.shape.layers(run.weights)]
    return any(np.abs(late).sum() < 0.2 * np.abs(early).sum() for late, early in zip(now, start, strict=True))
