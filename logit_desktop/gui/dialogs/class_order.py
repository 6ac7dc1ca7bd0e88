"""Putting an outcome's classes in order."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QListWidget, QPushButton, QWidget

from logit_desktop.gui.widgets.basic import button, column, paragraph, row

WIDTH_IN_LETTERS = 48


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
        self._list.setWordWrap(True)
        self._list.setSpacing(2)
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._list.setMinimumWidth(WIDTH_IN_LETTERS * self.fontMetrics().averageCharWidth())
        self._list.setCurrentRow(0)
        moves = self._mover("Move Up", -1, "Ctrl+Up"), self._mover("Move Down", 1, "Ctrl+Down")
        hint = paragraph("Drag a class, or choose it and move it with the buttons.", "muted")
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        buttons.addButton("Use This Order", QDialogButtonBox.ButtonRole.AcceptRole).setDefault(True)
        buttons.accepted.connect(self._finish)
        buttons.rejected.connect(self.reject)
        middle = row(self._list, column(*moves, None))
        self.setLayout(column(paragraph(question), middle, hint, buttons, spacing=10, margin=12))

    def _mover(self, text: str, by: int, keys: str) -> QPushButton:
        shortcut = QKeySequence(keys)
        tip = shortcut.toString(QKeySequence.SequenceFormat.NativeText)
        QShortcut(shortcut, self).activated.connect(lambda: self._move(by))
        return button(text, lambda: self._move(by), tip=tip)

    def _move(self, by: int) -> None:
        place = self._list.currentRow()
        if 0 <= place + by < self._list.count():
            self._list.insertItem(place + by, self._list.takeItem(place))
            self._list.setCurrentRow(place + by)

    def _finish(self) -> None:
        self.accept()
        self._use(tuple(self._list.item(place).text() for place in range(self._list.count())))
