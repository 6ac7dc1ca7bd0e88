"""Each predictor's push on one case's odds, as a bar to the left or to the right."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QToolTip

from logit_desktop.analysis.pushes import Push, Pushes
from logit_desktop.digits import rounded
from logit_desktop.plots import style
from logit_desktop.plots.titled import TitledPicture

MARGIN = 9
LEAST_ROWS = 5
# The longest bar stands for at least this, so that slight pushes look slight.
LEAST_REACH = math.log(3)
MIDDLE = Qt.AlignmentFlag.AlignVCenter
LEFT, RIGHT = MIDDLE | Qt.AlignmentFlag.AlignLeft, MIDDLE | Qt.AlignmentFlag.AlignRight


class PushesPicture(TitledPicture):
    def __init__(self) -> None:
        super().__init__("Pushes")
        self.setMinimumWidth(260)
        self.setMouseTracking(True)
        self._shown: Pushes | None = None
        self._colours: list[QColor] = []

    def draw(self, pushes: Pushes, classes: Sequence[str]) -> None:
        self._shown = pushes
        lines = 2.4 + 1.15 * min(max(len(pushes.each), 2), LEAST_ROWS)
        self.setMinimumHeight(math.ceil(lines * self.fontMetrics().height()) + 2 * MARGIN)
        self._colours = [
            style.colour(classes.index(side)) if side in classes else QColor(style.NO_ANSWER)
            for side in (pushes.away, pushes.towards)
        ]
        self.setAccessibleDescription("; ".join(f"{n}: {_factor(x)}" for n, x in self._rows()))
        self.update()

    def _row_height(self) -> float:
        line = self.fontMetrics().height()
        room = self.height() - 2 * MARGIN - 2.4 * line
        count = len(self._shown.each) if self._shown else 1
        return min(max(room / count, 1.15 * line), 1.9 * line)

    def _rows(self) -> list[tuple[str, float]]:
        """The weakest are taken together where there is no room for all."""
        room = self.height() - 2 * MARGIN - 2.4 * self.fontMetrics().height()
        most = max(int(room / self._row_height() + 1e-6), 2)
        each = self._shown.each if self._shown else ()
        named = each if len(each) <= most else each[: most - 1]
        rows = [(push.predictor.setting_text(push.value), push.log_odds) for push in named]
        if rest := each[len(named) :]:
            rows.append((f"{len(rest):,} others together", sum(push.log_odds for push in rest)))
        return rows

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if (shown := self._shown) is None:
            return
        metrics, rows, height = self.fontMetrics(), self._rows(), self._row_height()
        line, top = metrics.height(), MARGIN + 2.4 * metrics.height()
        names = min(max(metrics.horizontalAdvance(name) for name, _ in rows), self.width() // 3)
        half = (self.width() - 2 * MARGIN - names) / 2
        centre, figures = (
            MARGIN + names + half,
            max(metrics.horizontalAdvance(f"{_factor(push)}  ") for _, push in rows),
        )
        rate = max(half - figures, 10) / max(LEAST_REACH, *(abs(push) for _, push in rows))
        with QPainter(self) as painter:

            def write(text: str, left: float, above: float, width: float, side: int) -> None:
                text = style.elided(text, metrics, width + 1)
                painter.drawText(QRectF(left, above, width + 1, height), side, text)

            painter.setPen(style.muted())
            above = top - (height + line) / 2
            write(f"◂ towards {shown.away}", centre - half, above, half - 6, RIGHT)
            write(f"towards {shown.towards} ▸", centre + 6, above, half - 6, LEFT)
            painter.drawLine(QLineF(centre, top - line, centre, top + height * len(rows)))
            painter.setPen(style.ink())
            for place, (name, push) in enumerate(rows):
                above, end = top + place * height, centre + rate * push
                if place % 2 == 0:
                    stripe = QRectF(MARGIN / 2, above, self.width() - MARGIN, height)
                    painter.fillRect(stripe, style.faded(style.muted(), 16))
                write(name, MARGIN, above, names, LEFT)
                bar = QRectF(centre, above + 0.18 * height, end - centre, 0.64 * height)
                painter.fillRect(bar.normalized(), self._colours[push > 0])
                left, side = (end + 5, LEFT) if push >= 0 else (end - 5 - figures, RIGHT)
                write(_factor(push), left, above, figures, side)
            self.paint_title(painter, shown.summary, MARGIN)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        top = MARGIN + 2.4 * self.fontMetrics().height()
        place = int((event.position().y() - top) // self._row_height())
        rows, text = self._rows(), ""
        if self._shown and 0 <= place < len(rows):
            push = self._shown.each[place]
            is_named = place < len(rows) - 1 or len(rows) == len(self._shown.each)
            text = f"{rows[place][0]}{_against(push) * is_named}: {_factor(rows[place][1])}"
        QToolTip.showText(event.globalPosition().toPoint(), style.tooltip(text), self)


def _against(push: Push) -> str:
    return f", against the typical {push.predictor.value_text(push.predictor.typical)}"


def _factor(log_odds: float) -> str:
    if abs(log_odds) < 0.005:
        return "no change"
    return f"odds {'×' if log_odds > 0 else '÷'} {rounded(math.exp(min(abs(log_odds), 700)), 3)}"
