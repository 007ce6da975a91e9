"""The curves that turn a neuron's sum d into its output y, each with its slope f′ directly beneath."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from app.arrays import Array

# NumPy converts a Python number anew on every call, but takes a 0-d array as it is.
ZERO, ONE, TWO, LEAK = map(np.array, (0.0, 1.0, 2.0, 0.01))
_TANH_SCALE = np.array(-2 / np.log(2))  # exp(-2d) = 2^(this·d), which is the quicker to compute.
# From this many numbers up, the time goes into the arithmetic and no longer into the calls.
_MANY = 170


@dataclass(frozen=True)
class Activation:
    # (d, out), with the neurons along the first axis. It may overflow on its way to the right answer.
    apply: Callable[[Array, Array], object]
    slope: Callable[[Array, Array, Array], object]  # (d, y, out)
    span: tuple[float, float] | None  # The range of y, where it has one.


def _sigmoid_slope(_d: Array, y: Array, out: Array) -> None:
    """y = 1 / (1 + exp(-d)), so f′ = y(1 - y)."""
    np.subtract(ONE, y, out)
    np.multiply(out, y, out)


def _tanh(d: Array, out: Array) -> None:
    """y = 2 / (1 + exp(-2d)) - 1. Without AVX-512, `np.tanh` takes twice as long as these five calls."""
    if d.size < _MANY:
        np.tanh(d, out)
        return
    np.multiply(d, _TANH_SCALE, out)
    np.exp2(out, out)
    np.add(out, ONE, out)
    np.divide(TWO, out, out)
    np.subtract(out, ONE, out)


def _tanh_slope(_d: Array, y: Array, out: Array) -> None:
    """f′ = 1 - y²."""
    np.square(y, out)
    np.subtract(ONE, out, out)


def _relu(d: Array, out: Array) -> None:
    np.maximum(d, ZERO, out=out)


def _relu_slope(_d: Array, y: Array, out: Array) -> None:
    """1 where the neuron is active, else 0, also at d = 0."""
    np.sign(y, out)


def _leaky_relu(d: Array, out: Array) -> None:
    np.multiply(d, LEAK, out)
    np.maximum(d, out, out=out)


def _leaky_relu_slope(d: Array, _y: Array, out: Array) -> None:
    np.sign(d, out)
    np.maximum(out, LEAK, out=out)


def _linear_slope(_d: Array, _y: Array, out: Array) -> None:
    out.fill(1.0)


def _sine_slope(d: Array, _y: Array, out: Array) -> None:
    np.cos(d, out)


def _softmax(d: Array, out: Array) -> None:
    """y = exp(d) / Σ exp(d). Shifting by the largest sum changes nothing and avoids overflow."""
    np.subtract(d, d.max(axis=0), out)
    np.exp(out, out)
    np.divide(out, out.sum(axis=0), out)


ACTIVATIONS = {
    "sigmoid": Activation(expit, _sigmoid_slope, (0, 1)),
    "tanh": Activation(_tanh, _tanh_slope, (-1, 1)),
    "relu": Activation(_relu, _relu_slope, None),
    "leaky_relu": Activation(_leaky_relu, _leaky_relu_slope, None),
    "linear": Activation(np.positive, _linear_slope, None),
    "sine": Activation(np.sin, _sine_slope, (-1, 1)),
    # An output's slope by its own sum. It also depends on the other sums, which `losses` takes care of.
    "softmax": Activation(_softmax, _sigmoid_slope, (0, 1)),
}


def class_targets(output: str) -> tuple[float, float]:
    """What an output should give for "no" and for "yes". Halfway between them lies the decision."""
    return (-1.0, 1.0) if output == "tanh" else (0.0, 1.0)
