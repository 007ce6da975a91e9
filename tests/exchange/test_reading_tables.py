"""The same small table, saved in the many ways that people save tables."""

import csv
import io
import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.data.tables.table import read_table
from app.errors import InputError
from tests.support.workbooks import workbook

HEADER = ["length", "mass", "fruit"]
ROWS = [[7.5, 1200, "apple"], [-0.25, 950, "pear"], [6.125, 30, "apple"], [8, 4100, "pear"]]
PLAIN = "length,mass,fruit\n7.5,1200,apple\n-0.25,950,pear\n6.125,30,apple\n8,4100,pear\n"
BODY = PLAIN.partition("\n")[2]
GERMAN = "length;mass;fruit\n7,5;1.200;apple\n-0,25;950;pear\n6,125;30;apple\n8;4.100;pear\n"


def read(content, **choices):
    return read_table(content.encode() if isinstance(content, str) else content, **choices)


def cells(table):
    def understood(column):
        return [None if math.isnan(v) else column.label(v) if column.labels else v for v in column.values]

    return [list(row) for row in zip(*map(understood, table.columns), strict=True)]


def titles(table):
    return [column.title for column in table.columns]


SAME_TABLE = {
    "plain": PLAIN,
    "semicolons": PLAIN.replace(",", ";"),
    "tabs": PLAIN.replace(",", "\t"),
    "spaces": PLAIN.replace(",", " "),
    "aligned": " length  mass fruit\n  7.5  1200 apple\n  -0.25 950 pear\n 6.125\t30  apple\n 8 4100 pear",
    "space after commas": PLAIN.replace(",", ", "),
    "markdown": "```\n| length | mass | fruit |\n|---|--:|---|\n"
    + "".join(f"| {line.replace(',', ' | ')} |\n" for line in BODY.split())
    + "```",
    "decimal commas and thousands points": GERMAN,
    "decimal commas between tabs": GERMAN.replace(";", "\t"),
    "decimal commas between spaces": GERMAN.replace(";", "  "),
    "decimal commas in quotes": '"' + GERMAN.strip().replace(";", '","').replace("\n", '"\n"') + '"',
    "thousands commas": PLAIN.replace("1200", '"1,200"').replace("4100", '"4,100"'),
    "thousands spaces": PLAIN.replace("1200", "1\u202f200").replace("4100", "4 100"),
    "typeset minus": PLAIN.replace("-", "−"),
    "minus as brackets": PLAIN.replace("-0.25", "(0.25)"),
    "minus behind": PLAIN.replace("-0.25", "0.25-"),
    "exponents and bare points": PLAIN.replace("1200", "1.2E+3").replace("-0.25", "-.25"),
    "windows line ends": PLAIN.replace("\n", "\r\n"),
    "old mac line ends": PLAIN.replace("\n", "\r"),
    "blank lines": "\n" + PLAIN.replace("\n", "\n  \n"),
    "rows of separators": PLAIN + ",,\n,,\n",
    "trailing separators": PLAIN.replace("\n", ",\n"),
    "trailing separators below the header": "length,mass,fruit\n" + BODY.replace("\n", ",\n"),
    "trailing separator in the header": "length,mass,fruit,\n" + BODY,
    "declared separator": "sep=;\n" + PLAIN.replace(",", ";"),
    "title": "Fruit, weighed\n\n" + PLAIN,
    "padded title": "Fruit we weighed,,\n,,\n" + PLAIN,
    "details": "Exported,2024-01-05\nRows,4\n\n" + PLAIN,
    "comments": "# made by a scale\n# length mass fruit\n" + BODY.replace(",", " "),
    "group names": "Size,,Kind\n" + PLAIN,
    "total": PLAIN + "Total,6280,\n",
    "source": PLAIN + "\nSource: our kitchen\n",
    "a year as the title": "2024,,\n" + PLAIN,
    "many comments": "# made by a scale\n" * 100 + PLAIN,
    "a comment between rows": PLAIN.replace("6.125", "# second day\n6.125"),
    "statistics": PLAIN + "Min,30,\nMax,4100,\nMean (n=4),1570,\nStd dev,1750,\n",
    "source with a comma": PLAIN + "Source: our kitchen, 2024\n",
    "joined files": "length,mass,fruit\n7.5,1200,apple\n-0.25,950,pear\n" + PLAIN.replace(BODY[:30], ""),
    "byte-order mark": PLAIN.encode("utf-8-sig"),
    "utf-16": PLAIN.replace(",", "\t").encode("utf-16"),
    "utf-16 without a mark": PLAIN.encode("utf-16-le"),
    "workbook": workbook(Fruit=[HEADER, *ROWS]),
    "workbook with notes": workbook(Notes=[["Weighed in May"]], Fruit=[HEADER, *ROWS]),
    "workbook with sprawling notes": workbook(N=[["May"], *[[]] * 9, [None] * 9 + ["x"]], F=[HEADER, *ROWS]),
    "workbook with a title": workbook(Fruit=[["Fruit"], [], *([None, *row] for row in [HEADER, *ROWS])]),
    "workbook of text": workbook(Fruit=[line.split(";") for line in GERMAN.split()]),
}


