from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from app.constructions import build
from app.constructions.gaps import gaps
from app.experiment.recipes import FuzzyRecipe, GateRecipe, XorRecipe
from app.experiment.report import train_and_report
from app.experiment.run import Run
from app.work import finish


def outputs(experiment, rows):
    return finish(Run(experiment).predict(np.array(rows, dtype=float)))[:, 0]


def weights(recipe):
    return build(recipe).network.weights


def check_truth_table(recipe):
    rows = list(product([0, 1], repeat=recipe.inputs))
    combine = all if recipe.operator == "and" else any
    literals = ([not bit if at in recipe.negated else bit for at, bit in enumerate(row)] for row in rows)
    expected = [combine(row) != recipe.inverted for row in literals]
    experiment = build(recipe)
    assert (outputs(experiment, rows) > 0.5).tolist() == expected, recipe
    assert experiment.data.learn.x == [list(row) for row in rows]
    assert experiment.data.learn.y == expected


@pytest.mark.parametrize("inputs", range(1, 7))
def test_every_gate_has_its_truth_table(inputs):
    for operator, inverted, *negate in product(["and", "or"], *[[False, True]] * (1 + inputs)):
        negated = [at for at in range(inputs) if negate[at]]
        check_truth_table(GateRecipe(operator=operator, inputs=inputs, negated=negated, inverted=inverted))


@given(st.sampled_from(["and", "or"]), st.integers(1, 8), st.floats(0.01, 0.99), st.floats(0.01, 100))
def test_margin_and_confidence_never_change_the_truth_table(operator, inputs, alpha, confidence):
    check_truth_table(
        GateRecipe(operator=operator, inputs=inputs, negated=[0, 0], alpha=alpha, confidence=confidence)
    )


def test_weights_follow_the_formulas():
    assert weights(GateRecipe(operator="and", inputs=3, alpha=0.25, confidence=4)) == [[[-11, 4, 4, 4]]]
    assert weights(GateRecipe(operator="or", inputs=3, alpha=0.25, confidence=4)) == [[[-1, 4, 4, 4]]]


def test_de_morgan_gives_the_same_neuron():
    assert weights(GateRecipe(inverted=True)) == weights(GateRecipe(operator="or", negated=[0, 1]))


def test_negating_an_input_that_is_not_there_is_refused():
    with pytest.raises(ValidationError, match="numbered from 0 to 1"):
        GateRecipe(negated=[2])


@pytest.mark.parametrize(
    ("gates", "first", "second", "output"),
    [
        ("or_nand", [-0.5, 1, 1], [1.5, -1, -1], [-1.5, 1, 1]),
        ("or_and", [-0.5, 1, 1], [-1.5, 1, 1], [-0.5, 1, -1]),
        ("nor_nand", [0.5, -1, -1], [1.5, -1, -1], [-0.5, -1, 1]),
        ("nor_and", [0.5, -1, -1], [-1.5, 1, 1], [0.5, -1, -1]),
    ],
)
def test_the_four_xors(gates, first, second, output):
    assert weights(XorRecipe(gates=gates, confidence=1)) == [[first, second], [output]]
    answers = outputs(build(XorRecipe(gates=gates)), [[0, 0], [0, 1], [1, 0], [1, 1]])
    assert answers == pytest.approx([0, 1, 1, 0], abs=0.01)


@pytest.mark.parametrize(
    ("operator", "logic", "expected"),
    [
        ("and", "min_max", 0.6),
        ("and", "product", 0.42),
        ("and", "lukasiewicz", 0.3),
        ("or", "min_max", 0.7),
        ("or", "product", 0.88),
        ("or", "lukasiewicz", 1),
    ],
)
def test_fuzzy_targets(operator, logic, expected):
    learn = build(FuzzyRecipe(operator=operator, logic=logic)).data.learn
    assert learn.y[learn.x.index([0.6, 0.7])] == pytest.approx(expected)


@pytest.mark.parametrize("operator", ["and", "or"])
def test_the_soft_gate_is_within_0_06_of_lukasiewicz(operator):
    largest = finish(gaps(Run(build(FuzzyRecipe(operator=operator))))).largest
    assert largest["lukasiewicz"] == pytest.approx(0.06, abs=0.002)
    assert largest["min_max"] > largest["product"] > largest["lukasiewicz"]


@pytest.mark.parametrize("recipe", [GateRecipe(), XorRecipe(), FuzzyRecipe(logic="product")])
def test_training_carries_on_from_the_built_weights(recipe):
    before, after = (finish(train_and_report(build(recipe), epochs)) for epochs in (0, 100))
    assert before.experiment.network.weights == weights(recipe)
    assert after.learn.error < before.learn.error
