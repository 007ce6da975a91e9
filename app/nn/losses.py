"""Losses, each with its output delta δ = -∂loss/∂d directly beneath.

d, y and t are the output layer's sums, outputs and targets, [outputs, rows]. The error is e = t - y.
"""

import numpy as np
from scipy.special import entr, logsumexp

from app.arrays import Array
from app.errors import InputError
from app.nn.activations import class_targets

_ROWS_AND_OUTPUTS = (-2, -1)


class Loss:
    # Whether `delta` reads the output's slope f′. Where it cancels out, nobody needs to compute it.
    uses_slope = False

    def __init__(self, output: str) -> None:
        self.output = output

    def total(self, d: Array, y: Array, t: Array) -> Array:
        """Summed over rows and outputs, so that chunks of rows add up."""
        raise NotImplementedError

    def mean(self, total: Array, rows: int, outputs: int) -> Array:
        return total / rows

    def delta(self, d: Array, y: Array, t: Array, slope: Array, out: Array) -> None:
        raise NotImplementedError


class Squared(Loss):
    """½e², so δ = e·f′."""

    uses_slope = True

    def total(self, d: Array, y: Array, t: Array) -> Array:
        return _sum(np.square(t - y)) / 2

    def delta(self, d: Array, y: Array, t: Array, slope: Array, out: Array) -> None:
        np.subtract(t, y, out)
        self._through_output(y, slope, out)

    def _through_output(self, y: Array, slope: Array, pull: Array) -> None:
        """Turn a pull on the outputs into a pull on their sums."""
        if self.output == "softmax":  # Raising one sum lowers every other output.
            pull -= (pull * y).sum(axis=-2, keepdims=True)
            pull *= y
        else:
            np.multiply(pull, slope, pull)


class RootSquared(Squared):
    """√(mean e²): the squared loss's δ, divided by that root."""

    def mean(self, total: Array, rows: int, outputs: int) -> Array:
        return np.sqrt(2 * total / (rows * outputs))

    def delta(self, d: Array, y: Array, t: Array, slope: Array, out: Array) -> None:
        super().delta(d, y, t, slope, out)
        outputs, rows = y.shape[-2:]
        out /= outputs * self.root(self.total(d, y, t), rows, outputs)[..., None, None]

    def root(self, total: Array, rows: int, outputs: int) -> Array:
        """Safe to divide by: a perfect fit has no slope, and gets δ = 0."""
        return np.maximum(self.mean(total, rows, outputs), 1e-150)


class Arctan(Squared):
    """½atan²(e), so δ = atan(e) / (1 + e²) · f′. Far outliers hardly pull."""

    def total(self, d: Array, y: Array, t: Array) -> Array:
        return _sum(np.square(np.arctan(t - y))) / 2

    def delta(self, d: Array, y: Array, t: Array, slope: Array, out: Array) -> None:
        error = t - y
        np.divide(np.arctan(error), 1 + error * error, out)
        self._through_output(y, slope, out)


class CrossEntropy(Loss):
    """-t·ln y - (1 - t)·ln(1 - y), or -Σ t·ln y for softmax. The slope cancels, so δ = e."""

    def total(self, d: Array, y: Array, t: Array) -> Array:
        # From the sums, because an output may have been rounded to exactly 0 or 1.
        if self.output == "softmax":
            return _sum(t * (logsumexp(d, axis=-2, keepdims=True) - d))
        if self.output == "tanh":  # (tanh d + 1) / 2 is the sigmoid of 2d.
            d = 2 * d
        return _sum(np.logaddexp(0, d) - self._shares(t) * d)

    def delta(self, d: Array, y: Array, t: Array, slope: Array, out: Array) -> None:
        np.subtract(t, y, out)

    def _shares(self, t: Array) -> Array:
        return (t + 1) / 2 if self.output == "tanh" else t


class KullbackLeibler(CrossEntropy):
    """Cross-entropy less the targets' own entropy, which no weight can change: δ is the same."""

    def total(self, d: Array, y: Array, t: Array) -> Array:
        p = self._shares(t)
        entropy = entr(p) if self.output == "softmax" else entr(p) + entr(1 - p)
        return super().total(d, y, t) - _sum(np.asarray(entropy, dtype=float))


class Exponential(Loss):
    """exp(-s·d) with s = ±1 for yes and no, so δ = s·exp(-s·d)."""

    def total(self, d: Array, y: Array, t: Array) -> Array:
        return _sum(np.exp(np.minimum(-np.sign(t - 0.5) * d, 600)))  # exp overflows past 709.

    def delta(self, d: Array, y: Array, t: Array, slope: Array, out: Array) -> None:
        sign = np.sign(t - 0.5)
        np.multiply(sign, np.exp(-sign * d), out)


class PerceptronRule(Loss):
    """Not the slope of any loss: δ is +1 after a wrong no, -1 after a wrong yes, and otherwise 0."""

    def delta(self, d: Array, y: Array, t: Array, slope: Array, out: Array) -> None:
        middle = sum(class_targets(self.output)) / 2
        np.subtract(t > middle, y > middle, out, dtype=np.float64)


_LOSSES = {
    "mse": Squared,
    "rmse": RootSquared,
    "arctan": Arctan,
    "cross_entropy": CrossEntropy,
    "kl": KullbackLeibler,
    "exponential": Exponential,
}


def make_loss(name: str, output: str, classification: bool) -> Loss:
    """Refuses, with the reason, a pairing that makes no sense."""
    loss = _LOSSES[name](output)
    if isinstance(loss, CrossEntropy) and output == "linear":
        raise InputError(
            f"training.loss: {name} reads outputs as probabilities, and a linear output can leave 0 to 1. "
            "Choose another loss, or a sigmoid output"
        )
    if isinstance(loss, Exponential) and not classification:
        raise InputError("training.loss: exponential judges a yes or a no, so it needs classes")
    if isinstance(loss, Exponential) and output in ("softmax", "linear"):
        raise InputError(
            f"training.loss: exponential judges each sum by its sign, and a {output} output does not decide "
            "by that. Choose a sigmoid or tanh output"
        )
    return loss


def _sum(values: Array) -> Array:
    return np.asarray(values.sum(axis=_ROWS_AND_OUTPUTS))
