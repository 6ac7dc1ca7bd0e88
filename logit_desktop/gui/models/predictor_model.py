"""The table's columns, to be ticked as predictors."""

from typing import Any

from PySide6.QtCore import QObject, Qt, Signal

from logit_desktop.analysis.review import objection
from logit_desktop.data.columns import Column
from logit_desktop.data.table import Table
from logit_desktop.gui.models import base
from logit_desktop.gui.models.base import GridModel, Index
from logit_desktop.model.learning import is_amount
from logit_desktop.model.spec import Shape, Spec
from logit_desktop.plots import style

NAME, TYPE = range(2)
SHAPES = {
    Shape.LINE: "number",
    Shape.SQUARE: "number, squared",
    Shape.SPLINE: "spline",
    Shape.LOG: "log",
}


class PredictorModel(GridModel):
    ticked = Signal(tuple)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.columns: list[Column] = []
        self._table, self._spec = Table("", ()), Spec()

    def present(self, table: Table, spec: Spec) -> None:
        columns = [
            column for column in table.columns if column.name not in (spec.outcome, spec.counts)
        ]
        with self.changing(len(columns), 2):
            self.columns, self._table, self._spec = columns, table, spec

    def clear(self) -> None:
        self.present(Table("", ()), Spec())

    def cell(self, row: int, column: int, role: int) -> Any:
        shown = self.columns[row]
        if role == base.DISPLAY:
            return shown.name if column == NAME else self._type(shown)
        if role == base.CHECK and column == NAME:
            is_used = shown.name in self._spec.predictors
            return Qt.CheckState.Checked if is_used else Qt.CheckState.Unchecked
        if role == base.TOOLTIP:
            found = objection(self._table, shown)
            why = f"Not proposed. {found.reason}" if found else ""
            return style.tooltip("\n".join(filter(None, [shown.name, shown.label, why])))
        if role == base.FOREGROUND and column == TYPE:
            return style.muted()
        return base.RIGHT if role == base.ALIGNMENT and column == TYPE else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        if not index.isValid():
            return Qt.ItemFlag.NoItemFlags
        is_name = index.column() == NAME
        return base.SELECTABLE | Qt.ItemFlag.ItemIsUserCheckable if is_name else base.SELECTABLE

    def setData(self, index: Index, value: Any, role: int = base.EDIT) -> bool:
        if role != base.CHECK or not index.isValid():
            return False
        name = self.columns[index.row()].name
        wanted = set(self._spec.predictors) - {name}
        if Qt.CheckState(value) == Qt.CheckState.Checked:
            wanted.add(name)
        self.ticked.emit(tuple(each.name for each in self.columns if each.name in wanted))
        return True

    def _type(self, column: Column) -> str:
        reason = objection(self._table, column)
        if reason and column.name not in self._spec.predictors:
            return reason.tag
        if not is_amount(column, self._spec):
            return "category"
        return SHAPES[self._spec.shape_of(column.name)]
