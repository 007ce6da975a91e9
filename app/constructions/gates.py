"""Logic gates as single neurons, and XOR as three of them. A neuron is [w0, w1, ...], bias first."""

from collections.abc import Collection
from string import ascii_uppercase

import numpy as np
from numpy.typing import ArrayLike

from app.arrays import Array
from app.experiment.data import Data, Rows
from app.experiment.document import Experiment
from app.experiment.network import Network
from app.experiment.recipes import GateRecipe, Operator, XorRecipe
from app.experiment.view import View
from app.nn.gate_reading import corners

# The corners would be cut in half by the edge of a plot that ran from exactly 0 to 1.
_PLOT_RANGE = (-0.15, 1.15)


def gate(operator: Operator, inputs: int, alpha: float = 0.5, negated: Collection[int] = ()) -> Array:
    """AND is on where Σx + α - n > 0, and OR where Σx - α > 0. Its opposite is minus these weights."""
    weights = np.ones(1 + inputs)
    weights[0] = alpha - inputs if operator == "and" else -alpha
    for index in set(negated):  # Put 1 - x for x.
        weights[0] += 1
        weights[1 + index] = -1
    return weights


def truth_table(answers: ArrayLike, inputs: int) -> Data:
    """One row for each corner of the cube, in binary order."""
    return Data(
        learn=Rows(x=corners(inputs).tolist(), y=np.asarray(answers, dtype=float).tolist()),
        test_share=0,
        feature_names=list(ascii_uppercase[:inputs]),
        class_names=["false", "true"],
        bounds=[_PLOT_RANGE] * inputs,
    )


def xor_table() -> Data:
    return truth_table([False, True, True, False], 2)


def build_gate(recipe: GateRecipe) -> Experiment:
    negated = np.isin(range(recipe.inputs), recipe.negated)
    literals = corners(recipe.inputs) ^ negated
    answers = literals.all(axis=1) if recipe.operator == "and" else literals.any(axis=1)
    factor = -recipe.confidence if recipe.inverted else recipe.confidence
    neuron = factor * gate(recipe.operator, recipe.inputs, recipe.alpha, recipe.negated)
    return Experiment(
        data=truth_table(answers ^ recipe.inverted, recipe.inputs),
        network=Network(hidden=[], weights=[[neuron.tolist()]]),
        # Inputs that the plot does not show are held where they leave the answer to those that it does.
        view=View(slice=[float(opposite != (recipe.operator == "and")) for opposite in negated]),
    )


def build_xor(recipe: XorRecipe) -> Experiment:
    """XOR is OR and NAND. Where a hidden gate faces the other way, the output negates it."""
    first, second = recipe.gates.split("_")
    flipped = [first == "nor", second == "and"]
    hidden = np.array([gate("or", 2), -gate("and", 2)])
    hidden[flipped] *= -1
    output = gate("and", 2, negated=np.flatnonzero(flipped).tolist())
    weights = [(recipe.confidence * layer).tolist() for layer in (hidden, output[None])]
    return Experiment(data=xor_table(), network=Network(hidden=[2], activation="sigmoid", weights=weights))
