"""A gate of low confidence as a soft AND or OR, beside the three usual fuzzy logics."""

from collections.abc import Callable

import numpy as np

from app.arrays import Array
from app.constructions.gates import gate
from app.experiment.data import Data, Rows
from app.experiment.document import Experiment
from app.experiment.network import Network
from app.experiment.recipes import FuzzyRecipe, Logic, Operator

CONJUNCTIONS: dict[Logic, Callable[[Array, Array], Array]] = {
    "min_max": np.minimum,
    "product": np.multiply,
    "lukasiewicz": lambda a, b: np.maximum(0, a + b - 1),
}
_POINTS_A_SIDE = 11


def square(side: int) -> Array:
    """[side * side, 2]: an even grid over the unit square, row by row from the top left."""
    steps = [step / (side - 1) for step in range(side)]
    return np.array([(across, up) for up in reversed(steps) for across in steps])


def truth(logic: Logic, operator: Operator, rows: Array) -> Array:
    a, b = rows.T
    conjunction = CONJUNCTIONS[logic]
    return conjunction(a, b) if operator == "and" else 1 - conjunction(1 - a, 1 - b)  # De Morgan.


def build_fuzzy(recipe: FuzzyRecipe) -> Experiment:
    rows = square(_POINTS_A_SIDE)
    targets = truth(recipe.logic, recipe.operator, rows).round(12)
    neuron = recipe.confidence * gate(recipe.operator, 2, recipe.alpha)
    return Experiment(
        data=Data(
            task="regression",
            learn=Rows(x=rows.tolist(), y=targets.tolist()),
            test_share=0,
            feature_names=["A", "B"],
            target_name="Truth",
        ),
        network=Network(hidden=[], output="sigmoid", weights=[[neuron.tolist()]]),
    )
