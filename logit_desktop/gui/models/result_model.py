"""A ResultTable for a table view."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont

from logit_desktop.analysis.glossary import GLOSSARY
from logit_desktop.analysis.tables import ResultTable
from logit_desktop.gui.models.base import ALIGNMENT, DISPLAY, FONT, LEFT, RIGHT, TOOLTIP, GridModel
from logit_desktop.plots.style import isolated, tooltip

# A longer text may be cut short in its cell.
LONGEST_WITHOUT_TIP = 8


class ResultModel(GridModel):
    table = ResultTable("", (), ())
    # The headers as they fit their columns.
    _headings: Sequence[str] = ()

    def present(self, table: ResultTable) -> None:
        with self.changing(len(table.rows), len(table.headers)):
            self.table, self._headings = table, table.headers

    def show_headings(self, headings: Sequence[str]) -> None:
        if list(headings) != list(self._headings):
            self._headings = headings
            self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, len(headings) - 1)

    def cell(self, row: int, column: int, role: int) -> Any:
        if role == FONT and (row, column) in self.table.emphasized:
            font = QFont()
            font.setBold(True)
            return font
        return self._answer(self.table.rows[row][column], column, role)

    def column_heading(self, column: int, role: int) -> Any:
        texts = self._headings if role == DISPLAY else self.table.headers
        return self._answer(texts[column], column, role)

    def _answer(self, text: str, column: int, role: int) -> Any:
        if role == DISPLAY:
            return isolated(text)
        if role == ALIGNMENT:
            return LEFT if column < self.table.word_columns else RIGHT
        if role == TOOLTIP:
            if text in GLOSSARY:
                return tooltip(f"{text}\n{GLOSSARY[text]}")
            return tooltip(text if len(text) > LONGEST_WITHOUT_TIP else "")
        return None
