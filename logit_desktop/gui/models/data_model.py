"""A Table for a table view, with each row's role in the first column."""

from operator import is_not
from typing import Any

import numpy as np
from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QColor

from logit_desktop.analysis.preparation import Preparation
from logit_desktop.arrays import Indices
from logit_desktop.data.columns import Column, NumberColumn, unreadable_cells
from logit_desktop.data.table import Table
from logit_desktop.gui import theme
from logit_desktop.gui.models import base
from logit_desktop.gui.models.base import GridModel, Index
from logit_desktop.messages import Cell
from logit_desktop.model.predictors import UNUSUAL_SDS, AnyPredictor, NumberPredictor
from logit_desktop.plots import style

_EDITABLE = base.SELECTABLE | Qt.ItemFlag.ItemIsEditable


class DataModel(GridModel):
    typed = Signal(Cell, str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.table = Table("", ())
        self.preparation: Preparation | None = None
        self.order: Indices | None = None
        self.is_normalized = False
        self._flags = _EDITABLE

    def present(
        self,
        table: Table,
        preparation: Preparation | None,
        order: Indices | None,
        is_normalized: bool,
        is_editable: bool,
    ) -> None:
        preparation = preparation if preparation and preparation.table is table else None
        self._flags = _EDITABLE if is_editable else base.SELECTABLE
        shown = self.table, self.preparation, self.order, self.is_normalized
        wanted = table, preparation, order, is_normalized
        # The session changes several times for each thing done, and each would repaint the grid.
        if any(map(is_not, shown, wanted)):
            with self.changing(table.row_count, len(table.columns) + 1):
                self.table, self.preparation, self.order, self.is_normalized = wanted

    def table_row(self, row: int) -> int:
        return row if self.order is None else int(self.order[row])

    def cell_at(self, index: Index) -> Cell | None:
        if not index.isValid() or index.column() == 0:
            return None
        return Cell(self.table.columns[index.column() - 1].name, self.table_row(index.row()))

    def index_of(self, cell: Cell) -> Index:
        row = cell.row if self.order is None else int(np.argmax(self.order == cell.row))
        return self.index(row, self.table.columns.index(self.table[cell.column]) + 1)

    def cell(self, row: int, column: int, role: int) -> Any:
        row = self.table_row(row)
        if role == base.FOREGROUND:
            use = self._role(row)
            if use == "test" and column == 0:
                return QColor(theme.colours().link)
            return style.muted() if column == 0 or use == "left out" else None
        if role == base.DISPLAY:
            return cell_text(self.table, self.preparation, self.is_normalized, row, column)
        if column == 0:
            return None
        shown = self.table.columns[column - 1]
        if role == base.EDIT:
            return shown.text(row)
        if role == base.ALIGNMENT:
            return base.RIGHT if isinstance(shown, NumberColumn) else base.LEFT
        if role in (base.BACKGROUND, base.TOOLTIP) and (problem := self._problem(shown, row)):
            severity, text = problem
            tint = QColor(getattr(theme.colours(), severity))
            return tint if role == base.BACKGROUND else style.tooltip(text)
        return None

    def column_heading(self, column: int, role: int) -> Any:
        shown = self.table.columns[column - 1] if column else None
        if role == base.DISPLAY:
            if shown is None:
                return "Used for"
            is_raw = not (self.is_normalized and self._predictor(shown))
            return f"{shown.name} ({shown.unit})" if shown.unit and is_raw else shown.name
        if role == base.TOOLTIP:
            if shown is None:
                return style.tooltip("The model learns from training rows, and test rows judge it.")
            return style.tooltip(shown.label or shown.name)
        if role == base.ALIGNMENT:
            return base.RIGHT if isinstance(shown, NumberColumn) else base.LEFT
        return None

    def row_heading(self, row: int, role: int) -> Any:
        """The line in the file, as messages name it."""
        if role == base.DISPLAY:
            row, lines = self.table_row(row), self.table.lines
            return str(row + 1 if lines is None else lines[row] or "new")
        return base.RIGHT if role == base.ALIGNMENT else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        if not index.isValid():
            return Qt.ItemFlag.NoItemFlags
        return self._flags if index.column() else base.SELECTABLE

    def setData(self, index: Index, value: Any, role: int = base.EDIT) -> bool:
        cell = self.cell_at(index)
        if cell is None or role != base.EDIT or value == self.table[cell.column].text(cell.row):
            return False
        self.typed.emit(cell, str(value))
        return True

    def _role(self, row: int) -> str:
        return self.preparation.roles.text(row) if self.preparation else ""

    def _predictor(self, column: Column) -> AnyPredictor | None:
        return self.preparation.encoder.by_name.get(column.name) if self.preparation else None

    def _problem(self, column: Column, row: int) -> tuple[str, str] | None:
        if row in unreadable_cells(column):
            return "error", f"This cannot be read as a {column.kind}. Correct it, or clear it."
        predictor = self._predictor(column)
        if column.missing[row]:
            is_used = predictor or (
                self.preparation and self.preparation.spec.outcome == column.name
            )
            is_filled = predictor and self.preparation and self.preparation.encoder.fills_gaps
            effect = "it is filled in" if is_filled else "this row is left out"
            return ("warning", f"Missing, so {effect}.") if is_used else None
        if isinstance(predictor, NumberPredictor) and isinstance(column, NumberColumn):
            value = float(column.values[row])
            if predictor.distance(value) > UNUSUAL_SDS:
                return "warning", predictor.caution(value)
        return None


def cell_text(
    table: Table, preparation: Preparation | None, is_normalized: bool, row: int, place: int
) -> str:
    """`row` is the table's, and `place` the grid's."""
    if place == 0:
        return preparation.roles.text(row) if preparation else ""
    column = table.columns[place - 1]
    encoder = preparation.encoder if preparation and is_normalized else None
    if encoder is None or column.name not in encoder.by_name or column.missing[row]:
        return column.text(row)
    predictor = encoder.by_name[column.name]
    if isinstance(predictor, NumberPredictor) and isinstance(column, NumberColumn):
        return f"{predictor.normalize(column.values[row]):.3f}".replace("-", "−")
    return encoder.coding_text(column.name, column.text(row))
