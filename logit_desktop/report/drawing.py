"""Figures as pictures, for a report or a nomogram, drawn by the window's own plots."""

import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Protocol, TypeVar

import shiboken6
from PySide6.QtCore import QBuffer
from PySide6.QtGui import QFontDatabase, QImage
from PySide6.QtWidgets import QApplication

from logit_desktop.analysis.nomogram import Nomogram
from logit_desktop.jobs import Job
from logit_desktop.messages import UserError
from logit_desktop.plots import style
from logit_desktop.plots.calibration import CalibrationPlot
from logit_desktop.plots.decision_curve import DecisionCurvePlot
from logit_desktop.plots.evidence import EvidencePlot
from logit_desktop.plots.forest import ForestPlot
from logit_desktop.plots.nomogram import NomogramPicture
from logit_desktop.plots.picture import Picture
from logit_desktop.plots.risk_curve import RiskCurvePlot
from logit_desktop.plots.roc import RocPlot
from logit_desktop.report.document.content import (
    TEXT_WIDTH,
    Chart,
    EvidenceChart,
    Figure,
    ForestChart,
    RiskChart,
)

T = TypeVar("T")
Plot = TypeVar("Plot", bound=Picture)

# In a plot's own pixels. The first spans the text.
FULL, WIDE, SQUARE = (660, 400), (520, 310), (440, 380)
# In millimetres, which leaves room on the page for a caption.
TALLEST = 220
# About 300 dots to the inch.
SCALE = 3
_MM_PER_DOT = TEXT_WIDTH / FULL[0] / SCALE
# Qt turns this into a low level of zlib, which is faster than its default.
PNG_QUALITY = 65
_EVIDENCE_PLOTS: dict[str, tuple[Callable[[], EvidencePlot], tuple[int, int]]] = {
    "roc": (RocPlot, SQUARE),
    "calibration": (CalibrationPlot, SQUARE),
    "decision": (DecisionCurvePlot, WIDE),
}


@dataclass(frozen=True)
class Drawing:
    """Any thread may use it. Its size on the page is in millimetres."""

    image: QImage

    @property
    def width(self) -> float:
        return self.image.width() * _MM_PER_DOT

    @property
    def height(self) -> float:
        return self.image.height() * _MM_PER_DOT

    @property
    def png(self) -> bytes:
        self.image.save(buffer := QBuffer(), "PNG", PNG_QUALITY)  # type: ignore[call-overload]
        return bytes(buffer.data().data())


Drawings = Mapping[Figure, Drawing]


class OnWindow(Protocol):
    """As `jobs.calling`, but it is the window's thread that calls the function."""

    def __call__(self, activity: str, function: Callable[[], T], fraction: float) -> Job[T]: ...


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


def draw(chart: Chart) -> Drawing:
    """Only on the window's thread."""
    with style.printing():
        plot = _plot(chart)
        try:
            scale = min(SCALE, TALLEST / _MM_PER_DOT / plot.height())
            return encode(plot.printed(plot.width(), plot.height(), scale))
        finally:
            shiboken6.delete(plot)


def _plot(chart: Chart) -> Picture:
    match chart:
        case ForestChart():
            forest = _on_paper(ForestPlot(is_narrow=True), FULL)
            forest.draw(chart.title, chart.rows)
            return forest
        case RiskChart():
            risks = _on_paper(RiskCurvePlot(), WIDE)
            risks.caption.hide()
            risks.draw(chart.model, chart.found, chart.curves)
            return risks
        case Nomogram():
            scales = _on_paper(NomogramPicture(), FULL)
            scales.draw(chart)
            return scales
        case EvidenceChart():
            kind, size = _EVIDENCE_PLOTS[chart.kind]
            plot = _on_paper(kind(), size)
            plot.draw(chart.model, chart.evidence)
            return plot


def _on_paper(plot: Plot, size: tuple[int, int]) -> Plot:
    plot.put_on_paper(*size)
    return plot


def encode(image: QImage) -> Drawing:
    """With its resolution, so that other programs place it at the right size."""
    image.setDotsPerMeterX(round(1000 / _MM_PER_DOT))
    image.setDotsPerMeterY(round(1000 / _MM_PER_DOT))
    return Drawing(image)
