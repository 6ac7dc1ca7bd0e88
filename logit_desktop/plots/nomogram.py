"""A nomogram's scales, one beneath the other."""

from itertools import pairwise

from PySide6.QtCore import QLineF, QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QToolTip

from logit_desktop.analysis.nomogram import FULL_POINTS, Nomogram, Scale
from logit_desktop.plots import style
from logit_desktop.plots.titled import TitledPicture

MARGIN, TICK, GAP = 12, 4, 7
WRAPPED = Qt.TextFlag.TextWordWrap
# A label's left end, its middle, its lane and its text. Lane 0 is above the line, 1 below it.
Label = tuple[float, float, int, str]


class NomogramPicture(TitledPicture):
    """Its height follows from its width: set the width, and then draw."""

    def __init__(self) -> None:
        super().__init__("Nomogram")
        self.setMinimumWidth(380)
        self.setMouseTracking(True)
        self._shown: Nomogram | None = None
        # Each scale with its line's height, the pixels per point, and its labels.
        self._rows: list[tuple[Scale, float, float, list[Label]]] = []
        self._left = self._note_top = 0.0

    def draw(self, nomogram: Nomogram) -> None:
        self._shown = nomogram
        self.setAccessibleDescription(f"{nomogram.title}. {nomogram.note}")
        self._lay_out()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def _lay_out(self) -> None:
        if (shown := self._shown) is None:
            return
        metrics, line = self.fontMetrics(), self.fontMetrics().height()
        upper, lower = (shown.points, *shown.predictors), (shown.total, *shown.risks)
        titles = max(metrics.horizontalAdvance(scale.title) for scale in (*upper, *lower))
        self._left = MARGIN + min(titles, 0.28 * self.width()) + 1.5 * line
        length = self.width() - self._left - MARGIN - 1.2 * line
        self._rows, bottom = [], MARGIN + 1.4 * line
        for scales, most in ((upper, FULL_POINTS), (lower, shown.most_total)):
            for scale in scales:
                labels = self._labels(scale, length / most)
                lanes = max((lane for _, _, lane, _ in labels), default=0)
                self._rows.append((scale, bottom + line + TICK, length / most, labels))
                bottom += line * (max(lanes, 0.7) + 1.2) + 2 * TICK
            bottom += 0.4 * line
        self._note_top = bottom
        room = self.rect().adjusted(MARGIN, 0, -MARGIN, 0)
        note = metrics.boundingRect(room, WRAPPED, style.isolated(shown.note))
        self.setFixedHeight(round(bottom) + note.height() + MARGIN)
        self.update()

    def _labels(self, scale: Scale, rate: float) -> list[Label]:
        """Numbers that fit neither above nor below are left out. Levels move further down."""
        labels: list[Label] = []
        taken: list[tuple[int, float, float]] = []
        for tick in scale.ticks:
            text, middle = style.shortened(tick.text, 24), self._left + rate * tick.points
            width = self.fontMetrics().horizontalAdvance(text)
            left = min(max(middle - width / 2, self._left - MARGIN), self.width() - width - GAP)
            used = {lane for lane, a, b in taken if a < left + width + GAP and left < b + GAP}
            lane = next(each for each in range(len(used) + 1) if each not in used)
            if lane < 2 or scale.has_levels:
                labels.append((left, middle, lane, text))
                taken.append((lane, left, left + width))
        return labels

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if (shown := self._shown) is None:
            return
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._paint_guides(painter, 0, len(shown.predictors))
            self._paint_guides(painter, len(shown.predictors) + 1, -1)
            for scale, height, rate, labels in self._rows:
                self._paint_scale(painter, scale, height, rate, labels)
            painter.setPen(style.muted())
            room = QRectF(MARGIN, self._note_top, self.width() - 2 * MARGIN, self.height())
            painter.drawText(room, WRAPPED, style.isolated(shown.note))
            self.paint_title(painter, shown.title, MARGIN)

    def _paint_guides(self, painter: QPainter, ruler: int, last: int) -> None:
        scale, top, rate, _ = self._rows[ruler]
        painter.setPen(QPen(style.faded(style.muted(), 45), 1))
        places = [self._left + rate * tick.points for tick in scale.ticks]
        for across in places:
            painter.drawLine(QLineF(across, top, across, self._rows[last][1] + TICK))
        painter.setPen(QPen(style.ink(), 1))
        for left, right in pairwise(places):
            for fifth in range(1, 5):
                across = left + (right - left) * fifth / 5
                painter.drawLine(QLineF(across, top, across, top - TICK / 2))

    def _paint_scale(
        self, painter: QPainter, scale: Scale, height: float, rate: float, labels: list[Label]
    ) -> None:
        metrics, line = self.fontMetrics(), self.fontMetrics().height()
        painter.setPen(QPen(style.ink(), 1.2))
        room = QRectF(MARGIN, height - 1.2 * line, self._left - MARGIN - line, 2 * line)
        title = metrics.elidedText(
            scale.title, Qt.TextElideMode.ElideMiddle, int(1.7 * room.width())
        )
        painter.drawText(room, Qt.AlignmentFlag.AlignVCenter | WRAPPED, style.isolated(title))
        if not labels:
            painter.drawText(QPointF(self._left, height), "Below 0.1 % or above 99.9 % throughout")
            return
        places = [self._left + rate * tick.points for tick in scale.ticks]
        painter.drawLine(QLineF(min(places), height, max(places), height))
        for left, middle, lane, text in labels:
            reach = TICK + (lane - 1) * line if lane else -TICK
            painter.drawLine(QLineF(middle, height, middle, height + reach))
            base = reach + metrics.ascent() if lane else reach - metrics.descent()
            painter.drawText(QPointF(left, height + base), text)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        QToolTip.showText(
            event.globalPosition().toPoint(),
            style.tooltip(self.readout(event.position().toPoint())),
            self,
        )

    def readout(self, place: QPoint) -> str:
        if not self._rows:
            return ""
        scale, _, rate, _ = min(self._rows, key=lambda row: abs(row[1] - place.y()))
        points = (place.x() - self._left) / rate
        tick = min(scale.ticks, key=lambda each: abs(each.points - points), default=None)
        return f"{scale.title}\n{tick.text}: {tick.points:.0f} points" if tick else ""
