import os
import shutil
import subprocess
import sys
from pathlib import Path
from threading import Event

import pytest
from PySide6.QtTest import QTest

import logit_desktop
from logit_desktop.analysis.form import KeptCase
from logit_desktop.data.formats import PROJECT_CONTENTS
from logit_desktop.gui import recovery
from logit_desktop.gui.tabs import Tab
from logit_desktop.jobs import Progress
from logit_desktop.storage import project_file
from tests.storage.projects import load
from tests.tables import simulated

BIRTHS = Path(__file__).parent.parent / "storage" / "version_1.logitproj"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "study.logitproj"


@pytest.fixture
def table(write_csv):
    return write_csv(simulated(100))


def clear_a_cell(user, row=0):
    user.tab("Data")
    user.click_cell(user.find("Data"), row, 1)
    user.press("Del")


def save(user, path):
    user.press("Ctrl+S")
    assert "Patient Data" in user.dialog.windowTitle()
    user.give_path(path.with_suffix(""))


def gaps_in(path):
    return int(load(path).study.table["age"].missing.sum())


def test_a_project_opens_as_it_was_left_without_its_source(start, table, path):
    user = start()
    user.open(table)
    user.train()
    assert not user.window.isWindowModified()
    user.tick("Predictors", "dose")
    user.train()
    user.session.type_case({"age": "61,5"})
    user.session.keep_cases((KeptCase("A", {"age": "70"}),))
    user.tab("Results")
    summary, model = user.find("Summary").text(), user.session.model
    user.tab("Compare fits")
    compared = user.table("Fits side by side")
    assert user.window.isWindowModified()
    save(user, path)
    assert "patient data" in user.window.status.currentMessage()
    assert user.window.windowTitle() == path.name and user.window.close()

    table.unlink()
    user = start()
    user.click(path.name)
    assert user.session.model == model and user.find("Summary").text() == summary
    assert user.session.case == {"age": "61,5"} and user.session.kept_cases[0].name == "A"
    user.tab("Compare fits")
    assert user.table("Fits side by side") == compared
    for tab in ("Data", "Training", "Validation", "Predict"):
        user.tab(tab)
    user.train()
    assert not user.window.isWindowModified()
    user.tick("Predictors", "dose")
    assert user.window.isWindowModified() and "out of date" in user.notices
    user.press("Ctrl+Z")
    assert user.window.close()


def test_a_lesson_is_not_asked_about_and_can_be_saved_with_its_adopted_racer(user, path):
    user.click("Three descents")
    user.click("Start")
    user.click_cell(user.window.workspace.page(Tab.TRAINING).standings, 1)
    user.click("Use This Model")
    work, model = user.session.work, user.session.model
    assert not user.window.isWindowModified()
    save(user, path)
    user.open(path)
    assert user.session.work is not work and user.session.model == model
    assert (user.session.work.sample, user.session.work.racers) == (work.sample, work.racers)


def test_reloading_a_project_shows_its_source_first_and_repeats_the_edits(user, table, path):
    user.open(table)
    clear_a_cell(user)
    user.type("Name", "years", then="Return")
    save(user, path)
    user.open(path)
    opened, before = user.session.work, table.read_bytes()
    user.press("Ctrl+E")
    user.dialog.setOption(user.dialog.Option.DontConfirmOverwrite)
    user.give_path(table)
    assert "would replace" in user.notices and table.read_bytes() == before
    user.press("Ctrl+R")
    assert str(table) in user.text and user.session.work is opened
    user.click("Choose Another File…")
    user.give_path(shutil.copy2(table, table.with_name("moved.csv")))
    work = user.session.work
    assert work.name == "moved.csv" and work.table["years"].missing.nonzero()[0].tolist() == [0]
    user.press("Ctrl+R")
    assert user.dialog is None and user.session.work is not work


def test_unsaved_work_is_asked_about_and_saving_carries_on(user, table, path):
    user.open(table)
    clear_a_cell(user)
    user.menu("File", "Open a Sample", "Iris flowers")
    assert "Save your work on “table.csv”?" in user.text and "patient data" in user.text
    user.click("Cancel")
    user.press("Ctrl+Q")
    user.click("Save")
    user.dialog.reject()
    assert user.window.isVisible() and user.window.isWindowModified()
    user.menu("File", "Open a Sample", "Iris flowers")
    user.click("Save")
    user.give_path(path)
    assert user.window.windowTitle() == "Iris flowers" and gaps_in(path) == 1


def test_opening_the_file_that_is_then_saved_to_shows_what_was_saved(user, table, path):
    user.open(table)
    save(user, path)
    clear_a_cell(user)
    user.open(path)
    user.click("Save")
    assert user.session.work.table["age"].missing[0] and not user.window.isWindowModified()


def test_a_half_typed_cell_is_saved(user, table, path):
    user.open(table)
    save(user, path)
    user.click_cell(user.find("Data"), 0, 1)
    QTest.keyClicks(user.find("Data"), "7")
    user.press("Ctrl+S")
    assert load(path).study.table["age"].values[0] == 7


