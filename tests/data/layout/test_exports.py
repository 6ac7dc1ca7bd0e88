"""Tables as statistics programs, databases and survey tools write them."""

import pytest

from tests.data.helpers import notice, read, refusal, shown, texts

PATIENTS = {"age": ["61", "52", "40"], "sex": ["male", "female", "male"]}


@pytest.mark.parametrize(
    ("text", "severity"),
    [
        ('"age" "sex"\n"1" 61 "male"\n"2" 52 "female"\n"5" 40 "male"\n', "info"),
        ('"age","sex"\n"1",61,"male"\n"2",52,"female"\n"5",40,"male"\n', "info"),
        ("age\tsex\n1\t61\tmale\n2\t52\tfemale\n5\t40\tmale\n", "warning"),
        ("  age    sex\n1  61   male\n2  52 female\n5  40   male\n", "warning"),
    ],
)
def test_row_names_without_a_header_cell_get_a_column(text, severity):
    reading = read(text)
    assert shown(reading.table) == {"row ID": ["1", "2", "5"]} | PATIENTS
    assert notice(reading, "row-names").severity == severity


@pytest.mark.parametrize(
    "text",
    [
        "patient,creatinine,died\n1,1,47,no\n2,1,35,no\n3,0,9,yes\n",
        "id name age\n1 Ann Lee 61\n2 Bo Kim 52\n3 Cy Roy 40\n",
    ],
)
def test_a_stray_delimiter_in_every_line_is_not_taken_for_row_names(text):
    assert refusal(text).code == "uneven-lines"


@pytest.mark.parametrize(
    "text",
    [
        '"Ward list"\n"age","sex"\n"61","male"\n"52","female"\n"40","male"\n',
        '"age","sex"\n"61","male",\n"52","female",\n"40","male",\n',
        "age,sex\n--,---\n61,male\n52,female\n40,male\n\n(3 rows affected)\n",
        "+--+----+\n|age|sex|\n+--+----+\n|61|male|\n|52|female|\n|40|male|\n+--+----+\n",
        'age,sex\n="61",="male"\n="52",="female"\n="40",="male"\n',
    ],
)
def test_what_a_program_writes_around_the_cells_is_not_data(text):
    assert shown(read(text).table) == PATIENTS


def test_an_identifier_written_as_a_formula_keeps_its_zeros():
    assert texts(read('mrn,age\n="00123",61\n="00124",52\n').table["mrn"]) == ["00123", "00124"]


def test_the_three_header_rows_of_a_qualtrics_export():
    ids = '"{""ImportId"":""QID1""}","{""ImportId"":""QID2""}"'
    rows = "".join(f"{age},{age + 100}\n" for age in range(40, 48))
    table = read(f"Q1,Q2\nHow old are you?,How tall are you?\n{ids}\n{rows}").table
    assert table["Q1"].values.tolist() == list(range(40, 48))
    assert table["Q2"].label == "How tall are you?"
