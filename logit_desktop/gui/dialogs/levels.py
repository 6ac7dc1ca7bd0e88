"""Renaming and merging the values of a category, and correcting text among numbers."""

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

from logit_desktop.data.columns import CategoryColumn, Column
from logit_desktop.data.unreadable import proposed_corrections
from logit_desktop.gui.models.base import RIGHT
from logit_desktop.gui.widgets.basic import column, paragraph

NEW_NAME = 2
RENAMING = (
    "Click a new name and type. Values with the same new name are merged, and one with "
    "no name becomes missing."
)
CORRECTING = (
    "Type the number that each stands for, or nothing to make it missing. For a value below a "
    "limit, half of the limit is customary, and for one above, the limit itself."
)


class LevelsDialog(QDialog):
    def __init__(
        self, parent: QWidget, shown: Column, rename: Callable[[dict[str, str]], object]
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(f"Values of {shown.name}")
        if isinstance(shown, CategoryColumn):
            heading, advice = "New name", RENAMING
            rows = list(zip(shown.levels, shown.counts.tolist(), shown.levels, strict=True))
            gaps = len(shown) - int(shown.counts.sum())
            rows += [("", gaps, "")] * bool(gaps)
        else:
            heading, advice, rows = "Number", CORRECTING, proposed_corrections(shown)
        self._levels, self._rename = [level for level, _, _ in rows], rename
        self.grid = QTableWidget(len(rows), 3)
        self.grid.setAccessibleName("Values and their new names")
        self.grid.setHorizontalHeaderLabels(["Value", "Rows", heading])
        self.grid.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.grid.verticalHeader().hide()
        self.grid.setTabKeyNavigation(False)
        for row, (level, count, new) in enumerate(rows):
            items = [QTableWidgetItem(text) for text in (level or "(missing)", f"{count:,}", new)]
            items[1].setTextAlignment(RIGHT)
            for place, item in enumerate(items):
                if place != NEW_NAME:
                    item.setFlags(Qt.ItemFlag.ItemIsEnabled)
                self.grid.setItem(row, place, item)
        standard = QDialogButtonBox.StandardButton
        buttons = QDialogButtonBox(standard.Ok | standard.Cancel)
        buttons.accepted.connect(self._finish)
        buttons.rejected.connect(self.reject)
        self.setLayout(column(paragraph(advice, "muted"), self.grid, buttons, margin=12))
        self.resize(480, 360)
        self.grid.setCurrentCell(0, NEW_NAME)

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
