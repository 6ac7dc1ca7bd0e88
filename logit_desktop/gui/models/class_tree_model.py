"""Cases that open into their classes, for the one-vs-all tree."""

from collections.abc import Callable
from functools import cache
from typing import Any

from PySide6.QtCore import QAbstractItemModel, QModelIndex, QObject, Qt
from PySide6.QtGui import QColor, QFont

from logit_desktop.analysis.cases import Case
from logit_desktop.analysis.verdicts import Verdict, Vote
from logit_desktop.digits import chance
from logit_desktop.gui import theme
from logit_desktop.gui.models import base
from logit_desktop.gui.models.base import ROOT, Index
from logit_desktop.gui.widgets.bars import Bar
from logit_desktop.model.decision import Rule
from logit_desktop.model.model import Model
from logit_desktop.plots import style

CASE, PROBABILITY, ANSWER, ACTUAL = range(4)
BAR = int(Qt.ItemDataRole.UserRole)
# A tree view lays out every row that it has, so it gets them in batches as it scrolls.
BATCH = 200


class ClassTreeModel(QAbstractItemModel):
    """A class's index carries its case's row + 1 as its id; a case's carries 0."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._model: Model | None = None
        self._case_at: Callable[[int], Case] | None = None
        self._total = self._fetched = 0
        self._names: dict[str, str] = {}

    def present(self, model: Model, total: int, case_at: Callable[[int], Case]) -> None:
        self.beginResetModel()
        self._model, self._case_at = model, cache(case_at)
        self._names = dict(zip(model.answers, style.told_apart(model.answers), strict=True))
        self._total, self._fetched = total, min(total, BATCH)
        self.endResetModel()

    def forget(self) -> None:
        self.beginResetModel()
        self._case_at, self._total, self._fetched = None, 0, 0
        self.endResetModel()

    def case(self, index: Index) -> Case:
        assert self._case_at is not None
        return self._case_at(index.internalId() - 1 if index.internalId() else index.row())

    def index(self, row: int, column: int, parent: Index = ROOT) -> QModelIndex:
        if not self.hasIndex(row, column, parent):
            return QModelIndex()
        return self.createIndex(row, column, parent.row() + 1)

    def parent(self, index: Index = ROOT) -> QModelIndex:  # type: ignore[override]
        has_parent = index.isValid() and index.internalId()
        return self.createIndex(index.internalId() - 1, 0, 0) if has_parent else QModelIndex()

    def rowCount(self, parent: Index = ROOT) -> int:
        if not parent.isValid():
            return self._fetched
        is_case = parent.column() == 0 and not parent.internalId()
        return len(self._model.classes) if is_case and self._model else 0

    def columnCount(self, parent: Index = ROOT) -> int:
        return 4

    def canFetchMore(self, parent: Index) -> bool:
        return not parent.isValid() and self._fetched < self._total

    def fetchMore(self, parent: Index) -> None:
        if self.canFetchMore(parent):
            count = min(self._fetched + BATCH, self._total)
            self.beginInsertRows(ROOT, self._fetched, count - 1)
            self._fetched = count
            self.endInsertRows()

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = base.DISPLAY
    ) -> Any:
        if self._model is None or role != base.DISPLAY or not 0 <= section < 4:
            return None
        is_cascade = self._model.rule is Rule.CASCADE
        probability = "Own model's probability" if is_cascade else "Probability"
        return (self._model.noun.capitalize(), probability, "Answer", "Actually")[section]

    def data(self, index: Index, role: int = base.DISPLAY) -> Any:
        if not index.isValid():
            return None
        case = self.case(index)
        if index.internalId():
            return self._about_vote(
                case.verdict, case.verdict.votes[index.row()], index.column(), role
            )
        return self._about_case(case, index.column(), role)

    def _about_case(self, case: Case, column: int, role: int) -> Any:
        is_wrong = bool(case.actual) and case.actual != case.verdict.answer
        if role == base.DISPLAY:
            actual = case.actual and f"{'✗' if is_wrong else '✓'} {self._names[case.actual]}"
            return style.isolated((case.name, "", self._names[case.verdict.answer], actual)[column])
        if role == BAR and column == PROBABILITY and case.verdict.winner:
            return self._bar(case.verdict.winner)
        if role == base.FOREGROUND and column == ACTUAL:
            return QColor(theme.colours().error_ink) if is_wrong else style.muted()
        if role == base.FONT and column == ANSWER:
            font = QFont()
            font.setBold(True)
            return font
        if role == base.TOOLTIP:
            # A long class name is cut short in its cell.
            names = {ANSWER: case.verdict.answer, ACTUAL: case.actual}
            return style.tooltip(names.get(column, case.values))
        return None

    def _about_vote(self, verdict: Verdict, vote: Vote, column: int, role: int) -> Any:
        if role == base.DISPLAY:
            return style.isolated((self._names[vote.name], "", verdict.remark(vote), "")[column])
        if role == BAR and column == PROBABILITY:
            return self._bar(vote)
        if role == base.FOREGROUND and not vote.is_answer:
            return style.muted()
        if role == base.TOOLTIP and column == CASE:
            return style.tooltip(vote.name)
        if vote.own != vote.rescaled and role in (
            base.TOOLTIP,
            Qt.ItemDataRole.AccessibleDescriptionRole,
        ):
            text = f"Own model: {chance(vote.own)}. Rescaled to sum to 1: {chance(vote.rescaled)}."
            return style.tooltip(text) if role == base.TOOLTIP else text
        return None

    def _bar(self, vote: Vote) -> Bar:
        assert self._model is not None
        return Bar(vote.position, vote.deciding, self._model.threshold, not vote.was_asked)
