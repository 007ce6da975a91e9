"""How far a network is from what its recipe set out to make, as built or after training."""

import numpy as np
from pydantic import Field

from app.constructions.columns import function_values
from app.constructions.fuzzy import CONJUNCTIONS, square, truth
from app.errors import InputError
from app.experiment.fields import Model
from app.experiment.recipes import ColumnsRecipe, FuzzyRecipe
from app.experiment.run import Run
from app.work import Work

# The first and last columns have only fallen half way at 0 and 1, so the very ends are left out.
_CHECKED_X = np.linspace(0.01, 0.99, 2000)
_CHECKED_SQUARE = square(41)
_MAP = square(21)


class Gaps(Model):
    largest: dict[str, float] = Field(description="The gap to the `function`, or to each fuzzy logic.")
    maps: dict[str, list[float]] = Field(
        {}, description="Each fuzzy logic's truth over the square, row by row from the top."
    )


def gaps(run: Run) -> Work[Gaps]:
    data, recipe = run.experiment.data, run.experiment.view.recipe
    if data.task == "regression" and data.width == 1 and isinstance(recipe, ColumnsRecipe):
        outputs = yield from run.predict(_CHECKED_X[:, None])
        return Gaps(largest={"function": np.abs(outputs[:, 0] - function_values(recipe, _CHECKED_X)).max()})
    if data.task == "regression" and data.width == 2 and isinstance(recipe, FuzzyRecipe):
        outputs = yield from run.predict(_CHECKED_SQUARE)
        return Gaps(
            largest={
                logic: np.abs(outputs[:, 0] - truth(logic, recipe.operator, _CHECKED_SQUARE)).max()
                for logic in CONJUNCTIONS
            },
            maps={logic: truth(logic, recipe.operator, _MAP).round(3).tolist() for logic in CONJUNCTIONS},
        )
    raise InputError("view.recipe: this experiment was not built as a fuzzy gate or a function")
