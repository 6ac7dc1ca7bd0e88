import numpy as np
import pytest

from logit_desktop.data import edits
from logit_desktop.data.finding import find_value
from logit_desktop.messages import Cell, UserError
from tests.data.helpers import column_of, read, shown, texts


@pytest.fixture(scope="module")
def table():
    return read(
        "id,dose,ward,seen\n"
        "007,1.5,Surgery,2024-01-31\n"
        "008,<0.5,Medicine,2024-02-01\n"
        "009,2.125,Surgery,2024-02-02\n"
    ).table


@pytest.mark.parametrize(
    ("name", "typed", "expected"),
    [
        ("dose", "0,25", "0.25"),
        ("ward", " SURGERY", "Surgery"),
        ("ward", "Cardiology", "Cardiology"),
        ("id", "0100", "0100"),
        ("seen", "25/12/2023", "2023-12-25"),
        *((name, " ", "") for name in ("id", "dose", "ward", "seen")),
    ],
)
def test_setting_a_cell_changes_that_cell_of_a_new_table(table, name, typed, expected):
    before = shown(table)
    edited = edits.set_cell(table, Cell(name, 1), typed)
    assert shown(table) == before
    before[name][1] = expected
    assert shown(edited) == before
    assert sum(old is new for old, new in zip(table.columns, edited.columns, strict=True)) == 3


@pytest.mark.parametrize(
    ("name", "typed"), [("dose", "high"), ("dose", "1,500"), ("seen", "1/2/2024"), ("seen", "soon")]
)
def test_what_does_not_fit_is_refused(table, name, typed):
    with pytest.raises(UserError):
        edits.set_cell(table, Cell(name, 0), typed)


def test_levels_come_and_go_with_their_cells(table):
    assert edits.set_cell(table, Cell("ward", 1), "Urology")["ward"].levels == (
        "Surgery",
        "Urology",
    )
    assert edits.remove_rows(table, [1])["ward"].levels == ("Surgery",)
    genes = edits.set_cell(column_of("AA", "AA").table, Cell("x", 0), "aa")
    assert texts(genes["x"]) == ["aa", "AA"]


def test_unreadable_cells_follow_their_rows_until_they_are_settled(table):
    assert edits.remove_rows(table, [0])["dose"].unreadable == {0: "<0.5"}
    assert edits.add_rows(table, 2, before=0)["dose"].unreadable == {3: "<0.5"}
    assert texts(edits.mark_unreadable_missing(table, "dose")["dose"]) == ["1.5", "", "2.125"]


def test_added_rows_are_empty_and_others_keep_their_lines(table):
    longer = edits.add_rows(table, before=1)
    assert [column.text(1) for column in longer.columns] == [""] * 4
    assert [longer.place(row) for row in range(3)] == ["line 2", "added row 2", "line 3"]


def test_a_blank_column_takes_the_kind_of_its_first_value():
    table = edits.empty_table(rows=2, columns=4)
    for column, typed in zip(table.columns, ["7,5", "yes", "2024-01-31", "007"], strict=True):
        table = edits.set_cell(table, Cell(column.name, 1), typed)
    assert [column.kind for column in table.columns] == ["number", "category", "date", "text"]
    assert [texts(column) for column in table.columns] == [
        ["", "7.5"],
        ["", "yes"],
        ["", "2024-01-31"],
        ["", "007"],
    ]


def test_columns_are_renamed_added_and_removed(table):
    edited = edits.set_unit(edits.rename_column(table, "dose", " daily  dose"), "daily dose", "mg")
    edited = edits.remove_columns(edits.add_column(edited, before=0), ["id", "seen"])
    assert list(shown(edited)) == ["column 5", "daily dose", "ward"]
    assert edited["daily dose"].unit == "mg"
    for name in ("ward", " "):
        with pytest.raises(UserError):
            edits.rename_column(table, "dose", name)
    with pytest.raises(UserError):
        edits.remove_columns(table, shown(table))


@pytest.mark.parametrize("name", ["dose", "ward", "seen"])
@pytest.mark.parametrize("kind", ["number", "category", "text", "date"])
def test_changing_the_kind_loses_no_cell(table, name, kind):
    changed = edits.change_kind(table, name, kind)
    assert changed[name].kind == kind
    if (name, kind) != ("dose", "date"):
        assert shown(edits.change_kind(changed, name, table[name].kind)) == shown(table)


def test_levels_are_merged_renamed_or_dropped():
    table = column_of("m", "male", "f", "other", merge_case={"x": False}).table
    merged = edits.rename_levels(table, "x", {"m": "man", "male": "man"})
    renamed = edits.rename_levels(merged, "x", {"f": "woman", "other": ""})["x"]
    assert (texts(renamed), renamed.levels) == (["man", "man", "woman", ""], ("man", "woman"))


def test_finding_goes_row_by_row_and_around_the_end(table):
    assert find_value(table, "surg") == Cell("ward", 0)
    assert find_value(table, "surg", after=Cell("ward", 0)) == Cell("ward", 2)
    assert find_value(table, "surg", after=Cell("ward", 2)) == Cell("ward", 0)
    assert find_value(table, "surg", order=np.array([2, 1, 0])) == Cell("ward", 2)
    found = [find_value(table, text) for text in ("1,50", "<0", "009", "02-01", "absent", " ")]
    assert found == [Cell("dose", 0), Cell("dose", 1), Cell("id", 2), Cell("seen", 1), None, None]


@pytest.mark.parametrize(
    ("unit", "typed", "stored"), [("1000", "21000", 21000), ("kg", "70 kg", 70), ("$", "$5", 5)]
)
def test_a_unit_may_be_typed_but_is_never_cut_off_a_number(unit, typed, stored):
    table = edits.set_unit(column_of("1", "2").table, "x", unit)
    assert edits.set_cell(table, Cell("x", 0), typed)["x"].values[0] == stored
