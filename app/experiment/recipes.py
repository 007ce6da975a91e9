"""Recipes: the few choices from which `app.constructions` builds a whole experiment."""

from itertools import pairwise
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from app.errors import InputError
from app.experiment.fields import Count, Index, Model, setting

Operator = Literal["and", "or"]
Logic = Literal["min_max", "product", "lukasiewicz"]
Letter = Literal["A", "C", "E", "F", "H", "I", "J", "L", "O", "P", "T", "U", "X", "Y"]

# Columns are weighed by the function's values, and weights far beyond this could not be trained.
TALLEST = 1e9


def _confidence(default: float) -> float:
    help = "Multiplies every weight. The larger it is, the closer the outputs come to 0 and 1."
    declared: float = setting(default, "Confidence w", help, gt=0, le=100)
    return declared


class _Threshold(Model):
    operator: Operator = setting(
        "and", "Gate", "AND needs every input, and OR needs one.", {"and": "AND", "or": "OR"}
    )
    alpha: float = setting(
        0.5, "Margin α", "Where the plane lies between the one odd corner and its neighbours.", gt=0, lt=1
    )


class GateRecipe(_Threshold):
    kind: Literal["gate"] = "gate"
    inputs: int = setting(2, "Inputs", "How many inputs the gate has.", ge=1, le=8)
    negated: list[Index] = setting(
        [], "Negate", "Inputs, from 0, that count as their opposite.", max_length=8
    )
    inverted: bool = setting(False, "Negate the output", "Turns AND into NAND, and OR into NOR.")
    confidence: float = _confidence(10)

    @model_validator(mode="after")
    def _check(self) -> Self:
        if max(self.negated, default=0) >= self.inputs:
            raise InputError(f"negated: the inputs are numbered from 0 to {self.inputs - 1}")
        return self


class XorRecipe(Model):
    kind: Literal["xor"] = "xor"
    gates: Literal["or_nand", "or_and", "nor_nand", "nor_and"] = setting(
        "or_nand",
        "Hidden gates",
        "The same two lines each time, with each normal pointing either way.",
        {"or_nand": "OR, NAND", "or_and": "OR, AND", "nor_nand": "NOR, NAND", "nor_and": "NOR, AND"},
    )
    confidence: float = _confidence(10)


class FuzzyRecipe(_Threshold):
    kind: Literal["fuzzy"] = "fuzzy"
    logic: Logic = setting(
        "lukasiewicz",
        "Train towards",
        "The fuzzy logic that gives the training points their targets.",
        {"min_max": "Min/max", "product": "Product", "lukasiewicz": "Łukasiewicz"},
    )
    confidence: float = _confidence(5.5)


class ColumnsRecipe(Model):
    kind: Literal["columns"] = "columns"
    formula: str = setting(
        "sin(πx)",
        "Formula",
        "Arithmetic on x, which runs from 0 to 1: for example 4x(1 - x).",
        max_length=200,
    )
    drawn: list[Annotated[float, Field(ge=-TALLEST, le=TALLEST)]] | None = setting(
        None,
        "Drawn function",
        "Values at equal steps, in place of the formula.",
        min_length=2,
        max_length=1001,
    )
    columns: int = setting(10, "Columns", "Each column takes two hidden neurons.", ge=1, le=100)
    edges: list[float] | None = setting(
        None, "Edges", "Where one column ends and the next begins. By default, equal steps.", max_length=99
    )
    output: Literal["linear", "sigmoid"] = setting(
        "linear",
        "Output",
        "A linear output weighs each column by f, and a sigmoid by ln(f / (1 − f)).",
        {"linear": "Linear", "sigmoid": "Sigmoid"},
    )
    steepness: float = setting(
        10, "Steepness", "The slope k of a column's sides is this times the number of columns.", gt=0, le=100
    )

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.edges is None:
            return self
        if len(self.edges) != self.columns - 1:
            raise InputError(
                f"edges: expected {self.columns - 1}, one less than columns, got {len(self.edges)}"
            )
        if any(left >= right for left, right in pairwise([0, *self.edges, 1])):
            raise InputError("edges: they must rise, and lie between 0 and 1")
        return self


class ReferenceRecipe(Model):
    """A [2,2,1] network small enough to take through backpropagation on paper."""

    kind: Literal["reference_step"] = "reference_step"


class Smudging(Model):
    copies: int = setting(4, "Copies", "How many noisy copies of a character are made.", ge=0, le=50)
    noise: float = setting(0.2, "Noise", "How far a copy's pixels stray towards their opposite.", ge=0, le=1)
    seed: Count = setting(0, "Seed", "Decides the noise.")


class CharactersRecipe(Smudging):
    kind: Literal["characters"] = "characters"
    alphabet: Literal["letters", "digits"] = setting(
        "letters",
        "Characters",
        "What the network learns to read.",
        {"letters": "One letter", "digits": "Ten digits"},
    )
    letter: Letter = setting("A", "Letter", "The letter to tell from all the others.")


Recipe = Annotated[
    GateRecipe | XorRecipe | FuzzyRecipe | ColumnsRecipe | ReferenceRecipe | CharactersRecipe,
    Field(discriminator="kind"),
]
