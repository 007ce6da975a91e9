import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.constructions.formula import evaluate
from app.errors import InputError

X = 0.3


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("sin(πx)", math.sin(math.pi * X)),
        ("y = 0.5 + SIN(2pi x)/2", 0.5 + math.sin(2 * math.pi * X) / 2),
        ("f(x) = 4x(1 − x)", 4 * X * (1 - X)),
        ("-x^2", -(X**2)),
        ("2^3^2", 512),
        ("2^-x", 2**-X),
        ("x²(1-x)³", X**2 * (1 - X) ** 3),
        ("(x+1)(x-1)", X**2 - 1),
        ("2e-1x", 0.2 * X),
        ("2exp(-x)", 2 * math.exp(-X)),
        ("e^x", math.exp(X)),
        ("1 - x - x", 1 - 2 * X),
        ("xln(x)", X * math.log(X)),
        ("max(0, x - .1) + min(x, 007)", 2 * X - 0.1),
        ("5x % 1", 0.5),
        ("floor(10x + .5) ÷ 4", 0.75),
    ],
)
def test_reads_arithmetic_as_people_write_it(formula, expected):
    assert evaluate(formula, np.array([X])) == pytest.approx([expected])


@pytest.mark.parametrize(
    ("formula", "cause"),
    [
        ("", "not complete"),
        ("sin(x", "not complete"),
        ("sin", "not complete"),
        ("x +", "not complete"),
        ("2 3", "not complete"),
        ("0,5", "not complete"),
        ("sin(*x)", "not complete"),
        ("sin(x, 2)", "sin takes one value, got 2"),
        ("max(x)", "max takes two values, got 1"),
        ("sinus(x)", "“sinus” is unknown"),
        ("t + 1", "“t” is unknown"),
        ("print(1)", "“print” is unknown"),
        ("x.real", "“.” is unknown"),
        ("[x]", r"“\[” is unknown"),
    ],
)
def test_refuses_anything_else_by_name(formula, cause):
    with pytest.raises(InputError, match=cause):
        evaluate(formula, np.array([X]))


def test_huge_powers_overflow_at_once_instead_of_being_worked_out():
    assert evaluate("9^9^9^9", np.array([X])) == [math.inf]


PIECES = [*"x()+-*/^%,. 019eπ²", "sin", "max", "**", "1e999"]


@given(st.text(max_size=200) | st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_any_text_gives_values_or_a_clear_error(formula):
    try:
        assert evaluate(formula, np.linspace(0, 1, 5)).shape == (5,)
    except InputError as error:
        assert str(error).startswith("formula: ")


@pytest.mark.parametrize("formula", ["-" * 199 + "x", "(" * 99 + "x" + ")" * 99, "x" * 200, "x^" * 99 + "x"])
def test_the_deepest_formulas_that_fit_are_worked_out(formula):
    assert np.abs(evaluate(formula, np.ones(1))) == [1]
