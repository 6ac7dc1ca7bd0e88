import gc
import weakref

import numpy as np
from PySide6.QtWidgets import QWidgetItem
from shiboken6 import Shiboken

from logit_desktop.data.columns import CategoryColumn
from logit_desktop.data.summary import summarize
from logit_desktop.plots import style
from logit_desktop.plots.calibration import CalibrationPlot
from logit_desktop.plots.histogram import HistogramPlot
from logit_desktop.plots.ink import Line


def test_no_object_outlives_its_layout_item(user):
    """PySide would hand it out for the next widget at that address, and any page could fail."""

    def items():
        return sum(isinstance(each, QWidgetItem) for each in Shiboken.getAllValidWrappers())

    user.click("Kidney patients")
    counts = []
    for _ in range(3):
        for optimizer in ("Gradient descent", "Automatic"):
            user.choose("Optimizer", optimizer)
            user.press("Tab")
        counts.append(items())
    assert counts[0] == counts[-1]


def test_a_seed_may_be_any_whole_number(user):
    user.click("Kidney patients")
    user.type("Seed", str(2**63 + 1), then="F5")
    assert user.session.analysis.spec.seed == 2**63 + 1
    assert user.find("Seed").text() == "9223372036854775809"
    user.type("Seed", "-1", then="Return")
    assert "Seed must be a whole number" in user.notices
    assert user.session.work.spec.seed == 2**63 + 1


def test_the_evidence_goes_with_its_table(user, qtbot):
    user.click("Kidney patients")
    user.train()
    for title in ("Validation", "Cut-off", "Usefulness", "Data"):
        user.tab(title)
    evidence = weakref.ref(user.session.analysis.validation.lead)
    user.menu("Lessons", "Slow descent")
    qtbot.wait(20)
    gc.collect()
    assert evidence() is None


def test_a_million_rows_are_counted_in_few_short_ticks(app, qtbot):
    codes = (np.arange(1_000_000) % 10 == 0).astype(np.int32)
    qtbot.addWidget(plot := HistogramPlot())
    plot.draw("died", summarize(CategoryColumn(name="died", codes=codes, levels=("no", "yes"))))
    assert plot.plot.getAxis("bottom")._tickLevels == [[(0, "0"), (500_000, "500k")]]


def test_no_calibration_curve_is_drawn_where_no_flower_lies(user):
    """Every test flower is near 0 or 1 for setosa, and all are answered rightly."""
    user.click("Iris flowers")
    user.train()
    user.tab("Validation")
    analysis = user.session.analysis
    curves = {0: analysis.validation.lead.curves["setosa"]}
    strokes, _ = user.all(CalibrationPlot)[0].compose(analysis.model, curves)
    (line,) = (s for s in strokes if isinstance(s, Line) and s.colour == style.colour(0))
    assert np.isnan(line.up[(line.across > 0.3) & (line.across < 0.8)]).all()
