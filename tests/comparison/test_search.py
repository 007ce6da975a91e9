import pytest

from app.comparison.calls import contest
from app.comparison.requests import SearchRequest
from app.work import finish
from tests.support.runs import reported


def searched(data, **options):
    comparison = finish(contest(SearchRequest(experiment={"data": data}, **options), 600, live=False))
    return comparison.runs, comparison.runs[comparison.chosen]


def hidden(run):
    return run.shape[1:-1]


@pytest.mark.parametrize("strategy", ["grid", "random", "evolution"])
@pytest.mark.parametrize(("preset", "smallest"), [("blobs", [[]]), ("xor", [[2], [3]])])
def test_it_finds_the_smallest_network(strategy, preset, smallest):
    runs, chosen = searched({"preset": preset}, strategy=strategy, max_neurons=3, budget=13, epochs=100)
    assert hidden(chosen) in smallest
    assert chosen.solved
    assert chosen.test.miss <= 0.02
    assert chosen.size == min(run.size for run in runs if run.solved)


def test_the_grid_is_exhaustive():
    runs, _ = searched({"preset": "blobs"}, max_neurons=2, epochs=1)
    assert sorted(map(hidden, runs)) == [[], [1], [1, 1], [1, 2], [2], [2, 1], [2, 2]]


@pytest.mark.parametrize("strategy", ["random", "evolution"])
def test_the_budget_is_spent_on_different_shapes_within_the_bounds(strategy):
    runs, _ = searched({"preset": "xor"}, strategy=strategy, max_layers=3, max_neurons=5, budget=25, epochs=1)
    shapes = {tuple(hidden(run)) for run in runs}
    assert len(runs) == len(shapes) == 25
    assert all(len(shape) <= 3 and max(shape, default=1) <= 5 for shape in shapes)


def test_the_test_rows_play_no_part_in_the_choice():
    data = reported(data={"preset": "xor"}).experiment.data.model_dump()
    turned = data | {"test": {"x": data["test"]["x"], "y": [1 - y for y in data["test"]["y"]]}}
    (runs, chosen), (other_runs, other) = (searched(each, max_layers=1, epochs=60) for each in (data, turned))
    assert [run.changes for run in runs] == [run.changes for run in other_runs]
    assert hidden(chosen) == hidden(other)
    assert other.test.miss == pytest.approx(1 - chosen.test.miss)
    assert [run for run in runs if run.test] == [chosen]


def test_without_a_solution_it_names_the_closest():
    runs, chosen = searched({"preset": "spiral"}, max_layers=1, max_neurons=2, epochs=10)
    assert not chosen.solved
    assert chosen.validation.miss == min(run.validation.miss for run in runs)
