"""All of a plot's lines, areas and single marks as one item, which is cheap enough to draw live.

Each pyqtgraph item calls back into Python many times a frame, and for that long no optimizer runs.
"""

from bisect import bisect_left
from dataclasses import dataclass
from itertools import accumulate, pairwise

import numpy as np
import pyqtgraph as pg
from pyqtgraph.graphicsItems.ScatterPlotItem import Symbols
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF, QTransform
from PySide6.QtWidgets import QGraphicsItem, QStyleOptionGraphicsItem, QWidget

from logit_desktop.arrays import Matrix, Vector
from logit_desktop.plots import style

# Qt strokes a wide line far more slowly than a hairline, so a long one is drawn thin.
MOST_WIDE_VERTICES = 500
# Qt's rasterizer fails on coordinates far outside the picture.
FARTHEST_PIXEL = 30_000
TIP_PIXELS = 8
# One for each bar, or the same for all.
Edges = Vector | float
_SOLID, _DASHED = Qt.PenStyle.SolidLine, Qt.PenStyle.DashLine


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


@dataclass(frozen=True, eq=False)
class Area:
    """A filled outline. NaN begins another."""

    across: Vector
    up: Vector
    colour: QColor


Stroke = Line | Marks | Area


def band(across: Vector, lower: Vector, upper: Vector, colour: QColor) -> Area:
    return Area(np.append(across, across[::-1]), np.append(lower, upper[::-1]), colour)


def bars(left: Edges, right: Edges, bottom: Edges, top: Edges, colour: QColor) -> Area:
    corners = np.broadcast_arrays(left, right, right, left, left, bottom, bottom, top, top, np.nan)
    across, up = np.column_stack(corners[:5]), np.column_stack(corners[5:])
    return Area(across.ravel(), up.ravel(), colour)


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
        self._subject: object = None
        self._tips: list[float] = []
        self.setZValue(1)
        view.sigResized.connect(self._fit)

    def draw(self, strokes: list[Stroke]) -> None:
        self._strokes, self._subject, self._tips = strokes, None, []
        self.update()

    def grow(self, strokes: list[Stroke], subject: object, tips: list[float]) -> None:
        """Draw curves that only get longer, and repaint just the strip that they have grown into.

        `tips` are where the growing ones now end. A new `subject` repaints everything.
        """
        former, is_sequel = self._tips, subject == self._subject
        self._strokes, self._subject, self._tips = strokes, subject, tips
        if not (is_sequel and 0 < len(tips) == len(former)):
            self.update()
            return
        left, right = self._view.state["viewRange"][0]
        wide = self._area.width() / (right - left)
        first, last = (
            (min(former) - left) * wide - TIP_PIXELS,
            (max(tips) - left) * wide + TIP_PIXELS,
        )
        self.update(first, 0, last - first, self._area.height())

    def boundingRect(self) -> QRectF:
        return self._area

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        (left, right), (bottom, top) = self._view.state["viewRange"]
        wide, tall = self._area.width() / (right - left), self._area.height() / (bottom - top)
        # All strokes go to pixels together, since each numpy call costs more than its work.
        ends = list(accumulate(len(each.across) for each in self._strokes))
        pixels = np.empty((ends[-1] if ends else 0, 2))
        if not len(pixels):
            return
        pixels[:, 0] = (np.concatenate([each.across for each in self._strokes]) - left) * wide
        pixels[:, 1] = (np.concatenate([each.up for each in self._strokes]) - top) * tall
        pixels.clip(-FARTHEST_PIXEL, FARTHEST_PIXEL, out=pixels)
        gaps = np.flatnonzero(np.isnan(pixels[:, 1])).tolist()
        may_be_wide = len(pixels) <= MOST_WIDE_VERTICES or style.is_printing()
        # A cosmetic pen counts the screen's dots. Growing curves stay thin, which is quicker.
        dots = 1.0 if self._tips or style.is_printing() else painter.deviceTransform().m11()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for stroke, first, end in zip(self._strokes, [0, *ends], ends, strict=False):
            if isinstance(stroke, Marks):
                _paint_marks(painter, stroke, pixels[first:end])
                continue
            cuts = [first - 1, *gaps[bisect_left(gaps, first) : bisect_left(gaps, end)], end]
            pieces = [pixels[gap + 1 : stop] for gap, stop in pairwise(cuts) if stop - gap > 2]
            if isinstance(stroke, Area):
                _paint_area(painter, stroke, pieces)
            else:
                _paint_line(painter, stroke, pieces, may_be_wide, dots)

    def _fit(self) -> None:
        self.prepareGeometryChange()
        self._area = QRectF(self._view.rect())


def _polygon(pixels: Matrix) -> QPolygonF:
    points: QPolygonF = pg.functions.create_qpolygonf(len(pixels))
    pg.functions.ndarray_from_qpolygonf(points)[:] = pixels
    return points


def _paint_area(painter: QPainter, area: Area, pieces: list[Matrix]) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(style.current(area.colour))
    for piece in pieces:
        painter.drawPolygon(_polygon(piece))


def _paint_line(
    painter: QPainter, line: Line, pieces: list[Matrix], may_be_wide: bool, dots: float
) -> None:
    width = line.width * dots if may_be_wide else 1
    pen = QPen(style.current(line.colour), width, _DASHED if line.is_dashed else _SOLID)
    # A cosmetic pen is the fastest, but stays as thin in a picture of three times the dots.
    pen.setCosmetic(not style.is_printing())
    painter.setPen(pen)
    for piece in pieces:
        points = _polygon(piece)
        painter.drawPolyline(points)
        # More hairlines beside the first look like one wider line.
        for _ in range(0 if may_be_wide else round(line.width * dots) - 1):
            points.translate(0.6 / dots, 0.6 / dots)
            painter.drawPolyline(points)


def _paint_marks(painter: QPainter, marks: Marks, pixels: Matrix) -> None:
    outline = QTransform.fromScale(marks.size, marks.size).map(Symbols[marks.shape])
    painter.setPen(QPen(style.current(marks.edge), 1.2) if marks.edge else Qt.PenStyle.NoPen)
    painter.setBrush(style.current(marks.colour))
    for x, y in pixels.tolist():
        painter.drawPath(outline.translated(x, y))
