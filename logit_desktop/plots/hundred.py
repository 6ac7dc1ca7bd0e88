"""A hundred people, by what happened to them and what the model answered."""

from itertools import chain, repeat

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QPolygonF

from logit_desktop.model.model import Model
from logit_desktop.plots import style
from logit_desktop.plots.picture import Picture
from logit_desktop.stats.cutoffs import Classification

ACROSS, DOWN = 20, 5
MARGIN = 9
# How many, whether they have the event, whether the answer is right (None if undecided), in words.
Part = tuple[int, bool, bool | None, str]


class HundredPicture(Picture):
    def __init__(self) -> None:
        super().__init__("A hundred people")
        self._title = ""
        self._parts: list[Part] = []
        self.setMinimumWidth(260)
        self.setFixedHeight(7 * self.fontMetrics().height() + 2 * MARGIN)

    def draw(self, model: Model, found: Classification, basis: str) -> None:
        hundred = found.out_of(ACROSS * DOWN)
        assert hundred is not None
        self._title = f"Of 100 {model.noun}s, {hundred.events} are “{model.classes[1]}” ({basis})"
        parts: list[Part] = [
            (hundred.true_positives, True, True, "found"),
            (hundred.false_negatives, True, False, "missed"),
            (hundred.undecided_events, True, None, "undecided"),
            (hundred.undecided_non_events, False, None, "undecided"),
            (hundred.false_positives, False, False, "falsely alarmed"),
            (hundred.true_negatives, False, True, "rightly cleared"),
        ]
        self._parts = [part for part in parts if part[0] or part[2] is not None]
        self.setAccessibleDescription(", ".join(f"{n} {words}" for n, *_, words in self._parts))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        metrics = self.fontMetrics()
        line, key_width = metrics.height(), metrics.horizontalAdvance("100 falsely alarmed") + 24
        area = QRectF(self.rect()).adjusted(MARGIN, MARGIN + line, -MARGIN, -MARGIN)
        step = min((area.width() - key_width) / ACROSS, area.height() / DOWN)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            people = chain.from_iterable(repeat(part, part[0]) for part in self._parts)
            corner = QPointF(area.left(), area.center().y() - step * DOWN / 2)
            for place, part in enumerate(people):
                offset = QPointF(place // DOWN + 0.5, place % DOWN + 0.5) * step
                _paint_person(painter, corner + offset, 0.36 * step, part)
            left = area.left() + step * ACROSS + 14
            for place, part in enumerate(self._parts):
                middle = area.center().y() + line * (place - (len(self._parts) - 1) / 2)
                _paint_person(painter, QPointF(left, middle), 0.28 * line, part)
                painter.setPen(style.ink())
                room = QRectF(left + 11, middle - line / 2, key_width, line)
                painter.drawText(room, Qt.AlignmentFlag.AlignVCenter, f"{part[0]} {part[3]}")
            font = self.font()
            font.setBold(True)
            painter.setFont(font)
            title = painter.fontMetrics().elidedText(
                self._title, Qt.TextElideMode.ElideMiddle, int(area.width())
            )
            painter.drawText(MARGIN, MARGIN + metrics.ascent() - 2, title)


def _paint_person(painter: QPainter, centre: QPointF, radius: float, part: Part) -> None:
    """Events are triangles, as on the other plots, and wrong answers are hollow."""
    _, is_event, is_right, _ = part
    colour = QColor(style.NO_ANSWER) if is_right is None else style.colour(int(is_event))
    painter.setPen(QPen(colour, 1.3))
    painter.setBrush(style.paper() if is_right is False else colour)
    if is_event:
        corners = (QPointF(0, -1), QPointF(1.05, 0.9), QPointF(-1.05, 0.9))
        painter.drawPolygon(QPolygonF([centre + corner * radius for corner in corners]))
    else:
        painter.drawEllipse(centre, radius, radius)
