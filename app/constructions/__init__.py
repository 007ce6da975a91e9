"""Experiments that are built from a recipe: networks whose weights are worked out, and pixel characters."""

from app.constructions.characters import build_characters
from app.constructions.columns import build_columns
from app.constructions.fuzzy import build_fuzzy
from app.constructions.gates import build_gate, build_xor
from app.constructions.reference import build_reference_step
from app.experiment.document import Experiment
from app.experiment.recipes import Recipe


def build(recipe: Recipe) -> Experiment:
    """An ordinary experiment, which remembers its recipe in `view.recipe`."""
    match recipe.kind:
        case "gate":
            experiment = build_gate(recipe)
        case "xor":
            experiment = build_xor(recipe)
        case "fuzzy":
            experiment = build_fuzzy(recipe)
        case "columns":
            experiment = build_columns(recipe)
        case "characters":
            experiment = build_characters(recipe)
        case "reference_step":
            experiment = build_reference_step()
    return experiment.model_copy(update={"view": experiment.view.model_copy(update={"recipe": recipe})})
