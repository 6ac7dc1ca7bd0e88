import subprocess
import sys

import pytest
from PySide6.QtCore import QAbstractItemModel, QEvent, Qt
from PySide6.QtGui import QTextDocument
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QHeaderView,
    QLabel,
    QLineEdit,
)

from logit_desktop.analysis import analysis
from logit_desktop.gui import theme
from logit_desktop.gui.faults import FaultReporter
from logit_desktop.gui.tabs import Tab
from logit_desktop.plots import ink, style
from tests.gui.user import pixels_of
from tests.tables import simulated


def test_users_text_stays_text(user, write_csv):
    columns = simulated()
    wards = {"east": "=1+1", "north": "A & B", "west": "<i>w</i>"}
    columns = {
        "<b>x</b>": columns["age"],
        "=cmd": [wards[ward] for ward in columns["ward"]],
        "died": ["<u>yes</u>" if died == "yes" else "no" for died in columns["died"]],
    }
    user.open(write_csv(columns))
    user.train()
    for tab in ("Data", "Training", "Predict", "Results"):
        user.tab(tab)
        for label in user.all(QLabel):
            if label.textFormat() != Qt.TextFormat.PlainText:
                assert "<u>" not in label.text() and "<b>x" not in label.text()
    user.click("Copy Weights")
    copied = QApplication.clipboard().mimeData()
    assert "\n'=cmd=" in copied.text() and "&lt;b&gt;x&lt;/b&gt;" in copied.html()
    user.tab("Training")
    title = QTextDocument()
    title.setHtml(user.find("Training rows").plot.getAxis("bottom").labelText)
    assert title.toPlainText() == "<b>x</b>"


def test_long_names_and_many_columns_still_fit_a_small_screen(user, write_csv):
    columns = simulated(400)
    long = {
        f"{'Очень длинное название ' * 8}{n}": columns["age"][n:] + columns["age"][:n]
        for n in range(60)
    }
    user.open(write_csv(long | {"Исход " * 30: columns["ward"]}))
    user.train()
    for tab in Tab:
        user.tab(tab)
        assert (user.window.width(), user.window.height()) == (1280, 720)


def test_every_control_has_a_name_and_every_item_model_is_sound(user, qtmodeltester):
    user.click("Iris flowers")
    user.click("More options")
    user.train()
    for tab in Tab:
        user.tab(tab)
        for kind in (QComboBox, QAbstractSpinBox, QLineEdit, QAbstractItemView, QAbstractButton):
            for control in user.all(kind):
                is_part = isinstance(control, QHeaderView) or isinstance(
                    control.parent(), QAbstractSpinBox | QAbstractItemView | QLineEdit
                )
                has_text = isinstance(control, QAbstractButton) and control.text()
                assert is_part or has_text or control.accessibleName(), control
    ours = [
        m for m in user.window.findChildren(QAbstractItemModel) if "logit" in type(m).__module__
    ]
    assert len({type(model) for model in ours}) >= 4
    for model in ours:
        qtmodeltester.check(model)


def test_plots_follow_the_theme(user):
    # The test rows' plot is then hidden, and still holds the flowers.
    user.click("Iris flowers")
    user.train()
    user.menu("File", "Open a Sample", "Kidney patients")
    user.choose("Hold out", "No rows")
    user.train()
    user.watch_to_the_end()
    plot = user.find("Cost history")
    for choice, colours in (("Dark", theme.DARK), ("Light", theme.LIGHT)):
        user.menu("View", "Theme", choice)
        assert style.paper().name() == colours.paper
        assert pixels_of(plot, style.paper(), 3) > 0.7 * plot.width() * plot.height()


@pytest.mark.qt_no_exception_capture
def test_a_fault_is_shown_and_logged_without_data_and_the_work_stays(user, tmp_path, monkeypatch):
    def fail(*_):
        raise KeyError("Maria " + "Example")

    log = tmp_path / "logs" / "errors.log"
    user.click("Kidney patients")
    monkeypatch.setattr(sys, "excepthook", FaultReporter(log).report)
    with monkeypatch.context() as broken:
        broken.setattr(analysis, "prepare", fail)
        user.train()
    assert "Your work is still open" in user.text
    assert "KeyError" in log.read_text() and "Maria Example" not in log.read_text()
    user.click("OK")
    user.train()
    assert "Right for" in user.text


def test_a_fault_is_still_shown_after_one_that_went_with_its_dialog(user, tmp_path):
    reporter = FaultReporter(tmp_path / "errors.log")
    user.menu("Help", "About Logit Desktop")
    about = user.dialog
    user.activate()
    reporter.report(KeyError, KeyError(), None)
    user.wait_until(lambda: user.dialog is not about)
    about.reject()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    user.activate()
    reporter.report(KeyError, KeyError(), None)
    user.settle()
    assert "Your work is still open" in user.text


@pytest.mark.qt_no_exception_capture
def test_a_fault_while_painting_does_not_crash(user, tmp_path, monkeypatch):
    user.click("Kidney patients")
    user.train()
    user.watch_to_the_end()
    monkeypatch.setattr(sys, "excepthook", FaultReporter(tmp_path / "errors.log").report)
    with monkeypatch.context() as broken:
        broken.setattr(ink, "_paint_line", lambda *arguments: arguments[99])
        user.find("Cost history").canvas.viewport().update()
        user.wait_until(lambda: user.dialog)
    assert "IndexError" in (tmp_path / "errors.log").read_text()


def test_the_jobs_that_open_things_import_no_qt():
    """They run on the worker, where importing Qt can crash the window's thread."""
    program = (
        "import sys; from logit_desktop.gui import work; from logit_desktop.jobs import finish;"
        "from logit_desktop.samples.catalog import SAMPLES;"
        "finish(work.loading_libraries()); finish(work.opening_sample(SAMPLES[0]));"
        "print([name for name in sys.modules if 'PySide' in name])"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "[]"


def test_the_about_box_says_what_the_app_is_not(user):
    user.menu("Help", "About Logit Desktop")
    assert "Not a certified medical device" in user.text
