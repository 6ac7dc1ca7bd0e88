"""What is half typed, or still under way, when the user asks for the next thing."""

from threading import Event

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog, QLineEdit

from logit_desktop.analysis import analysis, table_edits
from logit_desktop.analysis.validation import validate
from logit_desktop.gui import session as sessions
from logit_desktop.gui.tabs import Tab
from logit_desktop.jobs import Progress, finish
from logit_desktop.report.document import making
from logit_desktop.storage.model_file import load_model
from logit_desktop.storage.project_file import loading_project
from tests.tables import simulated


@pytest.fixture
def hold_up(monkeypatch):
    """Makes a job wait, until the Event that it returns is set."""

    def hold(module, name):
        job, gate = getattr(module, name), Event()

        def held(*arguments):
            while not gate.wait(0.005):
                yield Progress("Held up")
            return (yield from job(*arguments))

        monkeypatch.setattr(module, name, held)
        return gate

    return hold


@pytest.fixture
def opened(user, write_csv):
    user.open(write_csv(simulated(120)))
    return user


@pytest.fixture(params=["small", "large"])
def any_size(request, monkeypatch):
    if request.param == "large":
        monkeypatch.setattr(sessions, "INSTANT_EDIT_CELLS", 0)


def start_typing_an_age(user, text):
    grid = user.find("Data")
    user.click_cell(grid, 0, list(user.session.work.table.names).index("age") + 1)
    user.activate()
    grid.edit(grid.currentIndex())
    QTest.keyClicks(grid.focusWidget(), text)


def give_path_and_go_on(user, path):
    user.dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
    QFileDialog.accept(user.dialog)


def test_a_half_typed_cut_off_is_in_the_saved_model(opened, tmp_path):
    opened.train()
    opened.tab("Validation")
    opened.tab("Cut-off")
    opened.type("Cut-off", "0.2")
    opened.menu("File", "Save Model…")
    opened.give_path(path := tmp_path / "model.logit")
    assert load_model(path).decision.cutoff == 0.2


def test_a_half_typed_cell_is_exported_saved_and_trained_on(opened, any_size, tmp_path):
    start_typing_an_age(opened, "44.25")
    opened.press("Ctrl+E")
    opened.give_path(path := tmp_path / "cleaned.csv")
    assert "44.25" in path.read_text().splitlines()[1].split(",")
    start_typing_an_age(opened, "45.25")
    opened.press("Ctrl+S")
    opened.give_path(path := tmp_path / "work.logitproj")
    start_typing_an_age(opened, "46.25")
    opened.press("Ctrl+S")
    assert finish(loading_project(path)).study.table["age"].values[0] == 46.25
    start_typing_an_age(opened, "47.25")
    opened.press("F5")
    assert opened.session.analysis.table["age"].values[0] == 47.25


def test_a_typed_seed_is_one_change_and_is_trained_on(opened):
    opened.type("Seed", "1234", then="F5")
    assert (opened.session.analysis.spec.seed, opened.session.history.count()) == (1234, 1)


def test_a_refused_entry_stops_training_but_not_that_of_the_next_table(opened):
    opened.click("More options")
    opened.type("Cut-off", "yes", then="F5")
    assert opened.session.analysis is None and "Cut-off" in opened.notices
    opened.menu("File", "Open a Sample", "Kidney patients")
    opened.train()
    assert opened.session.analysis


def test_closing_asks_about_a_half_typed_cell(opened, any_size):
    start_typing_an_age(opened, "44.25")
    assert not opened.window.close()
    opened.settle()
    assert "Save your work" in opened.text


def test_slow_edits_take_turns_and_never_hit_other_rows(opened, hold_up, monkeypatch):
    monkeypatch.setattr(sessions, "INSTANT_EDIT_CELLS", 0)
    gate, session = hold_up(sessions, "editing"), opened.session
    session.edit(table_edits.SetCell("age", 0, "1"))
    session.edit(table_edits.SetCell("age", 0, "2"))
    session.edit(table_edits.AddRows(1))
    session.edit(table_edits.SetCell("age", 0, "3"))
    opened.wait_until(lambda: session.editor.progress)
    session.change(seed=7)
    gate.set()
    opened.settle()
    work = session.work
    assert (work.table["age"].values[0], work.table.row_count, work.spec.seed) == (2, 121, 7)
    assert "Edit Cell: not done" in opened.notices


def test_a_report_outlasts_other_exports_and_closing_waits_for_all(opened, hold_up, tmp_path):
    opened.train()
    gate = hold_up(making, "make_report")
    for keys, name in (("Ctrl+P", "r.html"), ("Ctrl+K", "c.html"), ("Ctrl+E", "t.csv")):
        opened.press(keys, wait=False)
        give_path_and_go_on(opened, tmp_path / name)
    assert not opened.window.close()
    gate.set()
    opened.wait_until(opened.window.isHidden)
    assert {"r.html", "c.html", "t.csv"} <= {path.name for path in tmp_path.iterdir()}


def test_an_export_that_fails_keeps_the_window_open(opened, hold_up, tmp_path):
    opened.train()
    hold_up(making, "make_report")
    opened.press("Ctrl+P", wait=False)
    give_path_and_go_on(opened, tmp_path / "r.html")
    opened.window.close()
    opened.press("Esc")
    assert opened.window.isVisible() and "Stopped" in opened.notices


def test_training_outlasts_an_export_and_a_file_that_will_not_open(opened, hold_up, tmp_path):
    gate, session = hold_up(analysis, "train"), opened.session
    opened.click("Train", wait=False)
    opened.press("Ctrl+E", wait=False)
    give_path_and_go_on(opened, tmp_path / "t.csv")
    opened.window.files.open_path(tmp_path / "absent.csv")
    opened.wait_until(lambda: session.refusal and not session.exporter.is_busy)
    gate.set()
    opened.settle()
    assert session.analysis and (tmp_path / "t.csv").exists()


def test_an_edit_made_while_reloading_is_kept(opened):
    opened.window.files.reload()
    opened.wait_until(lambda: opened.session.runner.is_busy)
    opened.session.edit(table_edits.SetCell("age", 0, "2"))
    opened.settle()
    assert opened.session.work.table["age"].values[0] == 2


def test_validation_goes_on_after_a_race(opened, hold_up):
    gate, session = hold_up(validate, "validate"), opened.session
    session.train()
    opened.wait_until(lambda: session.validator.is_busy)
    session.start_race((("gd", {"steps": 5}),))
    gate.set()
    opened.settle()
    opened.window.show_page(Tab.VALIDATION)
    assert session.analysis.validation and opened.find("Verdict").text()
