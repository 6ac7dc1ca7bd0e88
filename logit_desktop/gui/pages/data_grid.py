"""The table itself: sorting, selecting, copying and typing."""

from functools import partial

import numpy as np
from PySide6.QtCore import QItemSelectionModel, QItemSelectionRange, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QAbstractItemDelegate, QApplication, QTableView, QWidget

from logit_desktop.analysis.pasting import pasted
from logit_desktop.analysis.sorting import sorted_rows
from logit_desktop.analysis.table_edits import ClearCells, RemoveColumn, RemoveRows, SetCell
from logit_desktop.arrays import Indices
from logit_desktop.data.table import Table
from logit_desktop.gui.models.data_model import DataModel, cell_text
from logit_desktop.gui.session import Session
from logit_desktop.gui.widgets.cell_painter import CellPainter
from logit_desktop.gui.widgets.clipboard import Clipping, add_action, clipping_of
from logit_desktop.gui.worker import Worker
from logit_desktop.jobs import calling
from logit_desktop.messages import Cell, Notice, UserError

MEASURED_ROWS = 20
WIDEST = 240
MOST_COPIED_CELLS = 200_000
# Up to here, copying takes a few milliseconds.
INSTANT_COPY_CELLS = 3_000


class DataGrid(QTableView):
    def __init__(self, session: Session) -> None:
        super().__init__(wordWrap=False)
        self.setAlternatingRowColors(True)
        self._session = session
        self.cells = DataModel(self)
        self.cells.typed.connect(
            lambda cell, text: session.edit(SetCell(cell.column, cell.row, text))
        )
        self.setAccessibleName("Data")
        self.setModel(self.cells)
        self.setItemDelegate(CellPainter(self, self.cells))
        self.setHorizontalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.setTabKeyNavigation(False)
        for header in (self.horizontalHeader(), self.verticalHeader()):
            # To paint itself, a header asks whether all of a column is selected, cell by cell.
            header.setSelectionModel(QItemSelectionModel(self.cells, header))
        self.verticalHeader().setSectionResizeMode(self.verticalHeader().ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 6)
        self.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideRight)
        self.horizontalHeader().sectionClicked.connect(self._sort_by)
        self._is_normalized = False
        self._order: Indices | None = None
        self._sorted_by: tuple[int, bool] | None = None
        self._measured: tuple[object, ...] = ()
        self._sorter, self._copier = Worker(self), Worker(self)
        add_action(self, "&Copy", self._copy, QKeySequence.StandardKey.Copy)
        add_action(self, "&Paste", self.paste)
        clear = add_action(self, "C&lear Cells", self._clear, QKeySequence.StandardKey.Delete)
        # The only such key on a Mac laptop.
        clear.setShortcuts([*clear.shortcuts(), QKeySequence(Qt.Key.Key_Backspace)])
        add_action(self, "Leave These Rows Out of the &Model", partial(self._exclude, True))
        add_action(self, "&Bring These Rows Back", partial(self._exclude, False))
        add_action(self, "Remove These &Rows", self._remove_rows)
        add_action(self, "Remove This C&olumn", self._remove_column)
        session.opened.connect(self.forget)

    def present(self, table: Table, is_normalized: bool) -> None:
        self._is_normalized = is_normalized
        if table.row_count != self.cells.table.row_count:
            self.forget_order()
        place = self.currentIndex().row(), self.currentIndex().column()
        self.cells.present(
            table, self._session.preparation, self._order, is_normalized, not is_normalized
        )
        if not self.currentIndex().isValid() and min(place) >= 0:
            self.setCurrentIndex(self.cells.index(*place))
        measured = [(each.name, each.unit) for each in table.columns], is_normalized, table.name
        if measured != self._measured:
            self._measured = measured
            self._fit_columns()

    def forget(self) -> None:
        self.forget_order()
        self.cells.present(Table("", ()), None, None, False, False)
        self._measured = ()

    def paste(self) -> None:
        blocks, table = self._selection(), self.cells.table
        try:
            if len(blocks) != 1 or blocks[0].right() == 0 or self._is_normalized:
                raise UserError("To paste, first select a cell or one block of raw values.")
            rows = range(blocks[0].top(), blocks[0].bottom() + 1)
            places = range(max(blocks[0].left() - 1, 0), blocks[0].right())
            edits = pasted(table, QApplication.clipboard().text(), rows, places, self._order)
        except UserError as error:
            self._session.refuse(error.notice)
        else:
            self._session.edit(*edits, label="Paste")

    def forget_order(self) -> None:
        self._sorter.abandon()
        self._order = self._sorted_by = None
        self.horizontalHeader().setSortIndicatorShown(False)

    def go_to(self, cell: Cell) -> None:
        if cell.column in self.cells.table and cell.row < self.cells.table.row_count:
            self.setCurrentIndex(self.cells.index_of(cell))
            self.scrollTo(self.currentIndex(), self.ScrollHint.PositionAtCenter)

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        super().closeEditor(editor, hint)
        below = self.currentIndex().siblingAtRow(self.currentIndex().row() + 1)
        # Enter goes down, as in a spreadsheet, unless the entry was refused.
        is_entered = hint == QAbstractItemDelegate.EndEditHint.SubmitModelCache
        if is_entered and below.isValid() and self._session.refusal is None:
            self.setCurrentIndex(below)

    def _fit_columns(self) -> None:
        """From the first rows only: Qt's own fitting visits far more."""
        measure, rows = (
            self.fontMetrics().horizontalAdvance,
            min(self.cells.rowCount(), MEASURED_ROWS),
        )
        for place in range(self.cells.columnCount()):
            texts = [self.cells.cell(row, place, 0) for row in range(rows)] + ["training"]
            heading = measure(self.cells.column_heading(place, 0)) + 14
            self.setColumnWidth(place, min(max(measure(max(texts, key=len)), heading) + 18, WIDEST))

    def _sort_by(self, place: int) -> None:
        """Up, then down, then back to the order of the file."""
        table, preparation = self.cells.table, self.cells.preparation
        self.setCurrentIndex(self.cells.index(0, place))
        if self._sorted_by == (place, True) or not (place or preparation):
            self.forget_order()
            self.present(table, self._is_normalized)
            return
        self._sorted_by = place, is_descending = place, self._sorted_by == (place, False)
        direction = Qt.SortOrder.DescendingOrder if is_descending else Qt.SortOrder.AscendingOrder
        self.horizontalHeader().setSortIndicator(place, direction)
        self.horizontalHeader().setSortIndicatorShown(True)
        column = table.columns[place - 1] if place or not preparation else preparation.roles
        self._sorter.start(
            calling("Sorting", partial(sorted_rows, column, is_descending)), self._reorder
        )

    def _reorder(self, order: Indices) -> None:
        self._order = order
        self.present(self.cells.table, self._is_normalized)
        self.verticalHeader().viewport().update()

    def _selection(self) -> list[QItemSelectionRange]:
        selection = self.selectionModel().selection()
        return [selection.at(place) for place in range(selection.count())]

    def _selected_blocks(self) -> list[tuple[int, Indices]]:
        """Each selected column's place, with its selected rows of the table."""
        blocks = []
        for block in self._selection():
            rows = np.arange(block.top(), block.bottom() + 1)
            rows = rows if self._order is None else self._order[rows]
            blocks += [(place, rows) for place in range(block.left(), block.right() + 1)]
        return blocks

    def _copy(self) -> None:
        cells, blocks = self.cells, self._selection()
        is_selected = np.zeros(cells.rowCount(), bool)
        for block in blocks:
            is_selected[block.top() : block.bottom() + 1] = True
        rows = np.flatnonzero(is_selected)
        places = sorted({place for b in blocks for place in range(b.left(), b.right() + 1)})
        if len(rows) * len(places) > MOST_COPIED_CELLS:
            message = (
                f"At most {MOST_COPIED_CELLS:,} cells can be copied. Export the table instead."
            )
            self._session.refuse(Notice("too-large", message, severity="error"))
            return
        is_whole = len(rows) == cells.rowCount()
        headings = [[cells.column_heading(place, 0) for place in places]] * is_whole
        text = partial(cell_text, cells.table, cells.preparation, cells.is_normalized)
        wanted = (rows if self._order is None else self._order[rows]).tolist()

        def clip() -> Clipping:
            texts = [[text(row, place) for place in places] for row in wanted]
            return clipping_of(headings + texts, has_header=is_whole)

        self._copier.abandon()
        if len(rows) * len(places) > INSTANT_COPY_CELLS:
            # Until then, a quick paste must not bring what was copied before.
            QApplication.clipboard().clear()
            self._copier.start(calling("Copying", clip), Clipping.put_on_clipboard)
        elif wanted:
            clip().put_on_clipboard()

    def _clear(self) -> None:
        columns = self.cells.table.columns
        blocks = [
            (columns[place - 1].name, rows) for place, rows in self._selected_blocks() if place
        ]
        self._session.edit(ClearCells(tuple(blocks)))

    def _remove_rows(self) -> None:
        if len(rows := self._selected_rows()):
            self._session.edit(RemoveRows(rows))

    def _exclude(self, is_wanted: bool) -> None:
        if work := self._session.work:
            is_excluded = np.zeros(work.table.row_count, bool)
            is_excluded[list(work.spec.excluded)] = True
            is_excluded[self._selected_rows()] = is_wanted
            self._session.change(excluded=tuple(np.flatnonzero(is_excluded).tolist()))

    def _selected_rows(self) -> Indices:
        blocks = {id(rows): rows for _, rows in self._selected_blocks()}
        return np.concatenate([np.empty(0, np.intp), *blocks.values()])

    def _remove_column(self) -> None:
        if cell := self.cells.cell_at(self.currentIndex()):
            self._session.edit(RemoveColumn(cell.column))
