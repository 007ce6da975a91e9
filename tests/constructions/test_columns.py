import numpy as np
import pytest
from pydantic import ValidationError
from scipy.special import expit

from app.constructions import build
from app.constructions.gaps import gaps
from app.errors import InputError
from app.experiment.document import Experiment
from app.experiment.recipes import ColumnsRecipe
from app.experiment.report import train_and_report
from app.experiment.run import Run
from app.work import finish


def run_of(**choices):
    return Run(build(ColumnsRecipe(**choices)))


def outputs(run, x):
    return finish(run.predict(np.array(x)[:, None]))[:, 0]


def largest_error(**choices):
    return finish(gaps(run_of(**choices))).largest["function"]


def test_the_known_errors_for_a_sine():
    assert round(largest_error(columns=10), 3) == 0.083
    assert round(largest_error(columns=100), 4) == 0.0057


def test_the_network_is_the_sum_of_its_columns_in_the_users_units():
    run = run_of(formula="40x - 15", columns=3, edges=[0.2, 0.9], steepness=7)
    x = np.linspace(0, 1, 50)
    columns = [(0, 0.2, -11), (0.2, 0.9, 7), (0.9, 1, 23)]
    expected = sum(f * (expit(21 * (x - a)) + expit(-21 * (x - b)) - 1) for a, b, f in columns)
    assert run.layout.sizes == [1, 6, 1]
    assert outputs(run, x) == pytest.approx(expected)


@pytest.mark.parametrize("columns", [1, 2, 7, 10, 99, 100])
@pytest.mark.parametrize("output", ["linear", "sigmoid"])
def test_each_column_is_as_high_as_the_function_at_its_middle(columns, output):
    # With an odd number, one middle is at 0.5, where f is 1 and ln(f / (1 - f)) has no value.
    middles = (np.arange(columns) + 0.5) / columns
    run = run_of(columns=columns, output=output, steepness=40)
    assert outputs(run, middles) == pytest.approx(np.sin(np.pi * middles), abs=0.0011)


@pytest.mark.parametrize("output", ["linear", "sigmoid"])
@pytest.mark.parametrize(("formula", "height"), [("0", 0), ("-3", -3), ("250", 250), ("ln(x)", np.log(0.25))])
def test_functions_beyond_0_and_1(output, formula, height):
    run = run_of(formula=formula, columns=2, output=output, steepness=40)
    assert outputs(run, [0.25]) == pytest.approx([height], rel=0.002, abs=0.0011)


def test_a_drawn_function_is_joined_by_straight_lines():
    run = run_of(drawn=[0, 1, 0.5], columns=2, steepness=40)
    assert outputs(run, [0.25, 0.75]) == pytest.approx([0.5, 0.75])


@pytest.mark.parametrize(
    ("formula", "cause"),
    [
        ("sqrt(x - 0.5)", "has no value at x = 0.00125"),
        ("1/(x - 0.25)", "is beyond .* at x = 0.25"),
    ],
)
def test_a_function_with_a_hole_is_refused_with_its_place(formula, cause):
    with pytest.raises(InputError, match=cause):
        run_of(formula=formula)


@pytest.mark.parametrize("edges", [[0.5], [0.6, 0.4], [0.5, 0.5], [0, 0.5], [0.5, 1]])
def test_edges_must_fit_the_columns(edges):
    with pytest.raises(ValidationError, match="edges: "):
        ColumnsRecipe(columns=3, edges=edges)


@pytest.mark.parametrize("columns", [1, 10, 100])
@pytest.mark.parametrize("output", ["linear", "sigmoid"])
def test_training_improves_on_the_columns(columns, output):
    experiment = build(ColumnsRecipe(columns=columns, output=output))
    before, after = (finish(train_and_report(experiment, epochs)).learn.error for epochs in (0, 300))
    assert after < before


def test_gaps_need_a_recipe():
    with pytest.raises(InputError, match="not built"):
        finish(gaps(Run(Experiment())))
