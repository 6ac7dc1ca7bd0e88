"""Putting an outcome's classes in order."""

from collections.abc import Callable

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QListWidget, QWidget

from logit_desktop.gui.widgets.basic import button, column, paragraph, row


class ClassOrderDialog(QDialog):
    def __init__(
        self,
        parent: QWidget,
        question: str,
        classes: tuple[str, ...],
        use: Callable[[tuple[str, ...]], object],
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Order of the Classes")
        self._use = use
        self._list = QListWidget()
        self._list.setAccessibleName("Classes in order")
        self._list.setDragDropMode(QListWidget.DragDropMode.InternalMove)
        self._list.addItems(classes)
        self._list.setCurrentRow(0)
        moves = (
            button("Move Up", lambda: self._move(-1)),
            button("Move Down", lambda: self._move(1)),
        )
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        buttons.addButton("Use This Order", QDialogButtonBox.ButtonRole.AcceptRole).setDefault(True)
        buttons.accepted.connect(self._finish)
        buttons.rejected.connect(self.reject)
        middle = row(self._list, column(*moves, None))
        self.setLayout(column(paragraph(question), middle, buttons, spacing=10, margin=12))

    def _move(self, by: int) -> None:
        place = self._list.currentRow()
        if 0 <= place + by < self._list.count():
            self._list.insertItem(place + by, self._list.takeItem(place))
            self._list.setCurrentRow(place + by)

    def _finish(self) -> None:
        self.accept()
        self._use(tuple(self._list.item(place).text() for place in range(self._list.count())))
