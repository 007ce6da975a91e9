import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from app.nn.resonance import fuzzy_art
from app.work import finish

rows = arrays(float, st.tuples(st.integers(1, 40), st.integers(1, 4)), elements=st.floats(0, 1))


def group(x, vigilance, rate=1):
    return finish(fuzzy_art(np.array(x, dtype=float), vigilance, rate))


def test_a_case_worked_by_hand():
    # At vigilance 0.8 a box's width and height may add up to 0.4. The last row would take box 0 to 0.5.
    found = group([[0.1, 0.1], [0.3, 0.2], [0.9, 0.9], [0.2, 0.3], [0.4, 0.3]], 0.8)
    assert found.box.tolist() == [0, 0, 1, 0, 2]
    assert found.refusals.tolist() == [0, 0, 1, 0, 2]
    assert found.low[3] == pytest.approx([0.1, 0.1])
    assert found.high[3] == pytest.approx([0.3, 0.3])


def test_the_second_choice_learns_when_the_first_fails_the_vigilance_test():
    # For 0.31 the box [0, 0.3] scores 0.69/0.701 and the box at 0.5 scores 0.81/1.001.
    found = group([[0], [0.3], [0.5], [0.31]], 0.7)
    assert (found.box[3], found.refusals[3]) == (1, 1)


def test_a_slow_box_grows_only_part_of_the_way():
    found = group([[0.2, 0.2], [0.4, 0.1]], 0.5, rate=0.5)
    assert found.low[1] == pytest.approx([0.2, 0.15])
    assert found.high[1] == pytest.approx([0.3, 0.2])


def test_higher_vigilance_gives_more_boxes():
    x = np.random.default_rng(0).random((300, 2))
    counts = [group(x, vigilance).boxes for vigilance in (0, 0.5, 0.7, 0.9, 1)]
    assert counts == sorted(set(counts))
    assert (counts[0], counts[-1]) == (1, 300)


def test_no_rows_make_no_boxes():
    assert group(np.empty((0, 2)), 0.5).boxes == 0


@given(rows, st.floats(0, 1))
def test_each_box_is_the_hull_of_its_rows_and_no_larger_than_vigilance_allows(x, vigilance):
    found = group(x, vigilance)
    for row, box in enumerate(found.box):
        members = x[: row + 1][found.box[: row + 1] == box]
        assert found.low[row] == pytest.approx(members.min(axis=0), abs=1e-9)
        assert found.high[row] == pytest.approx(members.max(axis=0), abs=1e-9)
        assert np.ptp(members, axis=0).mean() <= 1 - vigilance + 1e-9