@pytest.mark.parametrize("way", SAME_TABLE)
def test_the_table_is_the_same_however_it_is_saved(way):
    table = read(SAME_TABLE[way])
    assert (titles(table), cells(table)) == (HEADER, ROWS)
    assert not any(column.fault for column in table.columns)


@pytest.mark.parametrize("text", [BODY, "Fruit\n\n" + BODY, BODY.replace("\n", "\n\n")])
def test_no_row_is_lost_without_a_header(text):
    table = read(text)
    assert (titles(table), cells(table)) == (["Column 1", "Column 2", "Column 3"], ROWS)


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1252", ["Größe", "Höhe", "Äpfel"]),
        ("cp1252", ["année", "tamaño", "città"]),
        ("cp1252", ["T (°C)", "área (m²)", "preço (€)"]),
        ("utf-8", ["x₁", "x₂", "Δ"]),
        ("utf-8", ["漓丁辞撂漓", "👨‍🔧 ✅", "Meë Görî-Niçfîgö"]),
    ],
)
@pytest.mark.parametrize("copies", [1, 200])
def test_names_survive_their_encoding(encoding, names, copies):
    assert titles(read(f"{','.join(names)}\n{BODY * copies}".encode(encoding))) == names


def test_the_encoding_can_be_chosen():
    content = f"рост,вес,фрукт\n{BODY}".encode("cp1251")
    assert "set the encoding" in read(content).notes[0]
    assert titles(read(content, encoding="cp1251")) == ["рост", "вес", "фрукт"]
    with pytest.raises(InputError, match="not valid utf-8"):
        read(content, encoding="utf-8-sig")


@pytest.mark.parametrize(
    "text",
    [
        "length,mass,fruit\ncm,g,\n" + BODY,
        "length,mass,fruit\n(cm),[g],-\n" + BODY,
        "length,mass,fruit\n7.5 cm,1200g,apple\n-0.25 cm,950g,pear\n6.125 cm,30g,apple\n8 cm,4100g,pear",
    ],
)
def test_units_join_the_names(text):
    table = read(text)
    assert (titles(table), cells(table)) == (["length (cm)", "mass (g)", "fruit"], ROWS)


def test_units_of_any_spelling():
    assert titles(read("t,u,c\ns,mV,mol/L\n1,2,3\n4,5,6\n")) == ["t (s)", "u (mV)", "c (mol/L)"]
    table = read("price,n\n" + "".join(f"{i * i}.5 kr,{i}\n" for i in range(20)))
    assert (titles(table), cells(table)[3]) == (["price (kr)", "n"], [9.5, 3])


MEASURED = "x,y,z\n1.5,20,3\n2.5,10,4\n0.5,50,9\n4,30,1\n3,25,7\n2,15,2\n"


@pytest.mark.parametrize(
    "footer", ["13.5,150,26", "2.25,25,4.33", "13.5,150,26\n2.25,25,4.33", "13.5,150,Total"]
)
def test_sums_and_means_are_known_by_their_numbers(footer):
    table = read(MEASURED + footer)
    assert cells(table) == cells(read(MEASURED))
    assert "of sums or means, from line 8" in table.notes[0]


