"""A file's first rows as they stand, with the column names picked out."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtGui import QColor

from logit_desktop.gui import theme
from logit_desktop.gui.models import base
from logit_desktop.gui.models.base import GridModel
from logit_desktop.plots import style


class PreviewModel(GridModel):
    _rows: Sequence[Sequence[str]] = ()
    _lines: Sequence[int] = ()
    _header_line = 0

    def present(
        self, rows: Sequence[Sequence[str]], lines: Sequence[int], header_line: int | None
    ) -> None:
        """A file that stores its column names apart has them on line 0."""
        with self.changing(len(rows), max(map(len, rows), default=0)):
            self._rows, self._lines, self._header_line = rows, lines, header_line or 0

    def cell(self, row: int, column: int, role: int) -> Any:
        if role == base.DISPLAY:
            return self._rows[row][column] if column < len(self._rows[row]) else ""
        if role == base.BACKGROUND and self._lines[row] == self._header_line:
            return QColor(theme.colours().info)
        if role == base.FOREGROUND and self._lines[row] < self._header_line:
            return style.muted()
        return None

    def row_heading(self, row: int, role: int) -> Any:
        return str(self._lines[row] or "") if role == base.DISPLAY else None
