import pytest

from logit_desktop.data.cells import levels
from tests.data.helpers import codes, column_of, notice, read, refusal, remedied, texts


def test_spellings_merge_into_the_usual_style_until_that_is_undone():
    reading = column_of("yes", "YES", "YES", "no", "no", " no", "No", "yes ")
    assert reading.table["x"].levels == ("no", "yes")
    assert set(remedied(reading, "merged-spellings").table["x"].levels) == {
        "yes",
        "YES",
        "no",
        "No",
    }


@pytest.mark.parametrize("cells", [["AA", "Aa", "aa"], ["AaBb", "aabb", "ccdd"], ["A", "a", "A"]])
def test_case_that_may_carry_meaning_is_kept_and_pointed_out(cells):
    reading = column_of(*cells)
    assert texts(reading.table["x"]) == cells
    assert notice(reading, "case-matters").severity == "warning"
    assert len(remedied(reading, "case-matters").table["x"].levels) < len(set(cells))


def test_differences_that_nobody_can_see_make_no_level():
    reading = column_of(
        "Réa 1", "Re\u0301a 1", "Réa\u00a0 1\u200b", "\x1b[31mRéa 1\x1b[0m", delimiter="\t"
    )
    assert (reading.table["x"].levels, codes(reading)) == (("Réa 1",), [])


@pytest.mark.parametrize(
    "cells",
    [
        ["None", "Mild"],
        ["+", "-", "++"],
        ["x", "-"],
        ["unknown", "yes"],
        ["Na", "K"],
        ["<50", "50-59"],
    ],
)
def test_real_answers_are_not_missing(cells):
    column = column_of(*cells).table["x"]
    assert (column.kind, texts(column)) == ("category", cells)


def test_only_pandas_own_spelling_of_a_missing_date_is_missing():
    column = column_of("NAT", "surgery", "NaT", "NAT", "surgery").table["x"]
    assert texts(column) == ["NAT", "surgery", "", "NAT", "surgery"]


def test_a_usual_spelling_of_missing_can_be_declared_real():
    reading = column_of("EU", "NA", "SA", "NA")
    assert texts(reading.table["x"]) == ["EU", "", "SA", ""]
    assert remedied(reading, "missing-spellings").table["x"].levels == ("EU", "NA", "SA")


@pytest.mark.parametrize("count", [30, 6_000])
def test_values_that_do_not_repeat_are_text(count):
    cells = [f"P{number}" for number in range(count)]
    column = column_of(*cells, "NA").table["x"]
    assert (column.kind, texts(column)) == ("text", [*cells, ""])


def test_too_many_levels_are_refused(monkeypatch):
    monkeypatch.setattr(levels, "MOST_LEVELS", 2)
    assert refusal("x,y\n1,a\n2,a\n3,a\n", kinds={"x": "category"}).code == "too-large"


def test_a_level_that_first_appears_far_down_is_kept():
    column = column_of(*["no", "yes"] * 2_600, "maybe").table["x"]
    assert (column.levels, column.counts.tolist()) == (("maybe", "no", "yes"), [1, 2_600, 2_600])


def test_codes_that_differ_in_a_last_zero_stay_apart():
    def levels(*cells):
        return column_of(*cells, kinds={"x": "category"}).table["x"].levels

    assert set(levels("250.1", "250.10", "401.9")) == {"250.1", "250.10", "401.9"}
    assert levels("1", "1.0", "2.50") == ("1", "2.5")
    assert texts(read("ICD9,n\n250.1,1\n250.10,2\n").table["ICD9"]) == ["250.1", "250.10"]
