"""Sensitivity and specificity at every cut-off, with the cut-off as a line to drag."""

import numpy as np
from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QMouseEvent

from logit_desktop.analysis.validation.curves import Curves
from logit_desktop.digits import brief, percent
from logit_desktop.model.decision import Decision
from logit_desktop.plots import style
from logit_desktop.plots.figure import DASHES, LINE, Figure
from logit_desktop.plots.ink import Line, Stroke, mark


class CutoffPlot(Figure):
    dragged = Signal(float)
    dropped = Signal()

    def __init__(self) -> None:
        super().__init__("Cut-off plot")
        self._shown: Curves | None = None
        self._is_dragging = False
        self.canvas.viewport().installEventFilter(self)
        self.canvas.viewport().setCursor(Qt.CursorShape.SizeHorCursor)
        self.set_axis_titles("Cut-off (drag the line)", "")

    def draw(self, curves: Curves, decision: Decision) -> None:
        self._shown = curves
        rates = curves.rates
        reach = float(rates.cutoffs[-1])
        # A cut-off above every risk waits at the edge, where it can still be taken hold of.
        place, band = min(decision.cutoff, reach), decision.band
        strokes: list[Stroke] = [
            Line(rates.cutoffs, rates.sensitivity, style.colour(1)),
            Line(rates.cutoffs, rates.specificity, style.colour(0), is_dashed=True),
            _upright(place, 2),
            mark(place, 0.5, style.ink(), 13, "d", style.paper()),
        ]
        strokes += [_upright(decision.cutoff + by, 1) for by in (-band, band) if by]
        self.ink.draw(strokes)
        self.set_ranges((0, reach), (0, 1), padding=0.03)
        legend = [(LINE, style.colour(1), "sensitivity"), (DASHES, style.colour(0), "specificity")]
        self.set_heading("On the training rows", legend)

    def readout(self, across: float, up: float) -> str:
        if self._shown is None or self._is_dragging:
            return ""
        rates = self._shown.rates
        at = np.abs(rates.cutoffs - across).argmin()
        return (
            f"Cut-off {brief(rates.cutoffs[at], 3)}: sensitivity {percent(rates.sensitivity[at])}, "
            f"specificity {percent(rates.specificity[at])}"
        )

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QMouseEvent) or self._shown is None or not self.isEnabled():
            return False
        is_left = event.button() == Qt.MouseButton.LeftButton
        if is_left and event.type() == QEvent.Type.MouseButtonRelease and self._is_dragging:
            self._is_dragging = False
            self.dropped.emit()
            return True
        point = self.canvas.mapToScene(event.position().toPoint())
        if is_left and event.type() != QEvent.Type.MouseButtonRelease:
            self._is_dragging = self.view.sceneBoundingRect().contains(point)
        if self._is_dragging:
            reach = float(self._shown.rates.cutoffs[-1])
            self.dragged.emit(min(self.view.mapSceneToView(point).x(), reach))
        return self._is_dragging


def _upright(across: float, width: float) -> Line:
    return Line(np.full(2, across), np.array([0.0, 1.0]), style.ink(), width, is_dashed=width < 2)
