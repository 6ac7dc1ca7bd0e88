"""Files beside the open one: what they are called, and whose problems are whose."""

from pathlib import Path

import pytest
from PySide6.QtGui import QAction, QKeySequence

from logit_desktop.analysis.proposal import with_outcome
from logit_desktop.analysis.validation.scheme import Scheme
from tests.tables import simulated


@pytest.fixture
def trained(user, write_csv):
    user.open(write_csv(simulated(150), "trial v1.2.csv"))
    user.train()
    return user


@pytest.mark.parametrize(
    ("command", "title"),
    [("Test on Another File…", "Test on b.csv"), ("Update with New Rows…", "Update with b.csv")],
)
def test_a_bad_cell_in_new_rows_is_settled_in_their_own_file(trained, write_csv, command, title):
    work, rows = trained.session.work, simulated(120)
    rows["age"][2] = "old"
    trained.menu("Model", command)
    trained.give_path(write_csv(rows, "b.csv"))
    assert "“b.csv”" in trained.text and "“old” on line 4" in trained.text
    trained.click("Mark as missing")
    assert trained.dialog.windowTitle() == title and "1 new row" in trained.notices
    assert trained.session.work is work


def test_a_refusal_of_new_rows_names_their_file_and_points_at_no_open_cell(trained, write_csv):
    rows = simulated(120)
    rows["age"][2] = 1e200
    trained.menu("Model", "Test on Another File…")
    trained.give_path(write_csv(rows, "b.csv"))
    assert "“b.csv”" in trained.notices and not trained.session.refusal.cells


def test_a_name_with_a_point_gets_its_ending_and_overwrites_nothing_unasked(trained, tmp_path):
    trained.press("Ctrl+E")
    assert Path(trained.dialog.selectedFiles()[0]).name == "trial v1.2 cleaned.csv"
    trained.dialog.selectNameFilter("Excel workbook (*.xlsx)")
    trained.give_path(tmp_path / "rows v1.2")
    assert (tmp_path / "rows v1.2.xlsx").read_bytes().startswith(b"PK")
    (former := tmp_path / "calc v1.2.html").write_text("former")
    trained.press("Ctrl+K")
    trained.give_path(tmp_path / "calc v1.2")
    assert "exists already" in trained.text and former.read_text() == "former"
    trained.click("Replace")
    assert "<html" in former.read_text(encoding="utf-8")


def test_bringing_a_fit_back_brings_all_of_its_set_up(user, write_csv):
    user.open(write_csv(simulated(150)))
    session, fits = user.session, user.window.fits
    proposed = session.work.spec
    session.change(**Scheme.SHARE.changes)
    user.train()
    session.set_spec(proposed)
    session.set_spec(with_outcome(session.work.table, proposed, "ward"))
    fits.bring_back(fits.fits[0])
    assert Scheme.of(session.work.spec) is Scheme.SHARE is not Scheme.of(proposed)
    assert session.analysis


def test_a_command_answers_to_each_of_the_platforms_keys(user):
    close = next(each for each in user.window.findChildren(QAction) if each.text() == "&Close")
    assert close.shortcuts() == QKeySequence.keyBindings(QKeySequence.StandardKey.Close)
    user.menu("File", "New Table")
    user.press("Ctrl+W")
    assert user.session.document is None
