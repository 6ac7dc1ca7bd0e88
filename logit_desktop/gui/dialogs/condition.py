"""One condition of the row filter."""

from collections.abc import Callable

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLineEdit, QWidget

from logit_desktop.data.columns import CategoryColumn, DateColumn, TextColumn
from logit_desktop.data.table import Table
from logit_desktop.gui.widgets.basic import column, label, paragraph, row, set_role
from logit_desktop.gui.widgets.fields import Choice
from logit_desktop.messages import UserError, counted
from logit_desktop.model.conditions import COMPARISONS, FOR_LEVELS, Condition


class ConditionDialog(QDialog):
    def __init__(self, parent: QWidget, table: Table, add: Callable[[Condition], object]) -> None:
        super().__init__(parent)
        self.setWindowTitle("Add a Filter")
        self._table, self._add = table, add
        self._column = Choice("Column", lambda _: self._follow_column())
        self._sign = Choice("Comparison", lambda _: self._count())
        self._sign.setMinimumContentsLength(2)
        self._level = Choice("Level", lambda _: self._count())
        self._value = QLineEdit()
        self._value.setAccessibleName("Value")
        self._value.textEdited.connect(lambda _: self._count())
        self._outcome = paragraph()
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self._accept = buttons.addButton("Add", QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.accepted.connect(self._finish)
        buttons.rejected.connect(self.reject)
        parts = row((self._column, 1), self._sign, (self._level, 1), (self._value, 1))
        question = label("Use only the rows where")
        self.setLayout(column(question, parts, self._outcome, buttons, spacing=10, margin=12))
        self.setMinimumWidth(460)
        names = [each.name for each in table.columns if not isinstance(each, TextColumn)]
        names += [each.name for each in table.columns if isinstance(each, TextColumn)]
        self._column.present({name: name for name in names}, names[0])
        self._follow_column()

    @property
    def _condition(self) -> Condition:
        value = self._value.text().strip() if self._level.isHidden() else self._level.value
        return Condition(self._column.value, self._sign.value, value or "")

    def _follow_column(self) -> None:
        chosen = self._table[self._column.value]
        levels = chosen.levels if isinstance(chosen, CategoryColumn) else ()
        signs = FOR_LEVELS if isinstance(chosen, CategoryColumn | TextColumn) else COMPARISONS
        self._sign.present({sign: sign for sign in signs}, "≥" if "≥" in signs else "=")
        self._level.present({level: level for level in levels}, next(iter(levels), None))
        self._level.setVisible(bool(levels))
        self._value.setVisible(not levels)
        self._value.setPlaceholderText("2024-12-31" if isinstance(chosen, DateColumn) else "")
        self._count()

    def _count(self) -> None:
        kept, text = 0, "Type a value."
        if self._condition.value:
            try:
                kept = int(self._condition.holds(self._table).sum())
                text = f"This keeps {kept:,} of {counted(self._table.row_count, 'row')}."
            except UserError as error:
                text = str(error)
        self._outcome.setText(text)
        set_role(self._outcome, "problem" if self._condition.value and not kept else "muted")
        self._accept.setEnabled(kept > 0)
        self._accept.setDefault(True)

    def _finish(self) -> None:
        self.accept()
        self._add(self._condition)
