"""What the item models share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeAlias

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt

Index: TypeAlias = QModelIndex | QPersistentModelIndex

ROOT = QModelIndex()
# As plain numbers: looking an enum up costs more than the rest of `data`.
DISPLAY = int(Qt.ItemDataRole.DisplayRole)
EDIT = int(Qt.ItemDataRole.EditRole)
TOOLTIP = int(Qt.ItemDataRole.ToolTipRole)
ALIGNMENT = int(Qt.ItemDataRole.TextAlignmentRole)
BACKGROUND = int(Qt.ItemDataRole.BackgroundRole)
FOREGROUND = int(Qt.ItemDataRole.ForegroundRole)
FONT = int(Qt.ItemDataRole.FontRole)
CHECK = int(Qt.ItemDataRole.CheckStateRole)
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
SELECTABLE = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable


class GridModel(QAbstractTableModel):
    """A table whose subclasses answer by row and column number."""

    _height = 0
    _width = 0

    def cell(self, row: int, column: int, role: int) -> Any:
        raise NotImplementedError

    def column_heading(self, column: int, role: int) -> Any:
        return None

    def row_heading(self, row: int, role: int) -> Any:
        return None

    @contextmanager
    def changing(self, height: int, width: int) -> Iterator[None]:
        """Change the content within this. The selection stays if the shape does."""
        if (height, width) != (self._height, self._width):
            self.beginResetModel()
            yield
            self._height, self._width = height, width
            self.endResetModel()
            return
        yield
        if height and width:
            self.dataChanged.emit(self.index(0, 0), self.index(height - 1, width - 1))
            self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, width - 1)

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else self._height

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else self._width

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        return self.cell(index.row(), index.column(), role) if index.isValid() else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> Any:
        if orientation == Qt.Orientation.Horizontal:
            return self.column_heading(section, role) if 0 <= section < self._width else None
        return self.row_heading(section, role) if 0 <= section < self._height else None
