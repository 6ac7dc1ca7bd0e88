"""The sign before a notice. It is drawn, since many fonts have only a bare letter for it."""

from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QWidget

from logit_desktop.gui import theme

# The sign is drawn on a square of this side, and scaled to the font.
SIDE = 16


class Sign(QWidget):
    def __init__(self, severity: str) -> None:
        super().__init__()
        self._severity = severity
        self.setAccessibleName("Note" if severity == "info" else severity.capitalize())
        self.setFixedSize(side := self.fontMetrics().height() + 2, side)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = theme.colours()
        inks = {"info": colours.link, "warning": colours.warning_ink, "error": colours.error_ink}
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.scale(self.width() / SIDE, self.height() / SIDE)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(inks[self._severity]))
            if self._severity == "info":
                painter.drawEllipse(QPointF(8, 8), 7.5, 7.5)
                dot, stem = QPointF(8, 4.4), QLineF(8, 7.6, 8, 11.8)
            else:
                painter.drawPolygon(QPolygonF([QPointF(8, 0), QPointF(16, 15), QPointF(0, 15)]))
                dot, stem = QPointF(8, 12.5), QLineF(8, 5.6, 8, 9.4)
            painter.setPen(QPen(QColor(colours.paper), 2, c=Qt.PenCapStyle.RoundCap))
            painter.drawPoint(dot)
            painter.drawLine(stem)
