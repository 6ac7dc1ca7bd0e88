"""The one-vs-all tree: each case opens into its classes, beside a diagram of the rule."""

from collections.abc import Sequence
from functools import partial

from msgspec import structs
from PySide6.QtCore import QModelIndex, QSize
from PySide6.QtGui import QKeySequence, QPainter
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QTreeView

from logit_desktop.analysis.analysis import Analysis
from logit_desktop.analysis.cases import CaseList, Selection
from logit_desktop.analysis.form import read_form
from logit_desktop.gui.models.base import Index
from logit_desktop.gui.models.class_tree_model import BAR, PROBABILITY, ClassTreeModel
from logit_desktop.gui.pages.page import Page
from logit_desktop.gui.session import Session
from logit_desktop.gui.widgets.bars import paint_bar
from logit_desktop.gui.widgets.basic import (
    add_field,
    column,
    form,
    holding,
    label,
    paint_later,
    paragraph,
    row,
    scrolling,
)
from logit_desktop.gui.widgets.clipboard import add_action, copy_table
from logit_desktop.gui.widgets.fields import Choice
from logit_desktop.model.decision import Rule
from logit_desktop.model.spec import Kind
from logit_desktop.plots import style
from logit_desktop.plots.cascade import RuleDiagram

RULES = {Rule.HIGHEST: "Highest probability", Rule.CASCADE: "Cascade"}
RULE_TIP = "A cascade asks the models in turn, and answers with the first that is above 50 %."


class _BarDelegate(QStyledItemDelegate):
    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        if bar := index.data(BAR):
            paint_bar(painter, option.rect, bar, style.ink())

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return super().sizeHint(option, index) + QSize(0, 8)


class ClassesPage(Page):
    invitation = "Press Train, and each case opens here into its classes."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._shown: tuple[object, ...] = ()
        self._cases: CaseList | None = None
        self._selection = Choice("Show", lambda _: self.refresh_if_visible())
        self._selection.setMinimumContentsLength(22)
        self._model = ClassTreeModel(self)
        self.tree = QTreeView(uniformRowHeights=True)
        self.tree.setAlternatingRowColors(True)
        self.tree.setAccessibleName("Cases and their classes")
        self.tree.setModel(self._model)
        self.tree.setItemDelegate(_BarDelegate(self.tree))
        self.tree.header().setStretchLastSection(False)
        self.tree.header().setSectionResizeMode(PROBABILITY, QHeaderView.ResizeMode.Stretch)
        self.tree.selectionModel().currentChanged.connect(self._follow)
        self.tree.clicked.connect(self.tree.expand)
        add_action(self.tree, "&Copy Table", self._copy, QKeySequence.StandardKey.Copy)
        self._values = paragraph(role="muted")
        left = column(row(label("Show"), self._selection, None), (self.tree, 1), self._values)

        self._rule = Choice("Rule", lambda rule: self._decide(rule=rule), RULE_TIP)
        self._turns: list[Choice] = []
        self._order = form(self._rule)
        self.diagram = RuleDiagram()
        right = scrolling(holding(column(self._order, (self.diagram, 1))))
        right.setFixedWidth(max(self.fontMetrics().averageCharWidth() * 46, 320))
        self.set_content(row((left, 1), right, spacing=10))

    def present(self) -> bool:
        analysis = self.session.latest
        if analysis is None or analysis.model.kind is Kind.BINARY:
            return False
        offered = {each: str(each) for each in Selection.offered(analysis)}
        chosen = self._selection.present_options(offered)
        shown = analysis, chosen, self.session.case
        if shown != self._shown:
            is_same_list = self._shown[1:] == shown[1:]
            self._shown = shown
            paint_later(self)
            self._present_cases(analysis, chosen, is_same_list)
            self._present_rule(analysis)
        return True

    def forget(self) -> None:
        self._shown, self._cases = (None, *self._shown[1:]), None
        self._model.forget()

    def _present_cases(self, analysis: Analysis, selection: Selection, keep_place: bool) -> None:
        place = self._top_level(self.tree.currentIndex()).row() if keep_place else 0
        self._cases = CaseList(analysis, selection, read_form(analysis.model, self.session.case))
        self._model.present(analysis.model, len(self._cases), self._cases.case)
        self._fit_columns(analysis.model.classes)
        current = self._model.index(place if 0 <= place < self._model.rowCount() else 0, 0)
        self.tree.expand(current)
        self.tree.setCurrentIndex(current)
        self._follow(current)

    def _fit_columns(self, classes: Sequence[str]) -> None:
        measure = self.fontMetrics().horizontalAdvance
        letter, longest = measure("n"), max(map(measure, classes))
        width = min(max(longest + 7 * letter, 16 * letter), 22 * letter)
        self.tree.header().setDefaultSectionSize(width)

    def _present_rule(self, analysis: Analysis) -> None:
        model = analysis.model
        self._rule.present(RULES, model.rule)
        self._order.setRowVisible(self._rule, model.kind is Kind.ONE_VS_ALL)
        order = [model.classes[at] for at in model.decision.asking_order(model.classes)]
        # The last turn follows from the others.
        while len(self._turns) < len(order) - 1:
            turn = len(self._turns)
            self._turns.append(Choice("Then" if turn else "Ask first", partial(self._move, turn)))
            add_field(self._order, self._turns[-1])
        for turn, choice in enumerate(self._turns):
            is_used = model.rule is Rule.CASCADE and turn < len(order) - 1
            self._order.setRowVisible(choice, is_used)
            if is_used:
                choice.present({name: name for name in order}, order[turn])

    def _move(self, turn: int, name: str) -> None:
        assert self.session.latest is not None
        model = self.session.latest.model
        order = [model.classes[at] for at in model.decision.asking_order(model.classes)]
        order.remove(name)
        order.insert(turn, name)
        self._decide(order=tuple(order))

    def _decide(self, **changes: object) -> None:
        if work := self.session.work:
            self.session.change(decision=structs.replace(work.spec.decision, **changes))

    def _top_level(self, index: QModelIndex) -> QModelIndex:
        return index.parent() if index.parent().isValid() else index

    def _follow(self, index: QModelIndex) -> None:
        case = self._model.case(index) if index.isValid() else None
        self.diagram.draw(case.name if case else "", case.verdict if case else None)
        self._values.setText(f"{case.name}: {case.values}." if case else "There are no such rows.")

    def _copy(self) -> None:
        if self._cases is not None:
            copy_table(self._cases.as_rows(self._model.rowCount()))
