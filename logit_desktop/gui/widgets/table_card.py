"""A ResultTable on a card, with its title, its note and Copy."""

import math
from collections.abc import Iterable, Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeySequence, QResizeEvent
from PySide6.QtWidgets import QFrame, QHeaderView, QLayout, QSizePolicy, QTableView, QWidget

from logit_desktop.analysis.tables import ResultTable
from logit_desktop.gui.models.result_model import ResultModel
from logit_desktop.gui.widgets.basic import button, column, paragraph, refill, row
from logit_desktop.gui.widgets.clipboard import add_action, copy_table
from logit_desktop.messages import DISCLAIMER
from logit_desktop.plots.style import on_two_lines, told_apart

MOST_ROWS_IN_VIEW = 30
# In pixels: where the table fits, and where it has to scroll sideways.
WIDEST_COLUMN, WIDEST_SCROLLED = 440, 190
PADDING = 18
# What the theme leaves to both sides of a heading.
MARGINS = 14
# In letters: how far names give way, so that the figures stay in view.
LEAST_OF_WORDS, LEAST_OF_HEADING = 18, 11


class ResultView(QTableView):
    """As tall as its rows, with spare width shared among its columns."""

    def __init__(self, most_in_view: int = MOST_ROWS_IN_VIEW) -> None:
        super().__init__()
        self._most_in_view = most_in_view
        self.results = ResultModel(self)
        self.setModel(self.results)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setAlternatingRowColors(True)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(self.SelectionBehavior.SelectRows)
        self.setHorizontalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Maximum)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(10)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 7)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.horizontalHeader().setSectionsClickable(False)
        self.horizontalHeader().setHighlightSections(False)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self._headings: list[str] = []
        self._widths: list[int] = []
        self._least_widths: list[int] = []
        add_action(self, "&Copy Table", self.copy, QKeySequence.StandardKey.Copy)

    def present(self, table: ResultTable) -> None:
        self.results.present(table)
        self.setAccessibleName(table.title)
        measure = self.fontMetrics().horizontalAdvance
        letter = self.fontMetrics().averageCharWidth()
        self._widths, self._least_widths = [], []
        self._headings = told_apart(table.headers)
        columns = zip(self._headings, *table.rows, strict=True)
        for place, (header, *cells) in enumerate(columns):
            body = max(map(measure, sorted(cells, key=len)[-5:]), default=0)
            width = min(max(body, measure(header)) + PADDING, WIDEST_COLUMN)
            word = min(max(map(measure, header.split()), default=0), LEAST_OF_HEADING * letter)
            is_words = place < table.word_columns
            least = LEAST_OF_WORDS * letter if is_words else max(body, word)
            self._widths.append(width)
            self._least_widths.append(min(width, least + PADDING))
        self._share_width()
        self.updateGeometry()

    def copy(self) -> None:
        table = self.results.table
        copy_table([table.headers, *table.rows], note=f"{table.note} {DISCLAIMER}".strip())

    def sizeHint(self) -> QSize:
        rows = min(self.results.rowCount(), self._most_in_view)
        height = rows * self.verticalHeader().defaultSectionSize()
        height += self.horizontalHeader().sizeHint().height() + 1
        if sum(self._least_widths) > self.viewport().width():
            height += self.horizontalScrollBar().sizeHint().height()
        return QSize(sum(self._widths), height)

    def minimumSizeHint(self) -> QSize:
        return QSize(120, self.sizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._share_width()
        self.updateGeometry()

    def _share_width(self) -> None:
        room, wanted, least = self.viewport().width(), sum(self._widths), sum(self._least_widths)
        headings = []
        for place, (width, floor) in enumerate(zip(self._widths, self._least_widths, strict=True)):
            if room >= wanted:
                width += (room - wanted) // len(self._widths)
            elif room >= least:
                width -= math.ceil((width - floor) * (wanted - room) / (wanted - least))
            else:
                width = max(min(width, WIDEST_SCROLLED), floor)
            self.setColumnWidth(place, width)
            headings.append(
                on_two_lines(self._headings[place], self.fontMetrics(), width - MARGINS)
            )
        self.results.show_headings(headings)


class TableCard(QFrame):
    def __init__(self, table: ResultTable) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.view = ResultView()
        tip = "Copy this table, to paste in Word or Excel."
        self._copy = button("Copy", self.view.copy, "link", tip)
        self._title, self._note = paragraph(bold=True), paragraph(role="muted")
        heading = row((self._title, 1), self._copy)
        self.setLayout(column(heading, self.view, self._note, None, spacing=4, margin=10))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.present(table)

    def present(self, table: ResultTable) -> None:
        """In place, which is far quicker than making a new card."""
        self.view.present(table)
        self._title.setText(table.title)
        self._copy.setAccessibleName(f"Copy {table.title}")
        self._note.setText(table.note)
        self._note.setVisible(bool(table.note))
        for part in (self.view, self._copy):
            part.setVisible(bool(table.rows))


class TableCards(QWidget):
    """A column of cards that are used again, for tables that change at each key or drag."""

    def __init__(self, spacing: int = 8) -> None:
        super().__init__()
        self._cards: list[TableCard] = []
        self._column = column(None, spacing=spacing)
        self.setLayout(self._column)

    def present(self, tables: Sequence[ResultTable]) -> None:
        for card, table in zip(self._cards, tables, strict=False):
            card.present(table)
        for table in tables[len(self._cards) :]:
            self._column.insertWidget(len(self._cards), card := TableCard(table))
            self._cards.append(card)
        for place, card in enumerate(self._cards):
            card.setVisible(place < len(tables))


def show_tables(layout: QLayout, tables: Iterable[ResultTable]) -> None:
    refill(layout, column(*map(TableCard, tables), spacing=layout.spacing()))
