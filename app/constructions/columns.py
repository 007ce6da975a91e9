"""Any y = f(x) on [0, 1] as a row of columns, by a [1, 2n, 1] network.

Between the edges a and b, S(k(x - a)) + S(-k(x - b)) - 1 is nearly 1, and elsewhere it is nearly 0.
"""

import numpy as np

from app.arrays import Array
from app.constructions.formula import evaluate
from app.errors import InputError
from app.experiment.data import Data, Rows, Scaling
from app.experiment.document import Experiment
from app.experiment.network import Network
from app.experiment.recipes import TALLEST, ColumnsRecipe
from app.experiment.training import Training

_ROWS = 400
# A sigmoid never reaches 0 or 1, so its targets stay this far inside.
_MARGIN = 1e-3


def function_values(recipe: ColumnsRecipe, x: Array) -> Array:
    if recipe.drawn:
        return np.interp(x, np.linspace(0, 1, len(recipe.drawn)), recipe.drawn)
    values = evaluate(recipe.formula, x)
    usable = np.abs(values) <= TALLEST
    if not usable.all():
        first = usable.argmin()
        fault = "has no value" if np.isnan(values[first]) else f"is beyond ±{TALLEST:,.0f}"
        raise InputError(f"formula: it {fault} at x = {x[first]:.4g}")
    return values


def build_columns(recipe: ColumnsRecipe) -> Experiment:
    count = recipe.columns
    edges = np.array([0, *recipe.edges, 1]) if recipe.edges else np.linspace(0, 1, count + 1)
    left, right = edges[:-1], edges[1:]
    k = np.full(count, recipe.steepness * count)
    hidden = np.column_stack([-k * left, k, k * right, -k]).reshape(2 * count, 2)

    x = (np.arange(_ROWS) + 0.5) / _ROWS  # Never 0 or 1, where ln(x) and the like have no value.
    y = function_values(recipe, x)
    heights = function_values(recipe, (left + right) / 2)
    # The network works on targets scaled from [low, high] to [0, 1].
    low, high = min(0, y.min(), heights.min()), max(1, y.max(), heights.max())
    if recipe.output == "linear":
        weights, floor = heights / (high - low), -low / (high - low)
    else:
        share = np.clip((heights - low) / (high - low), _MARGIN, 1 - _MARGIN)
        weights, floor = np.log(share / (1 - share)), 0
    output = [floor - weights.sum(), *np.repeat(weights, 2)]  # The bias gathers each column's "- 1".

    spare = (high - low) / 20
    return Experiment(
        data=Data(
            task="regression",
            learn=Rows(x=x[:, None].tolist(), y=y.tolist()),
            test_share=0,
            bounds=[(0, 1), (low - spare, high + spare)],
            feature_names=["x"],
            target_name="f(x)",
            scaling=Scaling(low=[0], high=[1], target_low=low, target_high=high),
        ),
        network=Network(
            hidden=[2 * count],
            activation="sigmoid",
            output=recipe.output,
            weights=[hidden.tolist(), [output]],
        ),
        # Half the hidden neurons are on at any x, so steps of the usual size would add up and wreck the fit.
        training=Training(optimizer="adam", learning_rate=float(f"{0.02 / count**1.5:.1g}"), batch_size=None),
    )
