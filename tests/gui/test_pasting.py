import pytest
from PySide6.QtCore import QItemSelection, QItemSelectionModel
from PySide6.QtWidgets import QApplication

from logit_desktop.analysis.pasting import MOST_PASTED_CELLS, pasted
from logit_desktop.data.edits import empty_table
from logit_desktop.messages import UserError

PATIENTS = {
    "age": [70, 50, 60, 80, 40, 90],
    "ward": ["a", "b", "a", "b", "b", "a"],
    "died": ["yes", "no", "no", "yes", "yes", "no"],
}


@pytest.fixture
def grid(user, write_csv):
    user.open(write_csv(PATIENTS))
    return user.find("Data")


def paste(user, text):
    QApplication.clipboard().setText(text)
    user.press("Ctrl+V")


def texts(user, name):
    column = user.session.work.table[name]
    return [column.text(row) for row in range(len(column))]


def test_a_paste_is_one_edit_that_is_saved_reloaded_and_undone(user, grid, tmp_path):
    before = user.session.work
    user.click_cell(grid, 4, 1)
    paste(user, '61\tc\r\n\t"d ""x"""\r\n63\ta\r\n')
    wanted = ["70", "50", "60", "80", "61", "", "63"], ["a", "b", "a", "b", "c", 'd "x"', "a"]
    assert (texts(user, "age"), texts(user, "ward")) == wanted
    user.press("Ctrl+R")
    assert (texts(user, "age"), texts(user, "ward")) == wanted
    user.press("Ctrl+S")
    user.give_path(path := tmp_path / "pasted.logitproj")
    user.press("Ctrl+Z")
    user.press("Ctrl+Z")
    assert user.session.work is before
    user.open(path)
    user.discard()
    assert (texts(user, "age"), texts(user, "ward")) == wanted


def test_cells_go_where_they_are_seen_to_go(user, grid):
    grid.horizontalHeader().sectionClicked.emit(1)
    user.settle()
    user.click_cell(grid, 0, 1)
    paste(user, "age\n1\n2\n")
    assert texts(user, "age") == ["70", "2", "60", "80", "1", "90"]
    block = QItemSelection(grid.model().index(4, 2), grid.model().index(5, 2))
    grid.selectionModel().select(block, QItemSelectionModel.SelectionFlag.ClearAndSelect)
    paste(user, "z")
    assert texts(user, "ward") == ["a", "b", "a", "z", "b", "z"]
    user.press("Backspace")
    assert texts(user, "ward") == ["a", "b", "a", "", "b", ""]


def test_a_paste_that_does_not_fit_changes_nothing(user, grid):
    before = user.session.work
    user.click_cell(grid, 0, 1)
    for text, said in (("61\nold\n", "“old”"), ("1\t2\t3\t4", "4 columns wide"), ("", "nothing")):
        paste(user, text)
        assert user.session.work is before and said in user.notices
    user.tab("Results")
    paste(user, "61\n62\n")
    assert user.session.work is before and "Paste as a New Table" in user.notices


def test_a_blank_table_gives_way_to_a_pasted_one(user):
    user.menu("File", "New Table")
    paste(user, "age\tdied\n61\tyes\n62\tno\n")
    assert texts(user, "died") == ["yes", "no"]


def test_many_names_make_an_empty_column_text_and_are_kept_out_of_a_category(user, grid):
    names = [f"P{number}" for number in range(150)]
    user.click_cell(grid, 0, 2)
    paste(user, "\n".join(names))
    assert "over 100 new values" in user.notices
    user.click("Add a column")
    user.click_cell(grid, 0, 4)
    paste(user, "\n".join(names))
    column = user.session.work.table.columns[-1]
    assert column.kind == "text" and texts(user, column.name) == names


@pytest.mark.parametrize("text", ["1\t2\n" * MOST_PASTED_CELLS, "1", "x" * 200_000], ids=len)
def test_too_many_cells_are_refused(text):
    with pytest.raises(UserError, match="At most 5,000 cells"):
        pasted(empty_table(6000), text, range(6000), range(1), None)
