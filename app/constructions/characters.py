"""Characters on a 3 by 5 grid as rows of 15 inputs, from the top left, with 1 for ink."""

import numpy as np
from numpy.typing import ArrayLike

from app.arrays import Array
from app.experiment.data import Data, Rows
from app.experiment.document import Experiment
from app.experiment.network import Network
from app.experiment.recipes import CharactersRecipe
from app.experiment.training import Training

WIDTH, HEIGHT = 3, 5

_DIGITS = """
    0   1   2   3   4   5   6   7   8   9
    ### .#. ### ### #.# ### ### ### ### ###
    #.# ##. ..# ..# #.# #.. #.. ..# #.# #.#
    #.# .#. ### .## ### ### ### .#. ### ###
    #.# .#. #.. ..# ..# ..# #.# .#. #.# ..#
    ### ### ### ### ..# ### ### .#. ### ###
"""
_LETTERS = """
    A   C   E   F   H   I   J   L   O   P   T   U   X   Y
    .#. ### ### ### #.# ### ..# #.. ### ### ### #.# #.# #.#
    #.# #.. #.. #.. #.# .#. ..# #.. #.# #.# .#. #.# #.# #.#
    ### #.. ##. ##. ### .#. ..# #.. #.# ### .#. #.# .#. .#.
    #.# #.. #.. #.. #.# .#. #.# #.. #.# #.. .#. #.# #.# .#.
    #.# ### ### #.. #.# ### ### ### ### #.. .#. ### #.# .#.
"""


def _read_font(sheet: str) -> dict[str, list[float]]:
    glyphs = zip(*(line.split() for line in sheet.strip().splitlines()), strict=True)
    return {name: [float(pixel == "#") for pixel in "".join(lines)] for name, *lines in glyphs}


DIGITS, LETTERS = _read_font(_DIGITS), _read_font(_LETTERS)


def noisy_copies(pictures: ArrayLike, copies: int, noise: float, generator: np.random.Generator) -> Array:
    """Each picture `copies` times, with every pixel moved a random way towards its opposite."""
    clean = np.tile(np.asarray(pictures, dtype=float), (copies, 1))
    smudge = np.minimum(1, np.abs(generator.normal(0, noise, clean.shape)))
    smudged: Array = clean + smudge * (1 - 2 * clean)
    return smudged.round(2)


def build_characters(recipe: CharactersRecipe) -> Experiment:
    if recipe.alphabet == "digits":
        names = list(DIGITS)
        pictures, labels = list(DIGITS.values()), list(range(len(DIGITS)))
    else:
        names = [f"not {recipe.letter}", recipe.letter]
        others = [picture for letter, picture in LETTERS.items() if letter != recipe.letter]
        # As many of the one letter as of the rest, or always saying "no" would score well.
        pictures = [picture for other in others for picture in (LETTERS[recipe.letter], other)]
        labels = [1, 0] * len(others)

    generator = np.random.default_rng(recipe.seed)
    learn, test = (noisy_copies(pictures, recipe.copies, recipe.noise, generator).tolist() for _ in range(2))
    return Experiment(
        data=Data(
            learn=Rows(x=pictures + learn, y=labels * (1 + recipe.copies)),
            test=Rows(x=test, y=labels * recipe.copies),
            feature_names=[f"r{row + 1}c{column + 1}" for row, column in np.ndindex(HEIGHT, WIDTH)],
            class_names=names,
            image=(WIDTH, HEIGHT),
        ),
        # Small starting weights leave a neuron's picture to show what it learned, and not how it began.
        network=Network(hidden=[], init="uniform", output="softmax" if len(names) > 2 else "auto"),
        training=Training(loss="cross_entropy"),
    )
