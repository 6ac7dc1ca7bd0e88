import pytest

from logit_desktop.data.options import NO_HEADER
from tests.data.helpers import codes, notice, read, refusal, remedied, shown, texts

HEADER = "age,weight,died\n"
BODY = "61,70,no\n52,81,yes\n40,66,no\n73,90,no\n"
TABLE = {
    "age": ["61", "52", "40", "73"],
    "weight": ["70", "81", "66", "90"],
    "died": ["no", "yes", "no", "no"],
}


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("Audit\n" + HEADER + BODY, "titles"),
        ("Exported:,2024-01-01\nRows:,4\n" + HEADER + BODY, "titles"),
        ("Audit, ward 3, 2024\n" + HEADER + BODY, "titles"),
        ("Patient,,Outcome\n" + HEADER + BODY, "titles"),
        (HEADER + "years,kg,\n" + BODY, "second-header"),
        (HEADER + "-,-,\n" + BODY, "second-header"),
        (HEADER + "Age at entry,Body weight,Died on the ward\n" + BODY, "second-header"),
        (HEADER + BODY + "Total,307,\n", "totals"),
        (HEADER + BODY + "226,307,\n", "totals"),
        (HEADER + BODY + "Mean,76.75,\nSD,10.9,\n", "totals"),
        (HEADER + BODY.replace("40,", "Subtotal,151,\n40,"), "totals"),
        (HEADER + BODY + "\nSource: the ward, 2024, page 3, table 1\n* estimated\n", "notes"),
        (HEADER + BODY + "(4 rows)\n", "notes"),
        (HEADER + BODY.replace("40,", HEADER + "40,"), "repeated-header"),
    ],
)
def test_what_surrounds_the_data_is_left_out_with_a_notice(text, code):
    reading = read(text)
    assert shown(reading.table) == TABLE
    assert codes(reading) == [code]


@pytest.mark.parametrize(
    "text",
    [
        HEADER + BODY.replace("\n", ",\n"),
        HEADER.replace("\n", ",\n") + BODY,
        HEADER + "---,------,----\n" + BODY,
        HEADER + ",,\n \n" + BODY + ",,\n",
    ],
)
def test_what_holds_no_value_is_dropped_quietly(text):
    reading = read(text)
    assert (shown(reading.table), codes(reading)) == (TABLE, [])


@pytest.mark.parametrize(
    "text",
    [
        "operation,age\npartial,61\npartial,52\npartial,40\ntotal,33\n",
        "rating,age,sex\ngood,61,m\npoor,52,f\ngood,40,f\naverage,33,m\n",
        "id,age,bmi\nP1,refused,refused\nP2,50,22.1\nP3,40,25.2\nP4,44,22\n",
        "id,age,died\n1,61,no\n2,52,yes\n3,40,no\n4,,\n",
        "age,sex,died\n,,no\n52,m,yes\n40,f,no\n,f,\n",
        "x,y\n1,0\n2,0\n3,1\n6,1\n",
        "name,city\nAnn,Rome\nBob,Oslo\nCy,Bern\nDi,Riga\n",
    ],
)
def test_rows_that_only_resemble_something_else_are_kept(text):
    table = read(text).table
    assert table.row_count == 4
    assert [column.name for column in table.columns] == text.split("\n")[0].split(",")


@pytest.mark.parametrize(
    "text",
    [
        BODY,
        "<18,70,no\n" + BODY,
        ",,yes\n" + BODY,
        "1 2\n3 4\n",
        "male,yes\nfemale,no\n" * 2 + "male,no\n" * 4,
    ],
)
def test_a_file_without_a_header_loses_no_row(text):
    reading = read(text)
    assert reading.table.row_count == text.count("\n")
    assert reading.table.columns[0].name == "column 1"
    assert notice(reading, "no-header").severity == "warning"


def test_each_guess_can_be_undone():
    years = read("country,2019,2020\nFrance,1,2\nSpain,3,4\nItaly,5,6\n")
    assert "2020" in remedied(years, "no-header").table
    assert remedied(read(HEADER + BODY + "Total,307,\n"), "totals").table.row_count == 5
    assert read(HEADER + BODY, header_row=NO_HEADER).table.row_count == 5
    assert shown(read("a,b,c\n\n" + HEADER + BODY, header_row=3).table) == TABLE
    assert refusal(HEADER + BODY, header_row=99).code == "no-such-header"


def test_a_second_header_row_gives_units_or_completes_the_names():
    assert read(HEADER + "(years),[kg],\n" + BODY).table["weight"].unit == "kg"
    table = read("id,pressure,,died\n,high,low,\n1,120,80,no\n2,130,85,yes\n3,110,70,no\n").table
    assert list(shown(table)) == ["id", "pressure high", "pressure low", "died"]


def test_short_lines_are_filled_only_on_request():
    text = HEADER + BODY + "55,60\n"
    assert texts(read(text, **refusal(text).remedies[0].changes).table["died"])[-1] == ""


def test_unquoted_decimal_commas_on_every_line_are_not_taken_for_columns():
    assert refusal("age,dose\n61,1,5\n52,2,25\n").code == "uneven-lines"
    text = "dose\n1,5\n2,25\n"
    assert texts(read(text, **refusal(text).remedies[0].changes).table["dose"]) == ["1.5", "2.25"]


def test_lines_that_were_split_wrongly_are_pointed_out():
    assert codes(read('"a;b;c"\n"1;2;3"\n"4;5;6"\n')) == ["one-column"]
    wards = read("ward name\nGeneral surgery\nIntensive care\n")
    assert remedied(wards, "split-at-spaces").table["ward name"].text(0) == "General surgery"


def test_skipping_a_whole_table_is_a_warning():
    reading = read("age,died\n61,no\n52,yes\n40,no\n33,no\n\na,b,c\n1,2,3\n4,5,6\n")
    assert notice(reading, "titles").severity == "warning"
