"""One plain sentence, and then the tables."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QApplication, QBoxLayout, QFrame, QWidget

from logit_desktop.analysis import wording
from logit_desktop.analysis.analysis import Analysis
from logit_desktop.analysis.equation import equation_lines
from logit_desktop.analysis.performance_tables import confusion_tables, performance_table
from logit_desktop.analysis.weight_tables import odds_ratio_table, weight_table
from logit_desktop.gui.turns import in_turn
from logit_desktop.gui.widgets.basic import (
    button,
    clear,
    column,
    holding,
    label,
    paragraph,
    refill,
    row,
    scrolling,
)
from logit_desktop.gui.widgets.table_card import TableCard
from logit_desktop.plots.style import shortened

MOST_CLASSES_SIDE_BY_SIDE = 4
LONGEST_EQUATION_SHOWN = 3000


class SummaryView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._shown: Analysis | None = None
        self._cards = column(spacing=10)
        self._cards.setContentsMargins(0, 2, 6, 6)
        self.setLayout(column(scrolling(holding(self._cards))))

    def present(self, analysis: Analysis | None) -> None:
        if analysis is not self._shown:
            self._shown = analysis
            clear(self._cards)
            if analysis is not None:
                self._lay_out(analysis)

    def _lay_out(self, analysis: Analysis) -> None:
        headline = paragraph(wording.headline(analysis), scale=1.3, bold=True)
        headline.setAccessibleName("Summary")
        performance = TableCard(performance_table(analysis))
        matrices = [(TableCard(table), 1) for table in confusion_tables(analysis)]
        if len(analysis.model.classes) <= MOST_CLASSES_SIDE_BY_SIDE:
            overview = row((performance, 11), (column(*matrices, spacing=10), 10), spacing=10)
        else:
            overview = column(performance, *matrices, spacing=10)
        top = column(headline, paragraph(wording.basis(analysis), "muted"), spacing=3)
        cards = column(top, overview, None, spacing=10)
        refill(self._cards, cards)
        rest = (
            lambda: TableCard(odds_ratio_table(analysis)),
            lambda: TableCard(weight_table(analysis)),
            lambda: _equation_card(equation_lines(analysis.model)),
        )
        in_turn(cards, [partial(_append, cards, make) for make in rest])


def _append(cards: QBoxLayout, make: Callable[[], QWidget]) -> None:
    cards.insertWidget(cards.count() - 1, card := make())
    card.show()


def _equation_card(lines: list[str]) -> QFrame:
    copy = button("Copy", lambda: QApplication.clipboard().setText("\n".join(lines)), "link")
    copy.setAccessibleName("Copy the equation")
    shown = [paragraph(shortened(line, LONGEST_EQUATION_SHOWN)) for line in lines]
    heading = row(label("Equation", bold=True), None, copy)
    return holding(column(heading, *shown, spacing=6, margin=10), "card")
