"""A ResultTable for a table view."""

from typing import Any

from PySide6.QtGui import QFont

from logit_desktop.analysis.glossary import GLOSSARY
from logit_desktop.analysis.tables import ResultTable
from logit_desktop.gui.models.base import ALIGNMENT, DISPLAY, FONT, LEFT, RIGHT, TOOLTIP, GridModel
from logit_desktop.plots.style import tooltip

LONGEST_WITHOUT_TIP = 28


class ResultModel(GridModel):
    table = ResultTable("", (), ())

    def present(self, table: ResultTable) -> None:
        with self.changing(len(table.rows), len(table.headers)):
            self.table = table

    def cell(self, row: int, column: int, role: int) -> Any:
        if role == FONT and (row, column) in self.table.emphasized:
            font = QFont()
            font.setBold(True)
            return font
        return self._answer(self.table.rows[row][column], column, role)

    def column_heading(self, column: int, role: int) -> Any:
        return self._answer(self.table.headers[column], column, role)

    def _answer(self, text: str, column: int, role: int) -> Any:
        if role == DISPLAY:
            return text
        if role == ALIGNMENT:
            return LEFT if column < self.table.word_columns else RIGHT
        if role == TOOLTIP:
            return tooltip(GLOSSARY.get(text, text if len(text) > LONGEST_WITHOUT_TIP else ""))
        return None
