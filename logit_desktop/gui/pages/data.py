"""The table, with each row's role, beside a summary of the selected column."""

from functools import partial

from PySide6.QtWidgets import QLineEdit

from logit_desktop.analysis import table_edits
from logit_desktop.data.finding import find_value
from logit_desktop.gui.pages.data_column import ColumnPanel
from logit_desktop.gui.pages.data_grid import DataGrid
from logit_desktop.gui.pages.page import Page
from logit_desktop.gui.session import Session
from logit_desktop.gui.widgets.basic import button, column, label, paragraph, row
from logit_desktop.gui.widgets.fields import Choice
from logit_desktop.gui.worker import Worker
from logit_desktop.jobs import calling
from logit_desktop.messages import Cell

VIEWS = {False: "Raw values", True: "Normalized values"}
ROWS_ADDED = 10


class DataPage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._view = Choice(
            "Values shown",
            lambda _: self.refresh_if_visible(),
            "Normalized values are what the optimizer sees. Only raw values can be edited.",
        )
        self._view.setMinimumContentsLength(15)
        self._view.present(VIEWS, False)
        self.search = QLineEdit(placeholderText="Find a value")
        # The button's picture takes long to load.
        self.search.textChanged.connect(lambda text: self.search.setClearButtonEnabled(bool(text)))
        self.search.setAccessibleName("Find")
        self.search.setMaximumWidth(200)
        self.search.returnPressed.connect(self._find_next)
        self._found = label(role="caution")
        self.search.textChanged.connect(self._found.clear)
        self._finder = Worker(self)
        add_rows = button("Add rows", lambda: self._add_rows(), "link")
        add_column = button("Add a column", lambda: session.edit(table_edits.AddColumn()), "link")
        self.grid = DataGrid(session)
        self.grid.selectionModel().currentChanged.connect(lambda *_: self._present_column())
        self.column_panel = ColumnPanel(session)
        self._credit = paragraph(role="muted")
        tools = row(self._view, self.search, self._found, None, add_rows, add_column)
        table = column(tools, (self.grid, 1), self._credit, spacing=6)
        self.set_content(row((table, 1), self.column_panel, spacing=10))
        session.column_chosen.connect(self._show_column)
        session.opened.connect(self._start_afresh)

    @property
    def is_out_of_date(self) -> bool:
        return False

    def present(self) -> bool:
        work = self.session.work
        if work is None:
            return False
        self.grid.present(work.table, self._view.value)
        self._credit.setText(f"Source: {work.sample.data.credit}" if work.sample else "")
        self._credit.setVisible(work.sample is not None)
        self._present_column()
        return True

    def show_cells(self, cells: tuple[Cell, ...]) -> None:
        """The first of them or, if the user is at one of them already, the next."""
        self._view.present(VIEWS, False)
        self.refresh_if_visible()
        at = self.grid.cells.cell_at(self.grid.currentIndex())
        self.grid.go_to(cells[(cells.index(at) + 1) % len(cells) if at in cells else 0])
        self.grid.setFocus()

    def _start_afresh(self) -> None:
        self._view.present(VIEWS, False)
        self.grid.forget_order()
        self.grid.selectionModel().clear()
        self.grid.scrollToTop()

    def _present_column(self) -> None:
        work, table = self.session.work, self.grid.cells.table
        cell = self.grid.cells.cell_at(self.grid.currentIndex())
        if work and table.columns:
            name = cell.column if cell else work.spec.outcome
            self.column_panel.present(table[name] if name in table else table.columns[0])

    def _show_column(self, name: str) -> None:
        if self.isVisible() and name in self.grid.cells.table:
            place = self.grid.cells.index_of(Cell(name, 0)).column()
            self.grid.setCurrentIndex(self.grid.cells.index(max(self.grid.rowAt(0), 0), place))

    def _add_rows(self) -> None:
        self.session.edit(table_edits.AddRows(ROWS_ADDED))
        self.grid.scrollToBottom()

    def _find_next(self) -> None:
        cells = self.grid.cells
        after = cells.cell_at(self.grid.currentIndex())
        search = partial(find_value, cells.table, self.search.text(), after, cells.order)
        self._finder.start(calling("Searching", search), self._show_found)

    def _show_found(self, cell: Cell | None) -> None:
        self._found.setText("" if cell else "Not found")
        if cell:
            self.grid.go_to(cell)
