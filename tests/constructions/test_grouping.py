import pytest

from app.constructions.grouping import MOST_ROWS, resonate
from app.experiment.document import Experiment
from app.experiment.run import Run
from app.work import finish


def group(data, **view):
    return finish(resonate(Run(Experiment.model_validate({"data": data, "view": view})).experiment))


def test_boxes_are_in_the_users_units_on_the_plots_axes():
    x = [[10, -5, 0], [20, -4, 1], [90, 5, 9]]
    data = {"learn": {"x": x, "y": [0, 1, 0]}, "bounds": [[0, 100], [-5, 5], [0, 10]]}
    grouping = group(data, vigilance=0.9, axes=[2, 0])
    assert grouping.box == [0, 0, 1]
    assert grouping.corners[1] == pytest.approx([0, 10, 1, 20])
    assert group(data, vigilance=0.91).box == [0, 1, 2]


def test_labels_play_no_part():
    x = [[0.1, 0.1], [0.2, 0.2], [0.9, 0.8]]
    assert group({"learn": {"x": x, "y": [0, 1, 0]}}) == group({"learn": {"x": x, "y": [1, 1, 1]}})


def test_an_empty_square_has_no_boxes():
    assert group({"preset": "empty"}).boxes == 0


def test_a_large_set_says_how_much_of_it_was_grouped():
    grouping = group({"preset": "blobs", "count": 3000, "test_share": 0})
    assert (len(grouping.box), grouping.rows) == (MOST_ROWS, 3000)
