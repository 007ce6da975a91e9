"""From a table to an experiment: the guesses, the encoding of words, and the split."""

from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.errors import InputError
from app.exchange.importing import TableChoices, import_table, preview_table
from app.experiment.run import Run

BIRDS = "\n".join(
    ["Bird ID,species,site,ringed,seen,wing (mm),mass,ring no,region,remark,year"]
    + [
        f"B{i},{'wren' if i < 30 else 'robin'},{['hill', 'lake', 'wood'][i % 3]},{['yes', 'no'][i % 2]},"
        f"2024-05-{1 + i % 28:02},{'NA' if i == 3 else 50 + i * 0.75},{9 + i * i % 17},{100 + i},north,"
        f"{['thin', 'wet'][i % 2] if i % 7 == 0 else ''},{2021 + i % 3}"
        for i in range(41)
    ]
).encode()


def imported(content=BIRDS, **choices):
    return import_table(content.encode() if isinstance(content, str) else content, TableChoices(**choices))


def all_rows(data):
    return sorted((*x, y) for rows in (data.learn, data.test) for x, y in zip(rows.x, rows.y, strict=True))


def test_the_guesses_for_a_field_notebook():
    result = imported()
    data = result.experiment.data
    assert (data.task, data.target_name, data.class_names) == ("classification", "species", ["robin", "wren"])
    assert data.feature_names == [
        "site: hill",
        "site: lake",
        "site: wood",
        "ringed: yes",
        "wing (mm)",
        "mass",
        "year",
    ]
    assert (1, 0, 0, 1, 50, 9, 2021, 1) in all_rows(data)
    assert result.experiment.view.axes[0] == 4
    assert result.notes[0] == (
        'Left out "Bird ID" (an ID), "seen" (dates), "ring no" (an ID), "region" (always the same), '
        '"remark" (mostly missing).'
    )


def test_only_rows_missing_a_used_value_are_dropped():
    result = imported()
    assert len(all_rows(result.experiment.data)) == 40
    assert 'Dropped 1 of 41 rows for missing values, the first on line 5: 1 in "wing (mm)".' in result.notes
    assert len(all_rows(imported(features="mass,year").experiment.data)) == 41


def test_the_split_is_seeded_and_stratified():
    first, same, other = (
        imported(features="mass,6", test_share=0.2, seed=s).experiment.data for s in (1, 1, 2)
    )
    assert first == same and first.test != other.test
    assert Counter(first.test.y) == Counter(other.test.y) == {0: 2, 1: 6}


def test_columns_go_by_name_or_number():
    data = imported(target="7", features="Wing (MM), #11").experiment.data
    assert (data.target_name, data.feature_names) == ("mass", ["wing (mm)", "year"])
    assert imported('"a, b",c,d\n1,5,0\n4,2,1\n', features='"a, b"').experiment.data.feature_names == ["a, b"]


@pytest.mark.parametrize(
    ("content", "target", "task"),
    [
        ("x,y,c\n0.1,0.5,0\n0.7,0.2,1\n0.3,0.9,1\n", "c", "classification"),
        ("size,price\n" + "".join(f"{i * i},{100 + 7 * i}\n" for i in range(30)), "price", "regression"),
        ("".join(f"{1 + i // 10},{i * 0.37},{i * i}\n" for i in range(30)), "Column 1", "classification"),
        ("x,y\n" + "".join(f"{i},{i * i}\n" for i in range(30)), "y", "regression"),
        ("a,label,b\n0.1,3,0.5\n0.2,4,0.7\n0.4,3,0.1\n", "label", "classification"),
    ],
)
def test_the_guessed_target(content, target, task):
    data = imported(content).experiment.data
    assert (data.target_name, data.task) == (target, task)


def test_a_truth_table_keeps_all_its_rows_for_training():
    data = imported("a b out\n0 0 0\n0 1 1\n1 0 1\n1 1 0\n").experiment.data
    assert (all_rows(data), data.test.x) == ([(0, 0, 0), (0, 1, 1), (1, 0, 1), (1, 1, 0)], [])


def test_numbered_classes_keep_their_names_and_order():
    data = imported("x,class\n0.5,10\n0.25,-1\n0.75,2\n").experiment.data
    assert (data.class_names, all_rows(data)) == (["-1", "2", "10"], [(0.25, 0), (0.5, 2), (0.75, 1)])


@pytest.mark.parametrize(
    ("choices", "message"),
    [
        (
            {"target": "colour"},
            'target: there is no column "colour". The columns are 1 "Bird ID", 2 "species"',
        ),
        ({"target": "mass", "features": "mass,year"}, '"mass" is the target'),
        ({"task": "regression"}, 'task: "species" holds words'),
        ({"target": "Bird ID"}, "40 classes is more than the limit of 12"),
        ({"target": "region"}, 'every usable row has the class "north"'),
        ({"features": ","}, "there is no column to predict"),
    ],
)
def test_a_choice_that_cannot_work_is_refused(choices, message):
    with pytest.raises(InputError, match=message):
        imported(**choices)


def test_a_faulty_column_is_previewed_and_can_be_left_out():
    content = BIRDS.replace(b",51.5,", b",about 51,")
    preview = preview_table(content, TableChoices())
    assert preview.problem.startswith('line 4, column "wing (mm)": "about 51" is not a number')
    assert [column.kind for column in preview.columns[:6]] == ["id", *["category"] * 3, "date", "number"]
    assert preview_table(content, TableChoices(features="mass")).problem is None


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("x,y\n" + "0.5,1\n" * 50_001, "50,001 rows is more than the limit of 50,000"),
        ("x,y\n" + "0.5,1\n" * 1_000_000, "rows is more than the limit of 50,000"),
        ("1," * 5_000_000 + "1", "more than the limit"),
    ],
    ids=["a row too many", "far too long", "far too wide"],
)
def test_a_table_past_the_limits_is_refused(content, message):
    with pytest.raises(InputError, match=message):
        imported(content)


PIECES = [
    *',,,;;\t  \n\n\n"#|-.()%',
    "1",
    "2",
    "30",
    "0.5",
    "1,234",
    "1e9",
    "NA",
    "a",
    "yes",
    "Total",
    "cm",
    "é",
    "\0",
]


@settings(max_examples=400, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=60).map("".join), st.sampled_from([None, True, False]))
def test_any_text_gives_a_usable_experiment_or_a_message(text, header):
    try:
        experiment = imported(text, header=header).experiment
    except InputError as refusal:
        assert str(refusal).startswith(("line ", "file:", "table:", "target", "features:"))
    else:
        assert Run(experiment).layout.sizes[0] == len(experiment.data.feature_names)
