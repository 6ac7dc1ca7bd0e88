"""Renaming and merging the values of a category."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QHeaderView,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from logit_desktop.data.columns import CategoryColumn
from logit_desktop.gui.models.base import RIGHT
from logit_desktop.gui.widgets.basic import column, paragraph

NEW_NAME = 2


class LevelsDialog(QDialog):
    def __init__(
        self, parent: QWidget, category: CategoryColumn, rename: Callable[[dict[str, str]], object]
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(f"Values of {category.name}")
        self._levels, self._rename = category.levels, rename
        self.grid = QTableWidget(len(category.levels), 3)
        self.grid.setAccessibleName("Values and their new names")
        self.grid.setHorizontalHeaderLabels(["Value", "Rows", "New name"])
        self.grid.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.grid.verticalHeader().hide()
        self.grid.setTabKeyNavigation(False)
        for row, (level, count) in enumerate(zip(category.levels, category.counts, strict=True)):
            items = [QTableWidgetItem(text) for text in (level, f"{count:,}", level)]
            items[1].setTextAlignment(RIGHT)
            for place, item in enumerate(items):
                if place != NEW_NAME:
                    item.setFlags(Qt.ItemFlag.ItemIsEnabled)
                self.grid.setItem(row, place, item)
        standard = QDialogButtonBox.StandardButton
        buttons = QDialogButtonBox(standard.Ok | standard.Cancel)
        buttons.accepted.connect(self._finish)
        buttons.rejected.connect(self.reject)
        advice = (
            "Click a new name and type. Values with the same new name are merged, and one with "
            "no name becomes missing."
        )
        self.setLayout(column(paragraph(advice, "muted"), self.grid, buttons, margin=12))
        self.resize(480, 360)

    def _finish(self) -> None:
        # Leaving the cell puts what was being typed there in force.
        self.grid.setCurrentCell(-1, -1)
        items = (self.grid.item(row, NEW_NAME) for row in range(len(self._levels)))
        typed = {
            level: item.text() for level, item in zip(self._levels, items, strict=True) if item
        }
        self.accept()
        if changed := {level: text for level, text in typed.items() if text != level}:
            self._rename(changed)
