"""Painting a table's cells with few calls into Python."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from logit_desktop.gui.models import base
from logit_desktop.gui.models.base import GridModel, Index

PADDING = 6
_SELECTED, _FOCUSED = QStyle.StateFlag.State_Selected, QStyle.StateFlag.State_HasFocus
_ELIDE = Qt.TextElideMode.ElideRight


class CellPainter(QStyledItemDelegate):
    """Qt's own delegate asks the model seven questions about each cell, and waits for the
    interpreter each time. With a job running, that alone made the window stall.
    """

    def __init__(self, view: QTableView, model: GridModel) -> None:
        super().__init__(view)
        self._model = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row, column, cell = index.row(), index.column(), self._model.cell
        area, state, palette = option.rect, option.state, option.palette
        if tint := cell(row, column, base.BACKGROUND):
            painter.fillRect(area, tint)
        elif _SELECTED in state:
            painter.fillRect(area, palette.highlight())
        if _FOCUSED in state:
            painter.setPen(palette.link().color())
            painter.drawRect(area.adjusted(0, 0, -1, -1))
        area = area.adjusted(PADDING, 0, -PADDING, 0)
        text = cell(row, column, base.DISPLAY).replace("\n", " ")
        painter.setPen(cell(row, column, base.FOREGROUND) or palette.text().color())
        alignment = cell(row, column, base.ALIGNMENT) or base.LEFT
        painter.drawText(area, alignment, option.fontMetrics.elidedText(text, _ELIDE, area.width()))