@pytest.mark.parametrize(
    "text",
    [
        MEASURED + "13.5,150,5",
        "name,x,y\nAda,1,5\nBen,2,3\nMax,7,1",
        "0,0,0,0\n0,0,0,0\n0,0,1,0\n0,1,0,0\n1,0,0,1\n1,1,1,1",
        "x,y,c\n-1,-1,out\n1,1,out\n-1,1,out\n1,-1,out\n0,0,in\n0,0,in",
    ],
)
def test_a_real_last_row_is_kept(text):
    assert read(text).lines[-1] == text.count("\n") + 1


def test_an_unnamed_first_column_of_row_numbers_is_an_id():
    table = read(",x,y\n" + "".join(f"{7 * i % 30},{i * i},{i % 2}\n" for i in range(20)))
    assert [column.kind for column in table.columns] == ["id", "number", "number"]


def test_row_names_as_r_writes_them():
    table = read('"wait" "time"\n"1" 3.600 79\n"2" 1.800 54\n"3" 3.333 74\n')
    assert (titles(table), table.columns[0].kind) == (["Row name", "wait", "time"], "id")
    assert cells(table)[0] == [1, 3.6, 79]


def test_row_names_with_a_separator_at_each_lines_end():
    assert titles(read("wait,time,\n1,3.6,79,\n2,1.8,54,\n")) == ["Row name", "wait", "time"]


def test_a_date_is_a_date_even_as_a_spreadsheets_number():
    kinds = [
        column.kind
        for column in read("Date sold,day,price\n45352,3 May 2024,45352\n45360,9 May 2024,45360\n").columns
    ]
    assert kinds == ["date", "date", "number"]


@pytest.mark.parametrize("form", ["2024-05-0{}T10:00:00Z", '"May {}, 2024"', "{}. März 2024", "0{}.05.2024"])
def test_dates_are_not_categories(form):
    text = "when,x\n" + "".join(f"{form.format(1 + i % 3)},{i * i}\n" for i in range(9))
    assert read(text).columns[0].kind == "date"


def test_numbers_as_names():
    assert titles(read("0,1,2\n0.5,0.25,1\n0.75,0.5,0\n")) == ["0", "1", "2"]
    assert titles(read("town,2019,2020,2021\nA,5,6,7\nB,1,3,2\n")) == ["town", "2019", "2020", "2021"]
    assert titles(read("10,20\n1,2\n3,4\n", header=True)) == ["10", "20"]


def test_a_table_of_words_alone():
    body = "sunny,hot,no\nrain,mild,yes\nsunny,mild,yes\nrain,hot,no\n"
    assert titles(read("sky,heat,play\n" + body)) == ["sky", "heat", "play"]
    assert len(read(body).lines) == 4


@pytest.mark.parametrize("blank", ["", "NA", "n/a", "?", "NaN", "#DIV/0!", "-", "n.d.", "k.A."])
def test_missing_numbers(blank):
    assert cells(read(PLAIN.replace("1200", blank)))[0] == [7.5, None, "apple"]


def test_none_and_minus_are_real_words():
    assert cells(read("x,sauce,sign\n1,None,-\n2,Hot,+\n4,NA,-\n")) == [
        [1, "None", "-"],
        [2, "Hot", "+"],
        [4, None, "-"],
    ]


def test_yes_and_no_in_several_spellings_and_a_dash_for_neither():
    table = read("x,ok\n1,yes\n2,no\n4,yes\n5,no\n7,1\n8,FALSE\n9,-\n")
    assert [ok for _, ok in cells(table)] == ["yes", "no", "yes", "no", "yes", "no", None]


def test_a_remark_among_numbers_is_named_however_often_it_comes():
    table = read("x,y\n" + "".join(f"{i * i if i % 3 else '<1'},{i % 2}\n" for i in range(30)))
    assert table.columns[0].fault.startswith('line 2, column "x": "<1" is not a number')


def test_a_likely_code_for_a_missing_value_is_pointed_out():
    assert "-999 on line 3" in read(PLAIN.replace("950", "-999")).columns[1].notes[0]


