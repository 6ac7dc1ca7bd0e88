import re
import subprocess
import sys

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication

from tests.gui.user import LEFT
from tests.messy import ANSWERS, FILES, MUST_NAME
from tests.tables import simulated


def test_every_way_of_saving_the_table_gives_the_same_fit_with_no_question(user):
    # Drawing every page for each file would take most of the time.
    user.window.hide()
    for name, wanted in ANSWERS.items():
        user.window.files.open_path(FILES / name)
        user.settle()
        assert user.dialog is None, name
        assert user.session.work.table["patient_id"].text(0) == "00123", name
        user.session.change(test_fraction=0)
        user.session.train(is_watched=False)
        user.settle()
        assert user.session.analysis.statistics.log_likelihood == pytest.approx(
            wanted["log_likelihood"]
        ), name
        user.session.history.undo()


def test_a_file_that_cannot_be_read_names_the_cause_and_leaves_the_work_alone(user):
    user.click("Kidney patients")
    user.train()
    analysis = user.session.analysis
    for name in sorted(MUST_NAME, key=lambda name: "below_limit" in name):
        assert user.session.analysis is analysis
        user.open(FILES / name)
        assert re.search(MUST_NAME[name], user.notices), name
        if user.dialog:
            user.click("Cancel")


def test_an_ambiguous_file_asks_in_the_preview(user):
    user.open(FILES / "ask" / "comma_either_way.tsv")
    assert user.cells(user.find("The file's first rows"))[1][2] == "9,507"
    assert not user.find("Open").isEnabled()
    user.click("It means 9.507")
    user.click("Open")
    assert user.cells(user.find("Data"))[0][3] == "9.507"


def test_the_preview_on_request_reads_the_file_again_and_can_be_undone(user):
    user.open(FILES / "clean.csv")
    user.tick("Predictors", "income")
    user.menu("File", "Change Import Options…")
    assert "60 rows and 9 columns" in user.text
    user.type("Also missing", "Surgery")
    user.click("Open")
    assert "“ward”" in user.notices and "income" not in user.session.work.spec.predictors
    user.press("Ctrl+Z")
    assert "“ward”" not in user.notices


def test_a_merge_is_said_and_can_be_taken_back(user):
    user.open(FILES / "mixed_case.csv")
    alert = next(a for a in user.window.workspace.notices.alerts if "YES" in a.notice.message)
    name = re.search("“(.*?)”", alert.notice.message)[1]
    assert len(user.session.work.table[name].levels) == 2
    user.click(alert.buttons[-1].text)
    assert len(user.session.work.table[name].levels) > 2


def test_dropping_a_file_opens_it(user):
    content = QMimeData()
    content.setUrls([QUrl.fromLocalFile(str(FILES / "plain.xlsx"))])
    how = Qt.DropAction.CopyAction, content, LEFT, Qt.KeyboardModifier.NoModifier
    QApplication.sendEvent(user.window, QDragEnterEvent(QPointF(9, 99).toPoint(), *how))
    QApplication.sendEvent(user.window, QDropEvent(QPointF(9, 99), *how))
    user.settle()
    assert user.window.windowTitle() == "plain.xlsx"


def test_pasting_cells_opens_them(user):
    QApplication.clipboard().setText((FILES / "tab.tsv").read_text(encoding="utf-8"))
    user.press("Ctrl+V")
    assert "60 rows" in user.text and "died = yes" in user.text


def test_reloading_a_changed_file_keeps_the_set_up_and_the_renamed_column(user, write_csv):
    user.open(write_csv(simulated(100)))
    user.tick("Predictors", "dose")
    user.click_cell(user.find("Data"), 0, 1)
    user.type("Name", "years", then="Return")
    write_csv(simulated(150))
    user.press("Ctrl+R")
    assert "150 rows" in user.text
    assert user.session.work.spec.predictors == ("years", "ward")


def test_a_cell_edit_is_never_put_into_a_changed_file_or_dropped_unasked(user, write_csv):
    user.open(write_csv(simulated(100)))
    user.click_cell(user.find("Data"), 0, 1)
    user.press("Del")
    write_csv(simulated(100, seed=1))
    user.press("Ctrl+R")
    assert "1 edit cannot be kept" in user.text
    user.click("Go On Without")
    assert float(user.cells(user.find("Data"))[0][1]) == simulated(100, seed=1)["age"][0]


def test_stopping_a_load_leaves_the_open_work(user, tmp_path):
    long = tmp_path / "long.csv"
    long.write_text("x,y\n" + "1.5,yes\n2.5,no\n" * 1_000_000)
    user.click("Kidney patients")
    user.window.files.open_path(long)
    user.click("Stop")
    assert "Stopped" in user.notices and user.window.windowTitle() == "Kidney patients"


def test_the_start_page_does_not_wait_for_numpy():
    program = "import sys; from logit_desktop.gui import app, window; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "False"
