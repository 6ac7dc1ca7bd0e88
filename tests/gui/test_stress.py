"""Random actions on the real window. STRESS_SEEDS and STRESS_ACTIONS make a longer run."""

import gc
import os
import random
import shutil
import weakref

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication, QLabel

from logit_desktop.analysis.analysis import Analysis, train
from logit_desktop.analysis.form import read_form
from logit_desktop.analysis.preparation import Preparation
from logit_desktop.analysis.tables import weight_table
from logit_desktop.digits import DASH, chance
from logit_desktop.engine import StopReason
from logit_desktop.gui.widgets.table_card import ResultView
from logit_desktop.jobs import finish
from logit_desktop.model.spec import Kind
from tests.gui.monkey import Monkey
from tests.reference import data_file

FIRST, _, LAST = os.environ.get("STRESS_SEEDS", "0-1").partition("-")
ACTIONS = int(os.environ.get("STRESS_ACTIONS", "120"))


def check_that_what_is_shown_is_current(user):
    """Whatever is not faded must be what training anew on the present table and set-up gives."""
    work, latest = user.session.work, user.session.latest
    weights = [v for v in user.all(ResultView) if v.accessibleName() == "Weights" and v.isEnabled()]
    figures = [each for each in user.all(QLabel) if each.accessibleName() == "Result"]
    figures = [each for each in figures if each.text() != DASH]
    if work is None or not (weights or figures):
        return
    # A stopped run cannot be repeated, and a slow one is not worth it.
    if latest.attempt.reason is not StopReason.CONVERGED or latest.spec.optimizer != "auto":
        assert (latest.table, latest.spec) == (work.table, work.spec)
        return
    fresh = finish(train(work.table, work.spec))
    for view in weights:
        assert [row[:2] for row in view.results.table.rows] == [
            row[:2] for row in weight_table(fresh).rows
        ]
    if figures and fresh.model.kind is Kind.BINARY:
        found = read_form(fresh.model, user.session.case).prediction
        assert figures[0].text() == chance(found.probability, fresh.model.threshold)


@pytest.mark.parametrize("seed", range(int(FIRST), int(LAST or FIRST) + 1))
def test_random_actions_break_nothing(user, qtbot, tmp_path, seed):
    """pytest-qt fails it on any exception or Qt warning, and the fixture on a leaked thread."""
    for name in ("birthwt", "iris", "womenlf"):
        shutil.copy(data_file(name), tmp_path)
    (tmp_path / "damaged.xlsx").write_bytes(b"PK\x03\x04 and no more")
    user.open(tmp_path / ("birthwt.csv", "iris.csv", "womenlf.csv")[seed % 3])
    monkey, patience = Monkey(user, seed, tmp_path), random.Random(seed)
    try:
        for _ in range(ACTIONS):
            with qtbot.capture_exceptions() as raised:
                monkey.act()
                # The rest of the time, the next action meets work that is still going on.
                if patience.random() < 0.7:
                    monkey.rest()
                    check_that_what_is_shown_is_current(user)
            for _, error, _ in raised:
                raise error
        monkey.rest()
    finally:
        print("The last actions:", *monkey.done[-25:], sep="\n  ")


def test_pages_out_of_view_let_go_of_a_closed_study(user):
    user.click("Kidney patients")
    user.session.train(is_watched=False)
    for page in ("Validation", "Results", "Predict"):
        user.tab(page)
    problem = weakref.ref(user.session.analysis.problem)
    user.menu("File", "Close")
    gc.collect()
    assert problem() is None


def test_nothing_piles_up_from_fit_to_fit(user):
    def census():
        user.settle()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        gc.collect()
        held = sum(type(each) in (Analysis, Preparation) for each in gc.get_objects())
        return held, len(QApplication.allWidgets())

    def fit_and_look(seed):
        user.session.change(seed=seed)
        user.train()
        for page in ("Results", "Validation", "Predict"):
            user.tab(page)

    user.open(data_file("birthwt"))
    counts = []
    for seed in range(6):
        fit_and_look(seed)
        counts.append(census())
    assert counts[-1] == counts[2]
