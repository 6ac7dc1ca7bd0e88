"""What people write in a register that is kept by hand."""

import numpy as np
import pytest

from logit_desktop.data import edits
from logit_desktop.data.levels import LevelFinder
from logit_desktop.data.unreadable import proposed_corrections
from logit_desktop.messages import UserError
from tests.data.helpers import codes, column_of, notice, read, remedied, texts

WEIGHTS = list(range(55, 85))


@pytest.mark.parametrize(
    ("cells", "wanted"),
    [
        ("Y Y Yes N no No", "Yes Yes Yes No No No"),
        ("F Female M Male unknown", "Female Female Male Male unknown"),
        ("F female female Female Male", "Female Female Female Female Male"),
        ("Dead Died Alive", "Dead Dead Alive"),
        ("M Male Medium Female", "M Male Medium Female"),
        ("N No P", "N No P"),
    ],
)
def test_short_forms_join_their_word_only_among_one_questions_answers(cells, wanted):
    assert texts(column_of(*cells.split()).table["x"]) == wanted.split()


def test_short_forms_can_be_kept_apart_and_are_known_to_a_model():
    apart = remedied(column_of("Y", "Yes", "No"), "merged-spellings")
    assert apart.table["x"].levels == ("No", "Y", "Yes")
    assert LevelFinder(("F", "M")).find("female") == "F"
    assert LevelFinder(("L", "M", "S")).find("male") is None


@pytest.mark.parametrize("every", [1, 3])
def test_a_unit_after_the_number_becomes_the_columns(every):
    reading = column_of(*(f"{each} kg" if each % every == 0 else each for each in WEIGHTS))
    assert (reading.table["x"].values.tolist(), reading.table["x"].unit) == (WEIGHTS, "kg")
    assert codes(reading) == ["units-in-cells"]


def test_the_heading_says_which_unit_is_meant():
    column = read("Weight (kg),n\n70,1\n81kg,2\n150 lb,3\n64,4\n").table["Weight (kg)"]
    assert (column.values[1], column.unreadable, column.unit) == (81, {2: "150 lb"}, "")


@pytest.mark.parametrize("other", ["{} months", "{}0 g", "{} lb"])
def test_no_unit_is_guessed_where_it_may_be_another(other):
    column = column_of(*WEIGHTS, *map(other.format, WEIGHTS[10:18])).table["x"]
    assert (len(column.unreadable), column.unit) == (8, "")


def test_a_few_doses_stay_groups():
    assert column_of(*["10 mg", "20 mg"] * 9).table["x"].levels == ("10 mg", "20 mg")


def test_naming_the_unit_makes_its_cells_numbers():
    table = edits.set_unit(column_of(*WEIGHTS, "60 yrs", "6 months").table, "x", "yr")
    assert (table["x"].values[30], table["x"].unreadable) == (60, {31: "6 months"})


def test_values_beyond_a_limit_are_corrected_all_at_once():
    table = column_of(*WEIGHTS, "<5", ">100", "<5", "lost").table
    proposed = proposed_corrections(table["x"])
    assert proposed == [("<5", 2, "2.5"), (">100", 1, "100"), ("lost", 1, "lost")]
    column = edits.rename_levels(table, "x", {"<5": "2.5", ">100": "100", "lost": ""})["x"]
    assert column.kind == "number" and texts(column)[29:] == ["84", "2.5", "100", "2.5", ""]
    with pytest.raises(UserError, match="cannot take the place of “<5”"):
        edits.rename_levels(table, "x", {"<5": "low"})


def test_the_blanks_of_a_ticked_column_can_be_named():
    reading = column_of("x", "", "x", "")
    assert codes(reading) == ["ticks"]
    table = edits.rename_levels(reading.table, "x", {"x": "yes", "": "no"})
    assert texts(table["x"]) == ["yes", "no", "yes", "no"]


def test_a_code_among_the_real_values_shows_by_its_heap():
    values = np.random.default_rng(0).lognormal(6, 0.6, 300).round().tolist()
    assert max(values) > 999 and "missing-code" not in codes(column_of(*values, 999, 999))
    assert "999 in 40 cells" in notice(column_of(*values, *[999] * 40), "missing-code").message
