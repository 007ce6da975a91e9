from typing import get_args

import numpy as np
import pytest

from app.constructions import build
from app.constructions.characters import DIGITS, LETTERS, noisy_copies
from app.experiment.recipes import CharactersRecipe, Letter
from app.experiment.report import train_and_report
from app.work import finish


def test_the_font_reads_from_the_top_left_and_has_no_twins():
    assert LETTERS["L"] == [1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 1, 1]
    assert tuple(LETTERS) == get_args(Letter)
    for font in (DIGITS, LETTERS):
        assert len({tuple(picture) for picture in font.values()}) == len(font)


def test_noise_moves_pixels_towards_their_opposite_and_no_further():
    def copies(noise):
        return noisy_copies([[0, 1]], 5000, noise, np.random.default_rng(0))

    assert (copies(0) == [0, 1]).all()
    half_normal_mean = 0.2 * np.sqrt(2 / np.pi)
    assert copies(0.2).mean(axis=0) == pytest.approx([half_normal_mean, 1 - half_normal_mean], abs=0.01)
    assert (copies(1).min(), copies(1).max()) == (0, 1)


def test_test_pictures_are_new_ones_and_classes_are_balanced():
    data = build(CharactersRecipe(letter="T")).data
    assert data.class_names == ["not T", "T"]
    assert np.mean(data.learn.y) == np.mean(data.test.y) == 0.5
    assert not set(map(tuple, data.learn.x)) & set(map(tuple, data.test.x))


@pytest.mark.parametrize("letter", LETTERS)
def test_the_perceptron_rule_tells_each_letter_from_the_rest(letter):
    experiment = build(CharactersRecipe(letter=letter, copies=0))
    training = experiment.training.model_copy(update={"optimizer": "perceptron", "loss": "mse"})
    assert finish(train_and_report(experiment.model_copy(update={"training": training}), 200)).learn.miss == 0


def test_ten_digits_are_read_from_pictures_not_seen_before():
    report = finish(train_and_report(build(CharactersRecipe(alphabet="digits")), 200))
    assert report.learn.miss == 0
    assert report.test.miss <= 0.1
