"""Random actions on the real window. STRESS_SEEDS and STRESS_ACTIONS make a longer run.

On Linux, MALLOC_PERTURB_=165 makes it crash at once where freed memory is used.
"""

import gc
import os
import shutil
import weakref
from dataclasses import replace

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication, QLabel, QLayout, QSpacerItem, QWidgetItem
from shiboken6 import Shiboken, isValid

from logit_desktop.analysis.analysis import Analysis, train
from logit_desktop.analysis.form import read_form
from logit_desktop.analysis.preparation import Preparation
from logit_desktop.analysis.weight_tables import weight_table
from logit_desktop.digits import DASH, chance
from logit_desktop.engine import StopReason
from logit_desktop.gui import session, worker
from logit_desktop.gui.widgets.layout_items import parts_of
from logit_desktop.gui.widgets.table_card import ResultView
from logit_desktop.jobs import finish
from logit_desktop.model.spec import Kind
from tests.gui.errands import TABLES, Errands
from tests.gui.monkey import ERRAND_EVERY, Monkey
from tests.reference import data_file

IS_LONG = "STRESS_SEEDS" in os.environ
FIRST, _, LAST = os.environ.get("STRESS_SEEDS", "0").partition("-")
ACTIONS = int(os.environ.get("STRESS_ACTIONS", ERRAND_EVERY * len(Errands.ALL)))
# In seconds, after which all work is stopped. The short ones stand in for a slow computer.
LONGEST_WAITS = (3, 3, 3, 0.3, 0.03) if IS_LONG else (50,)


def check_that_what_is_shown_is_current(user):
    """Whatever is not faded must be what training anew on the present table and set-up gives."""
    work, latest = user.session.work, user.session.latest
    weights = [v for v in user.all(ResultView) if v.accessibleName() == "Weights" and v.isEnabled()]
    figures = [each for each in user.all(QLabel) if each.accessibleName() == "Result"]
    figures = [each for each in figures if each.text() != DASH]
    said = [each for each in user.all(QLabel) if each.accessibleName() in ("Summary", "Verdict")]
    if work and not user.dialog and any(each.isEnabled() for each in said):
        assert latest.table is work.table and latest.spec == work.spec
    if work is None or not (weights or figures):
        return
    # A stopped run cannot be repeated, and a slow one is not worth it.
    if latest.attempt.reason is StopReason.STOPPED or latest.spec.optimizer != "auto":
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


def check_that_no_layout_item_has_outlived_its_memory():
    """PySide would take it for the next widget at its address, and crash."""

    def wrapped(kind):
        return [w for w in Shiboken.getAllValidWrappers() if isinstance(w, kind) and isValid(w)]

    # Looking into a layout lets go of its own items, and wraps those of the layouts within it.
    layouts = list(filter(Shiboken.createdByPython, wrapped(QLayout)))
    while layouts:
        layouts += [each for each in parts_of(layouts.pop()) if isinstance(each, QLayout)]
    assert not wrapped(QWidgetItem | QSpacerItem)


def hold_jobs_back(monkey, monkeypatch):
    """So what an action meets does not depend on the speed of the computer."""
    run = worker._Thread.run

    def run_when_let(thread):
        while not (thread.task.abandoned or monkey.jobs_may_begin.wait(0.005)):
            pass
        run(thread)

    monkeypatch.setattr(worker._Thread, "run", run_when_let)


@pytest.mark.parametrize("seed", range(int(FIRST), int(LAST or FIRST) + 1))
def test_random_actions_break_nothing(start, qtbot, tmp_path, monkeypatch, seed):
    """pytest-qt fails it on any exception or Qt warning, and the fixture on a leaked thread.

    The short run is the same every time. In a long one, actions race with the workers.
    """
    for name in TABLES:
        shutil.copy(data_file(name.removesuffix(".csv")), tmp_path)
    (tmp_path / "damaged.xlsx").write_bytes(b"PK\x03\x04 and no more")
    user = start(tmp_path / "recovery" if IS_LONG else None)
    user.open(tmp_path / TABLES[seed % len(TABLES)])
    monkey = Monkey(user, seed, tmp_path, longest_waits=LONGEST_WAITS)
    if not IS_LONG:
        hold_jobs_back(monkey, monkeypatch)
    if seed % 2:
        monkeypatch.setattr(session, "INSTANT_EDIT_CELLS", 0)
    try:
        for _ in range(ACTIONS):
            with qtbot.capture_exceptions() as raised:
                if monkey.act():
                    check_that_what_is_shown_is_current(user)
            for _, error, _ in raised:
                raise error
        monkey.rest()
        check_that_no_layout_item_has_outlived_its_memory()
    finally:
        monkey.jobs_may_begin.set()
        print("The last actions:", *monkey.done[-25:], sep="\n  ")
        print("Errands done:", dict(monkey.errands.reached))
    assert IS_LONG or set(+monkey.errands.reached) == set(Errands.ALL)


def test_the_check_finds_a_stale_result(user):
    user.click("Kidney patients")
    user.train()
    user.tab("Predict")
    user.click("Typical")
    user.tab("Results")
    check_that_what_is_shown_is_current(user)
    stale = user.session.latest
    user.session.change(predictors=stale.spec.predictors[:1])
    # The old weights, passed off as those of the new set-up.
    user.session.latest = replace(stale, spec=user.session.work.spec)
    for page in ("Predict", "Results"):
        user.tab(page)
        with pytest.raises(AssertionError):
            check_that_what_is_shown_is_current(user)


def test_pages_out_of_view_let_go_of_a_closed_study(user):
    user.click("Kidney patients")
    user.session.train(is_watched=False)
    for page in ("Validation", "Results", "Predict"):
        user.tab(page)
    problem = weakref.ref(user.session.analysis.problem)
    user.menu("File", "Close")
    gc.collect()
    assert problem() is None


def test_a_closed_table_is_freed(user):
    user.open(data_file("birthwt"))
    user.click("More options")
    user.session.train(is_watched=False)
    for page in ("Training", "Validation", "Results", "Predict", "Data"):
        user.tab(page)
    parts = list(map(weakref.ref, (user.session.work.table, *user.session.work.table.columns)))
    user.menu("File", "Close")
    gc.collect()
    assert not any(part() for part in parts)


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
    for seed in range(4):
        fit_and_look(seed)
        counts.append(census())
    assert counts[-1] == counts[1]
