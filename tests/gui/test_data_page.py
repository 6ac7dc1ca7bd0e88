import csv

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.gui.user import LEFT
from tests.messy import FILES
from tests.tables import simulated


def type_in_cell(user, text):
    """As in a spreadsheet, the first key starts the edit."""
    QTest.keyClicks(user.find("Data"), text[0])
    QTest.keyClicks(user.front.focusWidget(), text[1:])
    user.press("Return")


@pytest.fixture
def grid(user):
    user.open(FILES / "clean.csv")
    return user.find("Data")


def test_an_unreadable_cell_is_shown_and_then_corrected(user):
    user.open(FILES / "ask" / "below_limit.csv")
    user.train()
    assert user.session.analysis is None
    user.click("Show")
    assert user.find("Data").currentIndex().data() == "<0.5"
    type_in_cell(user, "0,25")
    assert "<0.5" not in user.notices and user.session.work.table["creatinine"].values[16] == 0.25
    user.press("Ctrl+Z")
    user.click("Mark it as missing")
    assert "1 of 60 rows is left out" in user.notices


def test_a_missing_code_is_pointed_out_also_in_a_renamed_column(user, write_csv):
    columns = simulated()
    columns["age"][4] = columns["age"][9] = 999
    user.open(write_csv(columns))
    user.click("Show")
    user.type("Name", "years", then="Return")
    user.click("Treat 999 as missing")
    assert "2 of 200 rows are left out" in user.notices and "999" not in user.notices


def test_text_typed_among_numbers_is_refused(user, grid):
    user.click_cell(grid, 0, 2)
    type_in_cell(user, "old")
    assert "Type a number" in user.notices and user.cells(grid)[0][2] == "61"


def test_an_edit_in_a_sorted_table_goes_to_the_row_that_is_shown(user, grid):
    header = grid.horizontalHeader()
    for _ in range(2):
        QTest.mouseClick(header.viewport(), LEFT, pos=QPoint(header.sectionPosition(2) + 20, 8))
        user.settle()
    ages = [int(row[2]) for row in user.cells(grid)]
    assert ages == sorted(ages, reverse=True)
    oldest = user.cells(grid)[0][1]
    user.click_cell(grid, 0, 2)
    type_in_cell(user, "50")
    table = user.session.work.table
    assert table["age"].values[list(table["patient_id"].values).index(oldest)] == 50


def test_a_renamed_column_with_a_unit_reaches_the_form(user, grid):
    user.click_cell(grid, 0, 4)
    user.type("Name", "Creat", then="Return")
    user.type("Unit", "mg/dL", then="Return")
    user.train()
    user.tab("Predict")
    assert "Creat (mg/dL)" in user.text


def test_merging_and_renaming_levels_carries_the_event_along(user, grid):
    for column, row, name in ((6, 1, "Surgery"), (9, 1, "lost")):
        user.click_cell(grid, 0, column)
        user.click("Rename or Merge Values…")
        user.click_cell(user.dialog.grid, row, 2)
        QTest.keyClicks(user.dialog.grid, name[0])
        QTest.keyClicks(user.dialog.focusWidget(), name[1:])
        user.click("OK")
    assert {row[6] for row in user.cells(grid)} == {"Cardiology", "Surgery"}
    assert "probability that died = lost" in user.text


def test_a_type_can_be_changed_and_changed_back_by_undo(user, grid):
    user.click_cell(grid, 0, 2)
    user.choose("Type", "Text or ID")
    assert "age" not in user.session.work.spec.predictors
    user.press("Ctrl+Z")
    assert "age" in user.session.work.spec.predictors and "Median" in user.text


def test_find_goes_to_each_match_in_turn(user, grid):
    user.press("Ctrl+F")
    user.type("Find", "cardio", then="Return")
    first = grid.currentIndex().row()
    user.press("Return")
    assert grid.currentIndex().data() == "Cardiology" and grid.currentIndex().row() > first == 2
    user.type("Find", "zebra", then="Return")
    assert "Not found" in user.text


def test_a_table_typed_from_nothing_trains_and_exports(user, tmp_path):
    user.click("Type a new table")
    assert "Type one case in each row" in user.notices
    columns = {"hours": "1 2 3 4 5 6", "passed": "no no yes no yes yes"}
    for place, (name, cells) in enumerate(columns.items(), start=1):
        user.click_cell(user.find("Data"), 0, place)
        user.type("Name", name, then="Return")
        user.click_cell(user.find("Data"), 0, place)
        for cell in cells.split():
            type_in_cell(user, cell)
    user.choose("Hold out", "No rows")
    assert "missing" not in user.notices
    user.train()
    assert user.session.analysis.training.count == 6
    assert "probability that passed = yes" in user.text
    user.press("Ctrl+Q")
    assert "Save your work on “New table”?" in user.text
    user.click("Cancel")
    user.press("Ctrl+E")
    user.give_path(tmp_path / "typed.csv")
    with (tmp_path / "typed.csv").open(encoding="utf-8-sig") as file:
        assert [row["passed"] for row in csv.DictReader(file)][:6] == columns["passed"].split()


def test_the_source_file_is_never_written_to(user, write_csv):
    path = write_csv(simulated())
    before = path.read_bytes()
    user.open(path)
    user.press("Ctrl+E")
    user.dialog.setOption(user.dialog.Option.DontConfirmOverwrite)
    user.give_path(path)
    assert "would replace" in user.notices and path.read_bytes() == before


def test_cells_copy_as_a_table(user, grid):
    user.click_cell(grid, 0, 1)
    QTest.keyClick(grid, Qt.Key.Key_Right, Qt.KeyboardModifier.ShiftModifier)
    user.press("Ctrl+C")
    assert QApplication.clipboard().text() == "00123\t61\n"
    assert "<td>00123</td><td>61</td>" in QApplication.clipboard().mimeData().html()


def test_many_cells_are_copied_in_the_order_shown(user, write_csv):
    user.open(write_csv({"dose": range(2000, 0, -1), "died": ["yes", "no"] * 1000}))
    grid = user.find("Data")
    grid.horizontalHeader().sectionClicked.emit(1)
    user.settle()
    grid.setFocus()
    user.press("Ctrl+A")
    user.press("Ctrl+C")
    lines = [line.split("\t")[1:] for line in QApplication.clipboard().text().splitlines()]
    assert lines == [["dose", "died"], *([str(n + 1), ("no", "yes")[n % 2]] for n in range(2000))]


def test_edits_behind_a_shrunk_model_are_not_dropped_unasked(user, grid, tmp_path):
    user.click_cell(grid, 0, 2)
    type_in_cell(user, "62")
    user.train()
    user.tab("Validation")
    user.click("Shrink the Model")
    user.press("Ctrl+M")
    user.give_path(tmp_path / "shrunk")
    user.menu("File", "Close")
    assert "Save your work on “clean.csv”?" in user.text


def test_cells_beyond_a_limit_are_corrected_together(user):
    user.open(FILES / "ask" / "below_limit.csv")
    user.click("Show")
    user.click("Correct the Marked Cells…")
    user.click("OK")
    assert "<0.5" not in user.notices and user.session.work.table["creatinine"].values[16] == 0.25
