import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.data.helpers import codes, column_of, notice, read, refusal, remedied, texts


@pytest.mark.parametrize(
    ("cells", "values", "unit"),
    [
        (["1,234.5", "12"], [1234.5, 12], ""),
        (["1.234,5", "1.000"], [1234.5, 1000], ""),
        (["1.234.567", "1.000"], [1234567, 1000], ""),
        (["1 234,5", "1\u202f000"], [1234.5, 1000], ""),
        (["1'234.5", "12,34,567"], [1234.5, 1234567], ""),
        (["−1.5", "+2", ".5", "1e-3", "１２"], [-1.5, 2, 0.5, 0.001, 12], ""),
        (["0,125", "1,250"], [0.125, 1.25], ""),
        (["12%", "7.5 %"], [12, 7.5], "%"),
        (["$5", "-$1,200.50", "7"], [5, -1200.5, 7], "$"),
        (["5,50 €", "1.200,00 €"], [5.5, 1200], "€"),
        (["01", "02", "12"], [1, 2, 12], ""),
        (["061", "52", "7"], [61, 52, 7], ""),
    ],
)
def test_numbers_as_people_write_them(cells, values, unit):
    column = column_of(*cells).table["x"]
    assert (column.values.tolist(), column.unit) == (values, unit)


@given(
    st.lists(st.integers(-(10**11), 10**11), min_size=1, max_size=8),
    st.sampled_from([",.", ".,", " ,", " .", "'."]),
)
def test_any_amount_in_any_notation(cents, marks):
    cells = [f"{amount / 100:,.2f}".translate(str.maketrans(",.", marks)) for amount in cents]
    values = column_of(*cells, delimiter="\t", header_row=1).table["x"].values
    assert values.tolist() == [amount / 100 for amount in cents]


@pytest.mark.parametrize(
    "odd",
    ["<0.5", "1.2.3", "1,5", "1,234", "12%", "inf", "1e999", "10²", "1-2", "None", "1 2", "l.5"],
)
def test_an_odd_cell_among_numbers_is_listed_and_never_guessed(odd):
    reading = column_of("1.47", "0.9", odd, "1.1")
    assert reading.table["x"].unreadable == {2: odd}
    assert reading.table["x"].missing.tolist() == [False, False, True, False]
    assert notice(reading, "unreadable").severity == "warning"


def test_two_currencies_are_not_added_up():
    assert column_of("$5", "$6", "€7").table["x"].unreadable == {2: "€7"}


@pytest.mark.parametrize(
    "cells", [["<0.01"] * 9 + ["0.5"], ["not done"] * 9 + ["1.5", "2.5", "3.1", "4.2", "5.5"]]
)
def test_measurements_stay_numbers_even_where_most_cells_are_not(cells):
    assert len(column_of(*cells).table["x"].unreadable) == 9


def test_stages_can_become_a_category():
    stages = remedied(column_of("1", "2", "4a", "2"), "unreadable", choice=1).table["x"]
    assert stages.levels == ("1", "2", "4a")


def test_three_digits_after_a_point_depend_on_the_rest_of_the_file():
    with_commas = read("x,y\n1.234,1\n2.345,0\n")
    assert (with_commas.table["x"].values[0], codes(with_commas)) == (1.234, [])
    assert read("x;y\n1.234;0.5\n2.345;1.5\n").table["x"].values[0] == 1.234
    assert read("x;y\n1.234;0,5\n2.345;1,5\n").table["x"].values[0] == 1234
    assert refusal("x;y\n1.234;1\n2.345;0\n").code == "ambiguous"
    assert refusal("x;y;z\n1.234;0,5;0.5\n2.345;1,5;1.5\n").code == "ambiguous"
    assert remedied(column_of("1.234", "2.345"), "decimal-point").table["x"].values[0] == 1234


def test_a_decimal_far_down_a_column_of_whole_numbers_is_kept():
    assert column_of(*["7"] * 1500, "7.5").table["x"].values[-1] == 7.5
    assert column_of(*["7"] * 1500, "7,5").table["x"].values[-1] == 7.5


@pytest.mark.parametrize(
    "cells", [["00123", "10130"], ["12345678901234567890", "12345678901234567891"]]
)
def test_codes_keep_every_digit(cells):
    reading = column_of(*cells)
    assert texts(reading.table["x"]) == cells
    assert remedied(reading, "digit-codes").table["x"].kind == "number"


def test_missing_codes_match_as_numbers_and_as_words():
    reading = column_of(
        "1", "999.0", "UNK", "-9", missing_codes=("999", "unk"), column_missing_codes={"x": ("-9",)}
    )
    assert texts(reading.table["x"]) == ["1", "", "", ""]


def test_a_point_far_down_among_decimal_commas_is_never_read_as_a_decimal_point():
    column = column_of(*["1250,5"] * 1_000, "1.234", "1.300,25", "7", "1.5").table["x"]
    assert column.values[999:1003].tolist() == [1250.5, 1234, 1300.25, 7]
    assert column.unreadable == {1003: "1.5"}
