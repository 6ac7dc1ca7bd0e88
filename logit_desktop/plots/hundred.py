"""A hundred people: by what the model answered for them, or by what would happen to them."""

from collections.abc import Sequence
from dataclasses import dataclass

from pyqtgraph.graphicsItems.ScatterPlotItem import Symbols
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QTransform

from logit_desktop.digits import whole_shares
from logit_desktop.model.model import Model
from logit_desktop.model.spec import Kind
from logit_desktop.plots import style
from logit_desktop.plots.titled import TitledPicture
from logit_desktop.stats.cutoffs import Classification

ACROSS, DOWN = 20, 5
MARGIN = 9
MOST_IN_KEY = 6


@dataclass(frozen=True)
class Part:
    count: int
    words: str
    # The class's position, which gives its shape and colour as on the other plots.
    position: int
    is_hollow: bool = False
    is_grey: bool = False


class HundredPicture(TitledPicture):
    def __init__(self, name: str = "A hundred people") -> None:
        super().__init__(name)
        self._title = ""
        self._parts: list[Part] = []
        self.setMinimumWidth(260)
        self.setFixedHeight(7 * self.fontMetrics().height() + 2 * MARGIN)

    def draw(self, model: Model, found: Classification, basis: str) -> None:
        """Wrong answers are hollow."""
        hundred = found.out_of(ACROSS * DOWN)
        assert hundred is not None
        parts = [
            Part(hundred.true_positives, "found", 1),
            Part(hundred.false_negatives, "missed", 1, is_hollow=True),
            Part(hundred.undecided_events, "undecided", 1, is_grey=True),
            Part(hundred.undecided_non_events, "undecided", 0, is_grey=True),
            Part(hundred.false_positives, "falsely alarmed", 0, is_hollow=True),
            Part(hundred.true_negatives, "rightly cleared", 0),
        ]
        title = f"Of 100 {model.noun}s, {hundred.events} are “{model.classes[1]}” ({basis})"
        self._show(title, [part for part in parts if part.count or not part.is_grey])

    def draw_chances(self, model: Model, probabilities: Sequence[float]) -> None:
        """What would happen to a hundred like one case. There is a probability for each class."""
        counts = whole_shares(probabilities, ACROSS * DOWN)
        names = style.told_apart(model.classes)
        parts = [Part(count, names[at], at) for at, count in enumerate(counts)]
        title = f"The {model.outcome} to expect in 100 {model.noun}s like this one"
        if model.kind is Kind.BINARY:
            parts = [parts[1], Part(counts[0], names[0], 0, is_hollow=True)]
            how_many = {0: "fewer than 1", 100: "over 99"}.get(counts[1], f"about {counts[1]}")
            title = (
                f"Of 100 {model.noun}s like this one, {how_many} would have "
                f"{model.outcome} = {model.classes[1]}"
            )
        elif len(parts) > MOST_IN_KEY:
            parts = sorted(parts, key=lambda part: -part.count)[: MOST_IN_KEY - 1]
            rest = ACROSS * DOWN - sum(part.count for part in parts)
            parts.append(Part(rest, "others", 0, is_hollow=True, is_grey=True))
        self._show(title, parts)

    def _show(self, title: str, parts: list[Part]) -> None:
        if (title, parts) != (self._title, self._parts):
            self._title, self._parts = title, parts
            self.setAccessibleDescription(", ".join(f"{p.count} {p.words}" for p in parts))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        metrics = self.fontMetrics()
        line, key_width = metrics.height(), metrics.horizontalAdvance("100 falsely alarmed") + 24
        area = QRectF(self.rect()).adjusted(MARGIN, MARGIN + line, -MARGIN, -MARGIN)
        step = min((area.width() - key_width) / ACROSS, area.height() / DOWN)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            corner = QPointF(area.left(), area.center().y() - step * DOWN / 2)
            left, first = area.left() + step * ACROSS + 14, 0
            for row, part in enumerate(self._parts):
                people = range(first, first := first + part.count)
                places = [corner + QPointF(n // DOWN + 0.5, n % DOWN + 0.5) * step for n in people]
                _paint_people(painter, places, 0.74 * step, part)
                middle = area.center().y() + line * (row - (len(self._parts) - 1) / 2)
                _paint_people(painter, [QPointF(left, middle)], 0.58 * line, part)
                painter.setPen(style.ink())
                room = QRectF(left + 11, middle - line / 2, self.width() - left - 14, line)
                text = f"{part.count} {part.words}"
                text = style.elided(text, metrics, room.width())
                painter.drawText(room, Qt.AlignmentFlag.AlignVCenter, text)
            self.paint_title(painter, self._title, MARGIN)


def _paint_people(painter: QPainter, places: list[QPointF], size: float, part: Part) -> None:
    colour = QColor(style.NO_ANSWER) if part.is_grey else style.colour(part.position)
    painter.setPen(QPen(colour, 1.3))
    painter.setBrush(style.paper() if part.is_hollow else colour)
    outline = QTransform.fromScale(size, size).map(Symbols[style.shape(part.position)])
    for place in places:
        painter.drawPath(outline.translated(place))