def test_spellings_of_a_label_are_merged_and_reported():
    column = read("x,y\n1,Red wine\n2,red  wine \n3,Red wine\n5,Rosé\n7,Rose\u0301\n").columns[1]
    assert column.labels == ["Red wine", "Rosé"]
    assert '"red  wine" as "Red wine"' in column.notes[0]


def test_doubtful_marks_are_not_guessed():
    text = 'x,y\n"1,200",a\n950,b\n'
    assert read(text).columns[0].fault.startswith('line 2, column "x": "1,200" could be 1200 or 1.2.')
    assert cells(read(text, decimal="point"))[0][0] == 1200
    assert cells(read(text, decimal="comma"))[0][0] == 1.2
    assert "could be 1.2 or 1200" in read("x;y\n1.200;a\n950;b\n").columns[0].fault


def test_a_workbooks_numbers_are_never_taken_for_thousands():
    assert cells(read(workbook(S=[["x", "y"], [1.234, "3,5"], [2.345, "4,5"]])))[0] == [1.234, 3.5]


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        ("about 6", "is not a number"),
        ("inf", "is not a number"),
        ("1e99", "is too large"),
        ('"6,1"', "has another decimal mark"),
        ("6 kg", "is not in the same unit"),
    ],
)
def test_an_odd_value_is_named_with_its_line(value, cause):
    fault = read(PLAIN.replace("6.125", value)).columns[0].fault
    assert fault.startswith('line 4, column "length"') and cause in fault


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "file: it is empty"),
        ("length,mass,fruit\n", "line 1: there are column names, but no rows"),
        ("length\n1\n2\n", "line 1: found only one column"),
        (PLAIN.replace("950,", ""), "line 3: expected 3 values, as in the header, but found 2"),
        (PLAIN.replace("950,", "9,50,"), "line 3: expected 3 values, as in the header, but found 4"),
        (BODY.replace("1200,", ""), "line 1: expected 3 values, as in the other rows, but found 2"),
        ("x,y,c\n1,5,2,5,a\n3,5,4,5,b\n", "line 1: there are 3 column names, but the rows have 5 values"),
        (PLAIN.replace("950,pear", '950,"pear'), "line 3: a quote opens here"),
        ("x y city\n1 2 Rome\n3 4 New York\n5 6 Oslo\n7 8 Bonn\n", "line 3: .* have spaces in them"),
        ("x,1,2,3,4,5,6,7,8,9\nclass,a,b,a,b,a,b,a,b,a\n", "line 1: each example seems to be a column"),
        ('{"x": [1, 2]}', "line 1: this is JSON"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "neither text nor a workbook"),
        (SAME_TABLE["workbook"][:300], "damaged"),
    ],
)
def test_a_wrong_file_is_refused_with_the_cause(content, message):
    with pytest.raises(InputError, match=message):
        read(content)


def test_a_sheet_can_be_chosen():
    content = workbook(Small=[["a", "b"], [1, 2]], Large=[HEADER, *ROWS])
    assert cells(read(content, sheet="Small")) == [[1, 2]]
    with pytest.raises(InputError, match='there is no "Other", only "Small", "Large"'):
        read(content, sheet="Other")


@settings(max_examples=80, derandomize=True, deadline=None)
@given(
    st.lists(
        st.tuples(*[st.floats(-1e9, 1e9)] * 2, st.sampled_from(["a b", 'c,"d"', "e;f"])),
        min_size=2,
        max_size=9,
    ),
    st.sampled_from(",;\t"),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    st.booleans(),
)
def test_what_a_csv_writer_wrote_reads_back_exactly(rows, separator, encoding, decimal_commas):
    out = io.StringIO()
    mark = "," if decimal_commas else "."
    written = [[repr(a).replace(".", mark), repr(b).replace(".", mark), word] for a, b, word in rows]
    csv.writer(out, delimiter=separator).writerows([HEADER, *written])
    table = read(out.getvalue().encode(encoding), decimal="comma" if decimal_commas else "point")
    assert (titles(table), cells(table)) == (HEADER, [list(row) for row in rows])
