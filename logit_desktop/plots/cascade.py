"""The one-vs-all rule as a diagram, with one case's path through it lit."""

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QPolygonF

from logit_desktop.analysis.verdicts import Verdict, Vote
from logit_desktop.digits import chance
from logit_desktop.model.decision import NOT_RECOGNIZED, Rule
from logit_desktop.plots import style
from logit_desktop.plots.picture import Picture

MARGIN = 12
GAP = 26
BRANCH = 42
LETTERS_IN_BOX = 10


class RuleDiagram(Picture):
    def __init__(self) -> None:
        super().__init__("Decision diagram")
        self.case_name = ""
        self.verdict: Verdict | None = None
        self._names: dict[str, str] = {}

    def draw(self, case_name: str, verdict: Verdict | None) -> None:
        self.case_name, self.verdict = case_name, verdict
        asked = [vote for vote in verdict.votes if vote.was_asked] if verdict else []
        path = [f"{vote.name} {chance(vote.deciding)}" for vote in asked]
        self.setAccessibleDescription(
            " → ".join([case_name, *path, verdict.answer] if verdict else [])
        )
        names = [vote.name for vote in verdict.votes] if verdict else []
        self._names = dict(zip(names, style.told_apart(names), strict=True))
        is_cut = any(len(name) > LETTERS_IN_BOX for name in names)
        self.setToolTip(style.tooltip("\n".join(names) * is_cut))
        self.setMinimumHeight(self.sizeHint().height())
        self.update()

    def sizeHint(self) -> QSize:
        levels = len(self.verdict.votes) if self.verdict else 0
        if self.verdict and self.verdict.rule is Rule.HIGHEST:
            return QSize(300, int(self._top_of(levels) - (levels + 1) * GAP / 2 + MARGIN))
        return QSize(300, int(self._top_of(levels) + self._line + 12 + MARGIN))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.verdict is None:
            return
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            start = QRectF(MARGIN, MARGIN, self._box_width, self._line + 12)
            self._box(painter, start, [self.case_name], style.ink(), is_lit=True)
            if self.verdict.rule is Rule.CASCADE:
                self._paint_cascade(painter, self.verdict, start)
            else:
                self._paint_fan(painter, self.verdict, start)

    @property
    def _line(self) -> int:
        return self.fontMetrics().height()

    @property
    def _box_width(self) -> float:
        return (self.width() - 2 * MARGIN - BRANCH) / 2

    def _top_of(self, level: int) -> float:
        return MARGIN + self._line + 12 + GAP + level * (2 * self._line + 10 + GAP)

    def _paint_cascade(self, painter: QPainter, verdict: Verdict, above: QRectF) -> None:
        for level, vote in enumerate(verdict.votes):
            box = QRectF(MARGIN, self._top_of(level), self._box_width, 2 * self._line + 10)
            self._descend(painter, above, box, "no" if level else "", vote.was_asked)
            self._question(painter, box, vote, "yes")
            above = box
        is_unknown = verdict.winner is None
        end = QRectF(MARGIN, self._top_of(len(verdict.votes)), self._box_width, self._line + 12)
        self._descend(painter, above, end, "no", is_unknown)
        self._box(painter, end, [NOT_RECOGNIZED], QColor(style.NO_ANSWER), is_unknown, is_unknown)

    def _paint_fan(self, painter: QPainter, verdict: Verdict, start: QRectF) -> None:
        """Every model is asked, and only the highest leads on."""
        trunk = start.left() + 9
        for level, vote in enumerate(verdict.votes):
            top = self._top_of(level) - level * GAP / 2
            box = QRectF(MARGIN + 28, top, self._box_width - 28, 2 * self._line + 10)
            fork = QPointF(trunk, box.center().y())
            painter.setPen(self._stroke(is_lit=True))
            painter.drawLine(QPointF(trunk, start.bottom()), fork)
            self._arrow(painter, fork, QPointF(box.left(), fork.y()), is_lit=True)
            self._question(painter, box, vote, "top" if vote.is_answer else None)

    def _question(self, painter: QPainter, box: QRectF, vote: Vote, way_out: str | None) -> None:
        colour, name = style.colour(vote.position), self._names[vote.name]
        figure = chance(vote.deciding) if vote.was_asked else "not asked"
        self._box(painter, box, [f"{name}?", figure], colour, vote.was_asked)
        if way_out is None:
            return
        middle = box.center().y()
        leaf = QRectF(
            box.right() + BRANCH, middle - self._line / 2 - 6, self._box_width, self._line + 12
        )
        self._arrow(
            painter, QPointF(box.right(), middle), QPointF(leaf.left(), middle), vote.is_answer
        )
        caption = QRectF(box.right(), middle - self._line - 2, BRANCH - 4, self._line)
        self._caption(painter, caption, way_out, vote.is_answer)
        self._box(painter, leaf, [name], colour, vote.is_answer, vote.is_answer)

    def _descend(
        self, painter: QPainter, above: QRectF, to: QRectF, word: str, is_lit: bool
    ) -> None:
        middle = above.center().x()
        self._arrow(painter, QPointF(middle, above.bottom()), QPointF(middle, to.top()), is_lit)
        self._caption(painter, QRectF(middle + 4, above.bottom(), 30, GAP - 4), word, is_lit)

    def _stroke(self, is_lit: bool, colour: QColor | None = None) -> QPen:
        return (
            QPen(colour or style.ink(), 2) if is_lit else QPen(style.faded(style.muted(), 110), 1)
        )

    def _arrow(self, painter: QPainter, start: QPointF, end: QPointF, is_lit: bool) -> None:
        along = (end - start) / (end - start).manhattanLength()
        neck, side = end - along * 8, QPointF(along.y(), along.x()) * 4.5
        stroke = self._stroke(is_lit)
        painter.setPen(stroke)
        painter.drawLine(start, neck)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(stroke.color())
        painter.drawPolygon(QPolygonF([end, neck + side, neck - side]))

    def _caption(self, painter: QPainter, area: QRectF, word: str, is_lit: bool) -> None:
        painter.setPen(style.ink() if is_lit else style.muted())
        painter.drawText(area, Qt.AlignmentFlag.AlignCenter, word)

    def _box(
        self,
        painter: QPainter,
        box: QRectF,
        lines: list[str],
        colour: QColor,
        is_lit: bool,
        is_answer: bool = False,
    ) -> None:
        painter.save()
        painter.setPen(self._stroke(is_lit, colour))
        painter.setBrush(style.faded(colour, 90 if is_answer else 18 * is_lit))
        painter.drawRoundedRect(box, 6, 6)
        font = painter.font()
        font.setBold(is_answer)
        painter.setFont(font)
        metrics, room = painter.fontMetrics(), box.width() - 6
        text = "\n".join(style.elided(line, metrics, room) for line in lines)
        self._caption(painter, box, text, is_lit)
        painter.restore()
