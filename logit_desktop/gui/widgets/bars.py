"""Probabilities as bars."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from logit_desktop.digits import chance
from logit_desktop.plots import style

THICKNESS = 10


@dataclass(frozen=True)
class Bar:
    # The class's position, which gives its colour.
    position: int
    probability: float
    threshold: float | None = None
    is_faded: bool = False


def paint_bar(painter: QPainter, area: QRect, bar: Bar, ink: QColor) -> None:
    """The bar, a tick at its threshold, and its figure on the right."""
    figure_width = painter.fontMetrics().horizontalAdvance("> 99.9 %") + 10
    top = area.center().y() - THICKNESS / 2 + 1
    track = QRectF(area.left() + 4, top, area.width() - figure_width - 8, THICKNESS)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(style.faded(style.muted(), 55))
    painter.drawRoundedRect(track, 3, 3)
    painter.setBrush(style.colour(bar.position, 90 if bar.is_faded else 255))
    painter.drawRoundedRect(track.adjusted(0, 0, (bar.probability - 1) * track.width(), 0), 3, 3)
    painter.setPen(QPen(ink, 1))
    if bar.threshold is not None:
        across = round(track.left() + bar.threshold * track.width())
        painter.drawLine(across, int(top) - 3, across, int(top) + THICKNESS + 3)
    flags = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
    painter.drawText(area.adjusted(0, 0, -4, 0), flags, chance(bar.probability, bar.threshold))
    painter.restore()


class BarList(QWidget):
    """A name, a bar and a remark on each line."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Probabilities")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.lines: Sequence[tuple[str, Bar, str]] = ()

    def present(self, lines: Sequence[tuple[str, Bar, str]]) -> None:
        self.lines = lines
        words = (f"{name} {chance(bar.probability)} {remark}" for name, bar, remark in lines)
        self.setAccessibleDescription("; ".join(words))
        self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(200, len(self.lines) * (self.fontMetrics().height() + 8))

    def paintEvent(self, event: QPaintEvent) -> None:
        metrics, height = self.fontMetrics(), self.fontMetrics().height() + 8
        shown = style.told_apart([name for name, _, _ in self.lines])
        names = max(map(metrics.horizontalAdvance, shown), default=0)
        names = min(names + 8, self.width() // 3)
        remarks = metrics.horizontalAdvance("not asked") + 12
        remarks *= any(remark for _, _, remark in self.lines)
        middle = Qt.AlignmentFlag.AlignVCenter
        with QPainter(self) as painter:
            for place, (_, bar, remark) in enumerate(self.lines):
                top, ink = place * height, style.muted() if bar.is_faded else style.ink()
                painter.setPen(ink)
                name = style.elided(shown[place], metrics, names)
                painter.drawText(QRect(0, top, names, height), middle, name)
                paint_bar(
                    painter, QRect(names, top, self.width() - names - remarks, height), bar, ink
                )
                painter.drawText(
                    QRect(self.width() - remarks + 8, top, remarks, height), middle, remark
                )
