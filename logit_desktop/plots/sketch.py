"""A blank plot on which points are placed, dragged and removed."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QEvent, QObject, QPointF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent

from logit_desktop.analysis.sketch import CLASSES, SIDE, Dot, SketchFit
from logit_desktop.plots import style
from logit_desktop.plots.figure import Figure, class_legend
from logit_desktop.plots.ink import Stroke, mark
from logit_desktop.plots.markers import RowLayer
from logit_desktop.plots.regions import RegionLayer

GRAB_PIXELS = 9
KEY_STEP = 0.25
_ARROWS = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, 1),
    Qt.Key.Key_Down: (0, -1),
}


class SketchPlot(Figure):
    dots_changed = Signal()

    def __init__(self) -> None:
        super().__init__("Sketch pad")
        self.dots: list[Dot] = []
        self.group = 0
        self._dragged: int | None = None
        self._crosshair = SIDE / 2, SIDE / 2
        self._regions, self._rows = RegionLayer(self), RowLayer(self, size=12)
        self._boundaries: list[Stroke] = []
        self._pointer: list[Stroke] = []
        self.set_heading("Sketch", class_legend(CLASSES))
        self.set_axis_titles("x", "y")
        self.plot.showGrid(x=True, y=True, alpha=0.2)
        self.set_ranges((0, SIDE), (0, SIDE))
        self.canvas.viewport().installEventFilter(self)
        self.canvas.viewport().setCursor(Qt.CursorShape.CrossCursor)

    def set_dots(self, dots: Sequence[Dot]) -> None:
        self.dots = list(dots)
        across, up, groups = np.array([(d.x, d.y, d.group) for d in dots]).reshape(-1, 3).T
        self._rows.draw(len(CLASSES), groups.astype(np.intp), across, up)
        self.dots_changed.emit()

    def draw(self, fit: SketchFit | None) -> None:
        self._regions.clear()
        self._boundaries = [self._regions.draw(fit.cut, fit.regions, fit.groups)] if fit else []
        self.ink.draw(self._boundaries + self._pointer)

    def pixel_of(self, x: float, y: float) -> QPointF:
        return QPointF(self.canvas.mapFromScene(self.view.mapViewToScene(QPointF(x, y))))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QMouseEvent):
            return False
        place = self.view.mapSceneToView(self.canvas.mapToScene(event.position().toPoint()))
        x, y = _inside(place.x(), place.y())
        if event.type() == QEvent.Type.MouseButtonRelease:
            self._dragged = None
        elif event.type() == QEvent.Type.MouseMove:
            if self._dragged is not None:
                self._move(self._dragged, x, y)
        elif (x, y) == (place.x(), place.y()) and event.button() == Qt.MouseButton.LeftButton:
            self._dragged = self._dot_near(x, y)
            is_removal = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
            if self._dragged is None and not is_removal:
                self._dragged = len(self.dots)
                self._toggle(x, y)
            elif self._dragged is not None and is_removal:
                self._dragged = None
                self._toggle(x, y)
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        x, y = self._crosshair
        if event.key() == Qt.Key.Key_Space:
            self._toggle(x, y)
        elif arrow := _ARROWS.get(Qt.Key(event.key())):
            carried = self._dot_near(x, y)
            self._crosshair = _inside(x + KEY_STEP * arrow[0], y + KEY_STEP * arrow[1])
            if carried is not None and event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
                self._move(carried, *self._crosshair)
        else:
            super().keyPressEvent(event)
            return
        self._pointer = [mark(*self._crosshair, style.faded(style.ink(), 0), 20, "o", style.ink())]
        self.ink.draw(self._boundaries + self._pointer)

    def _dot_near(self, x: float, y: float) -> int | None:
        gaps = [
            (self.pixel_of(d.x, d.y) - self.pixel_of(x, y)).manhattanLength() for d in self.dots
        ]
        return gaps.index(min(gaps)) if gaps and min(gaps) <= GRAB_PIXELS else None

    def _toggle(self, x: float, y: float) -> None:
        near = self._dot_near(x, y)
        others = [dot for place, dot in enumerate(self.dots) if place != near]
        self.set_dots([*others, Dot(x, y, self.group)] if near is None else others)

    def _move(self, place: int, x: float, y: float) -> None:
        self.dots[place] = replace(self.dots[place], x=x, y=y)
        self.set_dots(self.dots)


def _inside(x: float, y: float) -> tuple[float, float]:
    return min(max(x, 0.0), SIDE), min(max(y, 0.0), SIDE)
