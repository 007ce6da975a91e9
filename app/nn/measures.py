"""How wrong a network is: errors, misses, refusals and the confusion matrix."""

from dataclasses import dataclass

import numpy as np

from app.arrays import Array, Indices
from app.nn.activations import class_targets
from app.nn.losses import Loss

# With the refusal band on, the winning class needs at least this much. For one output: 0.3 to 0.7 is refused.
SURE = 0.7
# Errors are capped here, so that they stay finite, even as float32.
HUGE = 1e30


@dataclass(frozen=True)
class Judge:
    measure: str  # rmse, mse, arctan or loss
    loss: Loss
    classes: int  # 0 for regression.
    refusal: bool
    unit: float = 1.0  # One unit of output, in the user's units.

    def decide(self, outputs: Array) -> Indices:
        """The class that each column of [outputs, rows] names."""
        if len(outputs) > 1:
            return np.asarray(outputs.argmax(axis=0))
        return np.asarray(outputs[0] > sum(class_targets(self.loss.output)) / 2, dtype=np.intp)

    def refuses(self, outputs: Array) -> Array:
        no, yes = class_targets(self.loss.output)
        shares = (outputs - no) / (yes - no)
        return np.asarray((shares.max(axis=0) if len(outputs) > 1 else 0.5 + abs(shares[0] - 0.5)) < SURE)


class Tally:
    """Adds up chunks of rows."""

    def __init__(self, judge: Judge) -> None:
        self._judge = judge
        self.rows = self._outputs = 0
        self._squared = self._shown = 0.0
        # [true class, given class], with a last column for refusals.
        self.confusion = np.zeros((judge.classes, judge.classes + 1), dtype=np.intp)

    def add(self, sums: Array, outputs: Array, targets: Array, given: Indices | None = None) -> None:
        judge = self._judge
        self._outputs = len(outputs)
        self.rows += outputs.shape[1]
        errors = targets - outputs
        self._squared += float(np.vdot(errors, errors))
        if judge.measure == "arctan":
            self._shown += float(np.square(np.arctan(errors * judge.unit)).sum())
        elif judge.measure == "loss":
            self._shown += float(judge.loss.total(sums, outputs, targets))
        if judge.classes:
            given = judge.decide(outputs) if given is None else given
            if judge.refusal:
                given = np.where(judge.refuses(outputs), judge.classes, given)
            cells = judge.decide(targets) * (judge.classes + 1) + given
            self.confusion += np.bincount(cells, minlength=self.confusion.size).reshape(self.confusion.shape)

    @property
    def rmse(self) -> float:
        """In the network's own units, whichever measure is shown."""
        return _capped((self._squared / (self.rows * self._outputs)) ** 0.5)

    @property
    def error(self) -> float:
        judge = self._judge
        if judge.measure == "loss":
            return _capped(float(judge.loss.mean(np.asarray(self._shown), self.rows, self._outputs)))
        if judge.measure == "arctan":
            return _capped(self._shown / (self.rows * self._outputs))
        return _capped((self.rmse * judge.unit) ** (2 if judge.measure == "mse" else 1))

    @property
    def miss(self) -> float | None:
        if not self._judge.classes:
            return None
        return int(self.confusion[:, :-1].sum() - self.confusion.trace()) / self.rows

    @property
    def refused(self) -> float | None:
        judge = self._judge
        return int(self.confusion[:, -1].sum()) / self.rows if judge.refusal and judge.classes else None


def _capped(error: float) -> float:
    return error if error < HUGE else HUGE  # NaN fails the comparison too.
