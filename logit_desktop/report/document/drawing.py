"""A report's figures as pictures, drawn by the window's own plots."""

import sys
from collections.abc import Callable
from functools import cache

import shiboken6
from PySide6.QtCore import QBuffer
from PySide6.QtGui import QFontDatabase, QImage
from PySide6.QtWidgets import QApplication

from logit_desktop.messages import UserError
from logit_desktop.plots import style
from logit_desktop.plots.calibration import CalibrationPlot
from logit_desktop.plots.forest import ForestPlot
from logit_desktop.plots.picture import Picture
from logit_desktop.plots.risk_curve import RiskCurvePlot
from logit_desktop.plots.validation_curves import DecisionCurvePlot, EvidencePlot, RocPlot
from logit_desktop.report.document.content import (
    TEXT_WIDTH,
    Chart,
    Drawing,
    ForestChart,
    RiskChart,
)

# In a plot's own pixels, of which the first spans the text.
FULL_WIDTH = 660
WIDE, SQUARE = (520, 310), (440, 380)
# About 300 dots to the inch.
SCALE = 3
_MM_PER_DOT = TEXT_WIDTH / FULL_WIDTH / SCALE
# Qt turns this into zlib's level 3, which is twice as fast as its default and little larger.
PNG_QUALITY = 65
_EVIDENCE_PLOTS: dict[str, Callable[[], EvidencePlot]] = {
    "roc": RocPlot,
    "calibration": CalibrationPlot,
    "decision": DecisionCurvePlot,
}


@cache
def ensure_application() -> None:
    if QApplication.instance() is None:
        # Qt's offscreen platform finds no fonts on Windows, whose own platform needs no display.
        QApplication(["logit", "-platform", "windows" if sys.platform == "win32" else "offscreen"])
    if not QFontDatabase.families():
        raise UserError(
            "This computer has no fonts to write a report in. Install one, such as DejaVu Sans.",
            code="cannot-write",
        )


def draw(chart: Chart) -> QImage:
    """Only on the window's thread."""
    with style.printing():
        plot, size = _plot(chart)
        try:
            return plot.printed(*size, SCALE)
        finally:
            shiboken6.delete(plot)


def _plot(chart: Chart) -> tuple[Picture, tuple[int, int]]:
    if isinstance(chart, ForestChart):
        forest = ForestPlot(is_narrow=True)
        forest.draw(chart.title, chart.rows)
        return forest, (FULL_WIDTH, forest.height())
    if isinstance(chart, RiskChart):
        risks = RiskCurvePlot()
        risks.caption.hide()
        risks.draw(chart.model, chart.found, chart.curves)
        return risks, WIDE
    plot = _EVIDENCE_PLOTS[chart.kind]()
    plot.draw(chart.model, chart.evidence)
    return plot, WIDE if chart.kind == "decision" else SQUARE


def encode(image: QImage) -> Drawing:
    """On any thread."""
    image.setDotsPerMeterX(round(1000 / _MM_PER_DOT))
    image.setDotsPerMeterY(round(1000 / _MM_PER_DOT))
    buffer = QBuffer()
    image.save(buffer, "PNG", PNG_QUALITY)  # type: ignore[call-overload]
    png = bytes(buffer.data().data())
    return Drawing(png, image.width() * _MM_PER_DOT, image.height() * _MM_PER_DOT)
