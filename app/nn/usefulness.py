"""Whether each neuron earns its place: its mean, volatility, plane and importance."""

from dataclasses import dataclass

import numpy as np

from app.arrays import Array, Mask, spread_sample
from app.nn.activations import ACTIVATIONS
from app.nn.evaluation import Evaluator
from app.nn.examples import Examples
from app.nn.measures import HUGE, Judge, Tally
from app.nn.passes import Forward
from app.nn.shape import SLICE_COST, Shape
from app.work import Work

# Useless: the output varies by less than this share of its range, or by less than the second figure
# where it has no range.
_USELESS_SHARE, _USELESS_UNBOUNDED = 0.02, 0.005
_RECTIFIERS = ("relu", "leaky_relu")
# Importance takes a pass for every hidden neuron. Past this much work it uses a sample of the rows.
_IMPORTANCE_COST, _FEWEST_ROWS = 250 * SLICE_COST, 64


@dataclass(frozen=True)
class Usefulness:
    """One entry for each neuron, layer by layer."""

    mean: Array
    volatility: Array
    colour: Array  # 0 is blue, 0.5 white and 1 red.
    useless: Mask
    crosses: Mask


class NeuronFacts:
    """What follows from the shape alone, worked out once so that measuring takes few calls."""

    def __init__(self, shape: Shape, input_box: Array) -> None:
        """`input_box` is [2, inputs]: the lowest and highest value of each."""
        self.shape = shape
        names = np.repeat(shape.activations, shape.sizes[1:])
        spans = [ACTIVATIONS[name].span for name in shape.activations]
        self.bounded = np.repeat([span is not None for span in spans], shape.sizes[1:])
        self.box = np.repeat([span or (0.0, 1.0) for span in spans], shape.sizes[1:], axis=0).T.astype(float)
        self.threshold = np.where(self.bounded, _USELESS_SHARE * np.ptp(self.box, axis=0), _USELESS_UNBOUNDED)
        self.rectifies = np.isin(names, _RECTIFIERS)
        self.hidden_linear = names == "linear"
        self.hidden_linear[-shape.sizes[-1] :] = False
        self.needs_extremes = None in spans[:-1]
        # A pass keeps a row of ones above each layer.
        self.rows = np.arange(len(names)) + np.repeat(np.arange(len(spans)) + 1, shape.sizes[1:])
        # What each weight multiplies, as an index into [1, inputs..., neurons...].
        firsts = np.cumsum([1, *shape.sizes])
        self.sources = np.concatenate(
            [
                np.tile([0, *range(firsts[layer], firsts[layer + 1])], neurons)
                for layer, neurons in enumerate(shape.sizes[1:])
            ]
        )
        self.input_box = np.hstack([np.ones((2, 1)), input_box])
        self.starts = np.array(shape.neuron_starts)


class Activity:
    """Adds up every neuron's outputs over chunks of rows."""

    def __init__(self, facts: NeuronFacts) -> None:
        self._facts, self._rows = facts, 0
        self._origin, self._sum, self._squares, self._active = np.zeros((4, len(facts.rows)))
        self._extremes: Array | None = None

    def add(self, network: Forward) -> None:
        outputs = network.all_outputs[self._facts.rows]
        if self._facts.needs_extremes:
            self._active += np.count_nonzero(outputs > 0, axis=1)
            low, high = outputs.min(axis=1), outputs.max(axis=1)
            if self._extremes is not None:
                low, high = np.minimum(low, self._extremes[0]), np.maximum(high, self._extremes[1])
            self._extremes = np.array([low, high])
        if not self._rows:
            self._origin = outputs[:, 0].copy()  # Measured from here, a constant has no rounding error.
        outputs -= self._origin[:, None]
        self._rows += outputs.shape[1]
        self._sum += outputs.sum(axis=1)
        self._squares += np.vecdot(outputs, outputs)

    def usefulness(self, weights: Array) -> Usefulness:
        facts, rows = self._facts, max(1, self._rows)
        shift = self._sum / rows
        # fmin and fmax also replace NaN, which overflow in a deep unbounded network can leave.
        mean = np.fmax(np.fmin(self._origin + shift, HUGE), -HUGE)
        volatility = np.fmin(np.sqrt(np.maximum(self._squares / rows - shift * shift, 0)), HUGE)
        colour = (mean - facts.box[0]) / (facts.box[1] - facts.box[0])
        box = facts.box
        if self._extremes is not None:
            box = np.where(facts.bounded, box, self._extremes)
            colour = np.where(facts.rectifies, self._active / rows, colour)
            colour = np.where(facts.hidden_linear, (np.tanh(mean) + 1) / 2, colour)
        colour = np.minimum(np.maximum(colour, 0), 1) if self._rows else np.full_like(colour, 0.5)
        useless = (volatility < facts.threshold) & (self._rows > 1)
        return Usefulness(mean, volatility, colour, useless, self._crosses(weights, box))

    def _crosses(self, weights: Array, box: Array) -> Mask:
        """The plane passes through the box if the sum is negative in one corner and positive in another."""
        facts = self._facts
        at_low, at_high = np.concatenate([facts.input_box, box], axis=1)[:, facts.sources] * weights
        lowest = np.add.reduceat(np.minimum(at_low, at_high), facts.starts)
        highest = np.add.reduceat(np.maximum(at_low, at_high), facts.starts)
        return np.asarray((lowest < 0) & (highest > 0))


def importance(shape: Shape, weights: Array, examples: Examples, judge: Judge) -> Work[list[list[float]]]:
    """For each hidden neuron, the rise in error when its output is replaced by its mean."""
    hidden = shape.sizes[1:-1]
    if not len(examples) or not hidden:
        return [[0.0] * neurons for neurons in hidden]
    row_cost = sum(
        neurons * (shape.after(layer).cost(1) - shape.after(layer).cost(0))
        for layer, neurons in enumerate(hidden)
    )
    examples = examples[spread_sample(len(examples), max(_FEWEST_ROWS, _IMPORTANCE_COST // row_cost))]
    weights = weights.copy()  # Training may go on meanwhile.
    evaluator = Evaluator(shape, weights)

    baseline, means = Tally(judge), [np.zeros(neurons) for neurons in hidden]
    for network, targets in evaluator.passes(examples):
        baseline.add(network.sums[-1], network.outputs[-1], targets)
        for mean, outputs in zip(means, network.outputs, strict=False):
            mean += outputs.sum(axis=1) / len(examples)
        yield

    tallies = [[Tally(judge) for _ in range(neurons)] for neurons in hidden]
    for network, targets in evaluator.passes(examples):
        for layer, mean in enumerate(means):
            rest = Forward(shape.after(layer), weights[shape.offsets[layer + 1] :], targets.shape[-1])
            for output, neuron_mean, tally in zip(network.outputs[layer], mean, tallies[layer], strict=True):
                kept = output.copy()
                output.fill(neuron_mean)
                rest.forward(network.passed_on[layer])
                tally.add(rest.sums[-1], rest.outputs[-1], targets)
                output[...] = kept
                yield
    return [[tally.error - baseline.error for tally in layer] for layer in tallies]
