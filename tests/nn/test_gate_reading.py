import itertools
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.nn.gate_reading import corners, read_table

LETTERS = "ABCDEF"


def read_neuron(weights, names):
    return read_table(weights[0] + corners(len(names)) @ weights[1:] > 0, names)


def test_corners_count_upwards_in_binary():
    assert corners(2).tolist() == [[0, 0], [0, 1], [1, 0], [1, 1]]


@pytest.mark.parametrize(
    ("weights", "words", "name"),
    [
        ([-1.5, 1, 1], "A and B", "AND"),
        ([-0.5, 1, 1], "A or B", "OR"),
        ([1.5, -1, -1], "not A or not B", "NAND"),
        ([0.5, -1, -1], "not A and not B", "NOR"),
        ([-0.5, 1, -1], "A and not B", None),
        ([-0.5, -1, 1], "not A and B", None),
        ([0.5, -1], "not A", "NOT"),
        ([-0.5, 0.1, 1], "B", None),
        ([3, -1, 1], "always on", None),
        ([0, 0, 0], "never on", None),
        ([-1.5, 1, 1, 1], "at least 2 of A, B and C", None),
        ([-2.5, 2, 1, 1], "A and (B or C)", None),
        ([-0.5, 2, 1, -1], "A or (B and not C)", None),
        ([-2.5, 2, 2, 1, 1], None, None),
        ([-2.5, 2, 1, 1, 1], "(A and B) or (A and C) or (A and D) or (B and C and D)", None),
    ],
)
def test_neurons_read_as_worked_by_hand(weights, words, name):
    gate = read_neuron(weights, LETTERS[: len(weights) - 1])
    assert (gate.words, gate.name) == (words, name)


def test_inputs_that_never_change_the_answer_are_left_out():
    gate = read_neuron([-1.5, 1, 0.1, 1, -0.1], "ABCD")
    assert (gate.words, gate.name, gate.used) == ("A and C", "AND", (0, 2))


@pytest.mark.parametrize(
    ("answers", "words", "name"),
    [
        ([0, 1, 1, 0], "A or B, but not both", "XOR"),
        ([1, 0, 0, 1], "A the same as B", "XNOR"),
        ([0, 1, 1, 0, 1, 0, 0, 1], "an odd number of A, B and C", "XOR"),
        ([0, 1, 1, 0, 1, 0, 0, 0], None, None),
    ],
)
def test_tables_that_no_plane_can_make(answers, words, name):
    gate = read_table(answers, LETTERS[: len(answers).bit_length() - 1])
    assert (gate.words, gate.name) == (words, name)


def as_python(words):
    counted = re.sub(
        r"at least (\d) of ([^)]+)",
        lambda found: f"sum([{found[2].replace(' and ', ', ')}]) >= {found[1]}",
        words,
    )
    return counted.replace("always on", "True").replace("never on", "False")


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.integers(-4, 4), min_size=2, max_size=7))
def test_the_words_are_true_at_every_corner(weights):
    bias, *rest = weights
    names = LETTERS[: len(rest)]
    words = read_neuron(weights, names).words
    assert words or len(rest) > 3
    for corner in itertools.product([0, 1], repeat=len(rest)) if words else []:
        on = bias + sum(weight * value for weight, value in zip(rest, corner, strict=True)) > 0
        assert bool(eval(as_python(words), dict(zip(names, corner, strict=True)))) == on