def test_a_failed_save_keeps_the_window_and_the_work(user, table, tmp_path):
    folder = tmp_path / "stick"
    folder.mkdir()
    user.open(table)
    save(user, folder / "study.logitproj")
    clear_a_cell(user)
    shutil.rmtree(folder)
    user.press("Ctrl+Q")
    user.click("Save")
    assert "has not been saved" in user.notices and user.window.isWindowModified()
    user.click("Save Project As…")
    user.give_path(tmp_path / "elsewhere")
    assert "not been saved" not in user.notices and gaps_in(tmp_path / "elsewhere.logitproj") == 1


def test_neither_the_next_job_nor_quitting_cancels_a_save(user, table, path, monkeypatch):
    saving, may_end = project_file.saving_project, Event()

    def slowly(*given):
        while not may_end.wait(0.01):
            yield Progress("Saving")
        yield from saving(*given)

    user.open(table)
    save(user, path)
    clear_a_cell(user)
    monkeypatch.setattr(project_file, "saving_project", slowly)
    user.press("Ctrl+S", wait=False)
    user.press("F5", wait=False)
    user.wait_until(lambda: user.session.analysis)
    user.press("Ctrl+S", wait=False)
    assert not user.window.close() and user.dialog is None
    may_end.set()
    user.wait_until(lambda: not user.window.isVisible())
    assert gaps_in(path) == 1 and load(path).study.results


def test_a_changed_model_comes_back_and_undo_leads_to_its_table(user, path, tmp_path):
    user.open(shutil.copy(BIRTHS, path))
    assert user.session.model == load(BIRTHS).model.model and not user.window.isWindowModified()
    user.press("Ctrl+M")
    user.give_path(tmp_path / "shrunk")
    user.click("Undo")
    assert user.session.analysis.validation.bootstrap.refits == 20
    user.press("Ctrl+Y" if sys.platform == "win32" else "Ctrl+Shift+Z")

    user.open(tmp_path / "shrunk.logit")
    user.press("Ctrl+S")
    user.give_path(tmp_path / "copy")
    assert logit_desktop.load_model(tmp_path / "copy.logit") == user.session.model


def test_a_damaged_project_leaves_the_open_work(user, path):
    user.click("Kidney patients")
    path.write_bytes(BIRTHS.read_bytes()[:5000])
    user.open(path)
    assert "is damaged" in user.notices and user.window.windowTitle() == "Kidney patients"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(recovery, "DELAY_MS", 0)
    return tmp_path / "recovery"


def kept_in(folder, user):
    user.settle()
    return {path: path.stat().st_ino for path in folder.glob("*/*.*")}


def test_the_copy_is_private_and_small_and_goes_once_nothing_is_unsaved(start, folder, table, path):
    user = start(folder)
    user.open(table)
    assert not kept_in(folder, user)
    clear_a_cell(user)
    first = kept_in(folder, user)
    for each in (folder, *first):
        assert sys.platform == "win32" or each.stat().st_mode & 0o077 == 0
    clear_a_cell(user, 1)
    written = [each.suffix for each, _ in kept_in(folder, user).items() - first.items()]
    # The column, the edit's row number, and the JSON.
    assert sorted(written) == [".json", ".member", ".member"]

    other = start(folder)
    assert other.notices == "" and other.window.close()
    assert kept_in(folder, user)
    save(user, path)
    assert not kept_in(folder, user)
    clear_a_cell(user, 2)
    assert kept_in(folder, user)
    user.quit()
    assert list(folder.iterdir()) == []


CRASHING = """
import os, sys
from pathlib import Path
from PySide6.QtCore import QSettings, QTimer
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication
from logit_desktop.gui import app, recovery, window
folder, table = map(Path, sys.argv[1:])
QSettings.setDefaultFormat(QSettings.Format.IniFormat)
QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(folder.parent))
recovery.recovery_folder, recovery.DELAY_MS, sys.argv[1:] = lambda: folder, 0, []
show = window.MainWindow.show

def work(self):
    show(self)
    self.session.opened.connect(lambda: QTimer.singleShot(0, lambda: self.session.change(seed=5)))
    # As macOS opens a file.
    QApplication.sendEvent(QApplication.instance(), QFileOpenEvent(str(table)))

window.MainWindow.show = work
app.main()
"""


def test_after_a_real_crash_the_work_is_offered_until_there_is_an_answer(
    start, folder, table, qtbot
):
    command = [sys.executable, "-c", CRASHING, folder, table]
    with subprocess.Popen(command) as child:
        try:
            qtbot.waitUntil(lambda: any(folder.glob(f"*/{PROJECT_CONTENTS}")), timeout=60_000)
            assert start(folder).notices == ""
        finally:
            child.kill()
    (crashed,) = (each for each in folder.iterdir() if each.is_dir())
    unfinished = table.with_name("study.logitproj.0123abcd.unfinished")
    unfinished.touch()
    (crashed / recovery.SAVING_TO).write_bytes(os.fsencode(table.with_name("study.logitproj")))
    shutil.copytree(crashed, folder / "another")
    os.utime(folder / "another" / PROJECT_CONTENTS, (10**9, 10**9))

    user = start(folder)
    assert user.notices.count("before your work on “table.csv” was saved") == 2
    assert start(folder).notices == ""
    user.click("Discard")
    assert not unfinished.exists()
    user.quit()
    user = start(folder)
    user.click("Recover")
    assert user.session.work.spec.seed == 5 and user.window.isWindowModified()
    assert "was saved" not in user.notices and kept_in(folder, user)
    user.quit()
    assert list(folder.iterdir()) == []
