"""All of a plot's lines and single marks as one item, which is cheap enough to draw live.

Each pyqtgraph item calls back into Python many times a frame, and for that long no optimizer runs.
"""

from dataclasses import dataclass

import numpy as np
import pyqtgraph as pg
from pyqtgraph.graphicsItems.ScatterPlotItem import Symbols
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QTransform
from PySide6.QtWidgets import QGraphicsItem, QStyleOptionGraphicsItem, QWidget

from logit_desktop.arrays import Vector

# Qt strokes a wide line far more slowly than a hairline, so a long one is drawn thin.
MOST_WIDE_VERTICES = 500
# Qt's rasterizer fails on coordinates far outside the picture.
FARTHEST_PIXEL = 30_000


@dataclass(frozen=True, eq=False)
class Line:
    """NaN breaks it."""

    across: Vector
    up: Vector
    colour: QColor
    width: float = 2
    is_dashed: bool = False


@dataclass(frozen=True, eq=False)
class Marks:
    across: Vector
    up: Vector
    colour: QColor
    size: float = 7
    # One of pyqtgraph's symbols.
    shape: str = "o"
    edge: QColor | None = None


Stroke = Line | Marks


def level_line(across: tuple[float, float], up: float, colour: QColor) -> Line:
    """A dashed line to compare with."""
    return Line(np.array(across, np.float64), np.full(2, up), colour, 1, is_dashed=True)


def mark(across: float, up: float, colour: QColor, size: float, shape: str, edge: QColor) -> Marks:
    return Marks(np.array([across]), np.array([up]), colour, size, shape, edge)


class Ink(QGraphicsItem):
    def __init__(self, view: pg.ViewBox) -> None:
        super().__init__(view)
        self._view = view
        self._area = QRectF()
        self._strokes: list[Stroke] = []
        self.setZValue(1)
        view.sigResized.connect(self._fit)

    def draw(self, strokes: list[Stroke]) -> None:
        self._strokes = strokes
        self.update()

    def boundingRect(self) -> QRectF:
        return self._area

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        (left, right), (bottom, top) = self._view.state["viewRange"]
        width, height = self._area.width(), self._area.height()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        vertices = sum(len(each.across) for each in self._strokes)
        for stroke in self._strokes:
            across = (stroke.across - left) * (width / (right - left))
            up = (top - stroke.up) * (height / (top - bottom))
            across, up = (each.clip(-FARTHEST_PIXEL, FARTHEST_PIXEL) for each in (across, up))
            if isinstance(stroke, Line):
                _paint_line(painter, stroke, across, up, vertices <= MOST_WIDE_VERTICES)
            else:
                _paint_marks(painter, stroke, across, up)

    def _fit(self) -> None:
        self.prepareGeometryChange()
        self._area = QRectF(self._view.rect())


def _paint_line(painter: QPainter, line: Line, across: Vector, up: Vector, is_short: bool) -> None:
    dashes = Qt.PenStyle.DashLine if line.is_dashed else Qt.PenStyle.SolidLine
    pen = QPen(line.colour, line.width if is_short else 1, dashes)
    pen.setCosmetic(True)
    painter.setPen(pen)
    breaks = np.flatnonzero(np.isnan(up)).tolist()
    pieces = zip([0, *(at + 1 for at in breaks)], [*breaks, len(up)], strict=True)
    for first, end in pieces:
        if end - first < 2:
            continue
        points = pg.functions.create_qpolygonf(end - first)
        corners = pg.functions.ndarray_from_qpolygonf(points)
        corners[:, 0], corners[:, 1] = across[first:end], up[first:end]
        painter.drawPolyline(points)
        if line.width > 1 and not is_short:
            # A second hairline beside the first looks like one wider line.
            corners += 0.6
            painter.drawPolyline(points)


def _paint_marks(painter: QPainter, marks: Marks, across: Vector, up: Vector) -> None:
    outline = QTransform.fromScale(marks.size, marks.size).map(Symbols[marks.shape])
    painter.setPen(QPen(marks.edge, 1.2) if marks.edge else Qt.PenStyle.NoPen)
    painter.setBrush(marks.colour)
    for x, y in zip(across.tolist(), up.tolist(), strict=True):
        painter.drawPath(outline.translated(x, y))
